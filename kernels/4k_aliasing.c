#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "4k-aliasing",
	.group = "memory",
	.headline = "loads follow stores to addresses a multiple of 4,096 bytes away",
	.help = "shift one of the arrays by a few hundred bytes, so that their offsets within a page differ",
	.what = "A loop writes one array and reads another whose current element has the same offset within its page.",
	.why = "The CPU first compares only the low 12 bits of the addresses. It takes the load to depend on the store, and delays or repeats it.",
	.leave = "Leave it if the loop waits for memory anyway. Recent CPUs pay little for it.",
	.before = "float *in = aligned_alloc(4096, size), *out = aligned_alloc(4096, size);",
	.after =
		"float *in = aligned_alloc(4096, size);\nfloat *out = (float *)aligned_alloc(4096, size + 4096) + 512;",
};

enum {
	BYTES = 2 * DATA_PAGE /* of each array */
};

/* The source is `table`. The destination, `in`, lies `ahead` bytes further on within its page. */
static struct data *arrays(const struct kernel_params *p, size_t ahead)
{
	struct data *d = data_new(p, 1, 1);
	char *area = p->allocate(p, (size_t)2 * BYTES);

	d->table = data_floats(p, d, (size_t)2 * BYTES / sizeof(float));
	d->in = area + ahead;
	d->tuned = area + DATA_PAGE / 2 + DATA_PAGE / 4;
	d->width = data_size(p, BYTES / 4, BYTES);
	return d;
}

static void *just_ahead(const struct kernel_params *p)
{
	return arrays(p, 8 * kernel_between(1, 8, p->rate));
}

static void *a_line_ahead(const struct kernel_params *p)
{
	return arrays(p, DATA_LINE * kernel_between(1, 3, p->rate));
}

static void *just_behind(const struct kernel_params *p)
{
	return arrays(p, DATA_PAGE - DATA_LINE * kernel_between(1, 4, p->rate));
}

DATA_KERNEL(apply_gain)
{
	const float *in = d.table;
	float *out = d.in;

	for (size_t i = 0; i < d.width / sizeof(*in); i++) {
		out[i] = in[i] * 0.8F + 0.1F;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(smooth_row)
{
	const double *in = d.table;
	double *out = d.in;

	for (size_t i = 0; i < d.width / sizeof(*in); i++) {
		out[i] = (in[i] + in[i + 1] + in[i + 2]) * 0.33;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(translate_bytes)
{
	const uint8_t *in = d.table;
	uint8_t *out = d.in;

	for (size_t i = 0; i < d.width; i++) {
		out[i] = in[i] ^ in[i] >> 1;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(hash_words)
{
	const uint64_t *in = d.table;
	uint64_t *out = d.in;

	for (size_t i = 0; i < d.width / sizeof(*in); i++) {
		out[i] = data_hash(in[i]);
		kernel_filler(i, d.filler);
	}
	return 0;
}

struct sample {
	uint32_t left, right;
};

DATA_KERNEL(accumulate_samples)
{
	const struct sample *in = d.table;
	struct sample *out = d.in;

	for (size_t i = 0; i < d.width / sizeof(*in); i++) {
		out[i].left += in[i].right;
		out[i].right += in[i].left;
		kernel_filler(i, d.filler);
	}
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("gain", a_line_ahead, apply_gain), .also = "scalar-loop" },
	{ DATA_FAMILY("row-stencil", just_ahead, smooth_row), .also = "scalar-loop" },
	{ DATA_FAMILY("byte-translation", just_ahead, translate_bytes), .also = "scalar-loop" },
	{ DATA_FAMILY("word-hashes", just_ahead, hash_words), .also = "scalar-loop" },
	{ DATA_FAMILY("stereo-samples", just_ahead, accumulate_samples), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("stores-behind", just_behind, apply_gain), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("hashes-behind", just_behind, hash_words), .also = "scalar-loop" },
};

KERNEL_REGISTER(words, families);
