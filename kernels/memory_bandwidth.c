#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "memory-bandwidth",
	.group = "memory",
	.headline = "a loop streams through more data than memory can deliver",
	.help = "fuse the passes or work in blocks that fit in the cache, or store the data in a narrower type",
	.what = "The program makes pass after pass over arrays larger than the last-level cache, and does little with each element.",
	.why = "Every pass fetches everything from memory again. The CPU could compute several times faster than the data arrives.",
	.leave = "Leave it if each byte is read only once and is already as small as it can be.",
	.before = "for (pass = 0; pass < passes; pass++)\n\tapply(pass, data, n);",
	.after =
		"for (at = 0; at < n; at += BLOCK)\n\tfor (pass = 0; pass < passes; pass++)\n\t\tapply(pass, data + at, BLOCK);",
};

enum {
	BLOCK = 16384 /* bytes */
};

/* Explicit vectors, so that the loops outrun memory at every optimisation level. */
#if defined(__AVX2__)
#define VECTOR __attribute__((vector_size(32)))
#else
#define VECTOR __attribute__((vector_size(16)))
#endif
typedef float floats VECTOR;
typedef double doubles VECTOR;
typedef uint32_t integers VECTOR;

enum {
	VECTORS = BLOCK / sizeof(floats)
};

/* `count` blocks in `in` and, if there are two arrays, in `out`; `height` passes over them. */
static struct data *streams(const struct kernel_params *p, size_t bytes, size_t arrays)
{
	struct data *d = data_new(p, bytes / arrays / BLOCK, 1);

	d->height = kernel_between(6, 24, p->rate);
	d->in = data_floats(p, d, d->count * BLOCK / sizeof(float));
	d->out = data_output(p, arrays > 1 ? d->count * BLOCK : BLOCK);
	return d;
}

static void *one_array(const struct kernel_params *p)
{
	return streams(p, data_size(p, 2 * p->l3_bytes, 4 * p->l3_bytes), 1);
}

static void *two_arrays(const struct kernel_params *p)
{
	return streams(p, data_size(p, 2 * p->l3_bytes, 4 * p->l3_bytes), 2);
}

static void *cached_arrays(const struct kernel_params *p)
{
	return streams(p, data_size(p, (size_t)2 * BLOCK, p->l2_bytes / 2 + 2 * BLOCK), 2);
}

/* A unit makes `height` visits: to fresh blocks, or in the counter-case all to the same one. */
DATA_INLINE void *visit(struct data d, void *array, size_t pass)
{
	KERNEL_KEEP(pass);
	return (char *)array + (d.fixed ? d.at : (d.at * d.height + pass) % d.count) * BLOCK;
}

DATA_KERNEL(rescale)
{
	for (size_t pass = 0; pass < d.height; pass++) {
		floats *x = visit(d, d.in, pass);

#pragma GCC unroll 4
		for (size_t i = 0; i < VECTORS; i++)
			x[i] = x[i] * 0.5F + 1;
	}
	return 0;
}

DATA_KERNEL(add_scaled)
{
	for (size_t pass = 0; pass < d.height; pass++) {
		const doubles *x = visit(d, d.in, pass);
		doubles *y = visit(d, d.out, pass);

		for (size_t i = 0; i < VECTORS; i += 2) {
			y[i] += 1.5 * x[i];
			y[i + 1] += 1.5 * x[i + 1];
			kernel_filler(i, d.filler / 4);
		}
	}
	return 0;
}

DATA_KERNEL(gather_statistics)
{
	integers sum = { 0 }, bits = { 0 };

	for (size_t pass = 0; pass < d.height; pass++) {
		const integers *x = visit(d, d.in, pass);

		for (size_t i = 0; i < VECTORS; i += 4) {
			sum += x[i] + x[i + 1];
			bits |= x[i + 2] ^ x[i + 3];
			kernel_filler(i, d.filler / 4);
		}
	}
	memcpy(d.out, &sum, sizeof(sum));
	memcpy((integers *)d.out + 1, &bits, sizeof(bits));
	return 0;
}

DATA_KERNEL(search_for_bytes)
{
	uint64_t found = 0;

	for (size_t pass = 0; pass < d.height; pass++)
		found += memchr(visit(d, d.out, pass), (int)pass + 1, BLOCK) != NULL;
	return found;
}

static void *zeroed_text(const struct kernel_params *p)
{
	size_t bytes = data_size(p, 2 * p->l3_bytes, 4 * p->l3_bytes);
	struct data *d = data_new(p, bytes / BLOCK, 1);

	d->height = kernel_between(6, 24, p->rate);
	d->out = p->allocate(p, bytes);
	return d;
}

/* Plain C, which only some flavours vectorise. */
DATA_KERNEL(merge_bitmaps)
{
	for (size_t pass = 0; pass < d.height; pass++) {
		const uint64_t *restrict mask = visit(d, d.in, pass);
		uint64_t *restrict bitmap = visit(d, d.out, pass);

#pragma GCC unroll 4
		for (size_t i = 0; i < BLOCK / sizeof(*mask); i++)
			bitmap[i] ^= mask[i];
	}
	return 0;
}

DATA_KERNEL(diffuse)
{
	for (size_t pass = 0; pass < d.height; pass++) {
		const floats *old = visit(d, d.in, pass);
		floats *next = visit(d, d.out, pass);

		for (size_t i = 1; i + 1 < VECTORS; i++)
			next[i] = (old[i - 1] + old[i + 1]) * 0.25F + old[i];
	}
	return 0;
}

/* As much data, but with enough work on each word that memory keeps up. */
DATA_KERNEL(hash_stream)
{
	const uint32_t *x = (const uint32_t *)d.in + d.at * (BLOCK / sizeof(*x));
	uint64_t sum = 0;

	for (size_t i = 0; i < BLOCK / sizeof(*x); i++)
		sum += data_hash(data_hash(x[i] + i));
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("rescale-passes", one_array, rescale) },
	{ DATA_FAMILY("vector-updates", two_arrays, add_scaled) },
	{ DATA_FAMILY("statistics-passes", one_array, gather_statistics) },
	{ DATA_FAMILY("repeated-search", zeroed_text, search_for_bytes),
	  .also = "linear-search,repeated-work" },
	{ DATA_FAMILY("bitmaps", two_arrays, merge_bitmaps), .also = "scalar-loop" },
	{ DATA_FAMILY("time-steps", two_arrays, diffuse) },
	{ DATA_LOOKALIKE("cached-updates", cached_arrays, add_scaled) },
	{ DATA_LOOKALIKE("cached-time-steps", cached_arrays, diffuse) },
	{ DATA_LOOKALIKE("compute-bound-stream", one_array, hash_stream), .also = "scalar-loop" },
};

KERNEL_REGISTER(words, families);
