#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "split-access",
	.group = "memory",
	.headline = "loads or stores straddle two cache lines",
	.help = "align the data to its size (`aligned_alloc`, `alignas`), and drop `packed` or reorder the fields",
	.what = "A value begins near the end of one cache line or page and ends in the next, as happens in packed structs and behind headers of odd sizes.",
	.why = "The CPU makes two accesses and joins them. A store across pages costs tens of cycles, and a later load cannot take its value early.",
	.leave =
		"Leave it if a file or wire format fixes the layout and each value is touched once.",
	.before = "struct __attribute__((packed)) entry { char tag[60]; uint64_t count; };",
	.after = "struct entry { uint64_t count; char tag[60]; };",
};

enum {
	STEP = 2048,
	SLOTS = 128, /* lines in use; they all fit in the first-level cache */
};

typedef uint64_t loose_word __attribute__((aligned(1), may_alias));
typedef double loose_double __attribute__((aligned(1), may_alias));
#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#else
#define VECTOR_BYTES 32
#endif
typedef float loose_vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

/* The data begins `offset` bytes before a page boundary, and in the counter-case on it. */
static struct data *shifted(const struct kernel_params *p, size_t offset)
{
	struct data *d = data_new(p, STEP, STEP);
	char *area = p->allocate(p, (size_t)16 * DATA_PAGE);

	d->in = area + DATA_PAGE - offset;
	d->tuned = area + (size_t)9 * DATA_PAGE;
	d->width = (size_t)SLOTS >> (int)(p->size * 4);
	d->out = data_output(p, STEP * sizeof(double));
	return d;
}

static void *across_lines(const struct kernel_params *p)
{
	return shifted(p, 1 + (size_t)(p->rate * 7));
}

static void *across_lines_by_a_float(const struct kernel_params *p)
{
	return shifted(p, sizeof(float) * (1 + (size_t)(p->rate * 3)));
}

static void *odd_but_inside_lines(const struct kernel_params *p)
{
	return shifted(p, 33 + 2 * (size_t)(p->rate * 12));
}

DATA_INLINE void *slot(struct data d, size_t i)
{
	return (char *)d.in + (i & (d.width - 1)) * DATA_LINE;
}

DATA_KERNEL(bump_packed_counters)
{
	for (size_t i = 0; i < d.step; i++) {
		*(loose_word *)slot(d, i * 5) += i;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(stamp_records)
{
	for (size_t round = 0; round < d.step; round += d.width) {
		char *record = d.in;

#pragma GCC unroll 4
		for (size_t i = 0; i < d.width; i++, record += DATA_LINE) {
			*(loose_word *)record = round;
			kernel_filler(i, d.filler);
		}
		KERNEL_KEEP(round);
	}
	return 0;
}

DATA_KERNEL(scale_after_header)
{
	loose_vector *samples = d.in;

	for (size_t round = 0; round < d.step; round += SLOTS) {
		for (size_t i = 0; i < SLOTS; i++) {
			samples[i] = samples[i] * 0.5F + 1;
			kernel_filler(i, d.filler);
		}
		KERNEL_KEEP(round);
	}
	return 0;
}

DATA_KERNEL(update_packed_balances)
{
	for (size_t i = 0; i < d.step; i++) {
		loose_double *balance = slot(d, i * 11);

		*balance = *balance * 0.5 + 3;
		kernel_filler(i, d.filler);
	}
	return 0;
}

/* One hot field of a mapped header happens to lie across two pages. */
DATA_KERNEL(publish_positions)
{
	uint64_t *log = d.out;

	for (size_t i = 0; i < d.step; i++) {
		log[i] = i * 3;
		*(volatile loose_word *)d.in = i;
		kernel_filler(i, d.filler);
	}
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("packed-counters", across_lines, bump_packed_counters) },
	{ DATA_FAMILY("record-stamps", across_lines, stamp_records) },
	{ DATA_FAMILY("vectors-after-header", across_lines_by_a_float, scale_after_header) },
	{ DATA_FAMILY("packed-balances", across_lines, update_packed_balances) },
	{ DATA_FAMILY("field-across-pages", across_lines, publish_positions) },
	{ DATA_LOOKALIKE("unaligned-counters", odd_but_inside_lines, bump_packed_counters) },
	{ DATA_LOOKALIKE("unaligned-stamps", odd_but_inside_lines, stamp_records) },
};

KERNEL_REGISTER(words, families);
