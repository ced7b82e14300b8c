#include <math.h>

#include "kernels/support/data.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "strided-access",
	.group = "memory",
	.headline = "a loop walks memory in large steps, as down the columns of a matrix",
	.help = "swap the loops so that the inner one runs along adjacent elements, or transpose or tile the data",
	.what = "Each iteration of the inner loop touches an element a whole row away from the last.",
	.why = "Every access needs another cache line, and often another page, for a few bytes. The line is evicted before its neighbours are used, and the loop cannot be vectorised.",
	.leave =
		"Leave it if the whole array fits in the first-level cache, or if it is walked this way once and along its rows many times.",
	.before =
		"for (x = 0; x < width; x++)\n\tfor (y = 0; y < height; y++)\n\t\tsum += a[y][x];",
	.after = "for (y = 0; y < height; y++)\n\tfor (x = 0; x < width; x++)\n\t\tsum += a[y][x];",
};

enum {
	STEP = 8
};

struct pixel {
	uint8_t red, green, blue;
};

/* A square matrix of about `bytes`. Its side is no multiple of 16, so rows spread over the sets. */
static struct data *square(const struct kernel_params *p, size_t bytes, size_t item_bytes)
{
	size_t side = (size_t)sqrt((double)bytes / (double)item_bytes) / 16 * 16 + STEP;
	struct data *d = data_new(p, side, STEP);

	d->width = side;
	d->in = data_floats(p, d, side * side * item_bytes / sizeof(float));
	d->table = data_doubles(p, d, side);
	d->out = data_output(p, side * sizeof(double));
	return d;
}

static void *byte_matrix(const struct kernel_params *p)
{
	return square(p, data_size(p, 900000, p->l3_bytes / 2), 1);
}

static void *word_matrix(const struct kernel_params *p)
{
	return square(p, data_size(p, 3 * p->l2_bytes, 2 * p->l3_bytes), sizeof(uint32_t));
}

static void *double_matrix(const struct kernel_params *p)
{
	return square(p, data_size(p, 2 * p->l2_bytes, 2 * p->l3_bytes), sizeof(double));
}

static void *image(const struct kernel_params *p)
{
	return square(p, data_size(p, 4 * p->l2_bytes, p->l3_bytes), sizeof(struct pixel));
}

/* Out of L1 but hardly out of L2, where the fault is mildest. A filler would hide it. */
static struct data *modest_square(const struct kernel_params *p, size_t item_bytes)
{
	struct data *d = square(
		p, data_size(p, p->l2_bytes * item_bytes * 2 / 3, p->l2_bytes * item_bytes * 2),
		item_bytes);

	d->filler = 0;
	return d;
}

static void *modest_byte_matrix(const struct kernel_params *p)
{
	return modest_square(p, 1);
}

static void *modest_word_matrix(const struct kernel_params *p)
{
	return modest_square(p, sizeof(uint32_t));
}

static void *small_byte_matrix(const struct kernel_params *p)
{
	return square(p, data_size(p, p->l1_bytes / 6, p->l1_bytes / 2), 1);
}

static void *small_word_matrix(const struct kernel_params *p)
{
	return square(p, data_size(p, p->l1_bytes / 4, p->l1_bytes / 2), sizeof(uint32_t));
}

/* Element `i` of column `line`, or in the counter-case of row `line`. */
DATA_INLINE size_t cell(struct data d, size_t line, size_t i)
{
	return d.fixed ? line * d.width + i : i * d.width + line;
}

/* The barrier stops the compiler from swapping or merging the loops. */
#define EACH_LINE(line, d)                                                                         \
	for (size_t line = (d).at; (line) < (d).end; __extension__({ KERNEL_KEEP((line)++); }))

DATA_KERNEL(sum_bytes)
{
	const signed char *a = d.in;
	unsigned sum = 0;

	EACH_LINE(line, d)
		for (size_t i = 0; i < d.width; i++) {
			sum += a[cell(d, line, i)];
			kernel_filler(i, d.filler);
		}
	return sum;
}

DATA_KERNEL(increment_bytes)
{
	uint8_t *a = d.in;

	EACH_LINE(line, d)
		for (size_t i = 0; i < d.width; i++) {
			a[cell(d, line, i)]++;
			kernel_filler(i, d.filler);
		}
	return 0;
}

/* One row of a matrix product, in the order i-j-k and in the order i-k-j. */
DATA_KERNEL(multiply)
{
	const double *restrict a = d.table, *restrict b = d.in;
	double *restrict c = d.out;

	EACH_LINE(line, d) {
		double sum = 0;

		for (size_t i = 0; i < d.width; i++) {
			if (d.fixed)
				c[i] += a[line] * b[line * d.width + i];
			else
				sum += a[i] * b[i * d.width + line];
			kernel_filler(i, d.filler);
		}
		c[line] += sum;
	}
	return 0;
}

DATA_KERNEL(tint_image)
{
	struct pixel *pixels = d.in;

	EACH_LINE(line, d)
		for (size_t i = 0; i < d.width; i++) {
			struct pixel *pixel = &pixels[cell(d, line, i)];

			pixel->green = (pixel->red * 77 + pixel->blue * 150) >> 8;
			kernel_filler(i, d.filler);
		}
	return 0;
}

static void *two_grids(const struct kernel_params *p)
{
	struct data *d = square(p, data_size(p, 2 * p->l2_bytes, p->l3_bytes), sizeof(float));

	d->out = data_output(p, d->width * d->width * sizeof(float));
	return d;
}

DATA_KERNEL(relax_grid)
{
	const float *restrict old = d.in;
	float *restrict next = d.out;

	EACH_LINE(line, d) {
		if (line == 0 || line == d.width - 1)
			continue;
		for (size_t i = 1; i + 1 < d.width; i++) {
			size_t at = cell(d, line, i);

			next[at] = 0.25F * (old[at - 1] + old[at + 1] + old[at - d.width] +
					    old[at + d.width]);
			kernel_filler(i, d.filler);
		}
	}
	return 0;
}

static void *row_pointers(const struct kernel_params *p)
{
	struct data *d = word_matrix(p);
	uint32_t **rows = p->allocate(p, d->width * sizeof(*rows));

	for (size_t y = 0; y < d->width; y++)
		rows[y] = (uint32_t *)d->in + y * d->width;
	d->table = rows;
	return d;
}

DATA_KERNEL(fill_table)
{
	uint32_t *const *rows = d.table;

	EACH_LINE(line, d)
		for (size_t i = 0; i < d.width; i++) {
			*(d.fixed ? &rows[line][i] : &rows[i][line]) = (uint32_t)(line + i);
			kernel_filler(i, d.filler);
		}
	return 0;
}

static void *volume(const struct kernel_params *p)
{
	size_t bytes = data_size(p, 4 * p->l2_bytes, 2 * p->l3_bytes);
	size_t planes = kernel_between(100, 1000, p->rate);
	struct data *d = data_new(p, bytes / sizeof(double) / planes | 1, 32);

	d->height = planes;
	d->in = data_doubles(p, d, d->count * planes);
	return d;
}

/* The inner loop runs over the planes of a volume, its slowest index. */
DATA_KERNEL(damp_volume)
{
	double *field = d.in;

	EACH_LINE(line, d)
		for (size_t z = 0; z < d.height; z++) {
			double *voxel = &field[d.fixed ? line * d.height + z : z * d.count + line];

			*voxel = *voxel * 0.5 + 1;
			kernel_filler(z, d.filler);
		}
	return 0;
}

KERNEL_FUNCTION uint64_t variance_terms(const uint32_t *x, size_t n, size_t increment,
					unsigned filler)
{
	uint64_t sum = 0, squares = 0;

	for (size_t i = 0; i < n; i++) {
		uint64_t value = x[i * increment];

		sum += value;
		squares += value * value;
		kernel_filler(i, filler);
	}
	return squares * n - sum * sum;
}

DATA_KERNEL(describe_columns)
{
	const uint32_t *table = d.in;
	uint64_t *out = d.out;

	EACH_LINE(line, d)
		out[line] =
			variance_terms(table + cell(d, line, 0), d.width, cell(d, 0, 1), d.filler);
	return 0;
}

static void *noisy_matrix(const struct kernel_params *p)
{
	struct data *d = square(p, data_size(p, 4 * p->l2_bytes, p->l3_bytes), sizeof(uint32_t));

	d->in = data_noise(p, d, d->width * d->width * sizeof(uint32_t));
	return d;
}

DATA_KERNEL(sum_odd_cells)
{
	const uint32_t *a = d.in;
	uint32_t sum = 0;

	EACH_LINE(line, d)
		for (size_t i = 0; i < d.width; i++) {
			uint32_t value = a[cell(d, line, i)];

			if (d.fixed) {
				sum += value & -(value & 1);
			} else if (value & 1) {
				DATA_BRANCH();
				sum += value;
			}
			kernel_filler(i, d.filler);
		}
	return sum;
}

/* Each load steps over 256 bytes, and its neighbours in the loop read all that lies between. */
DATA_KERNEL(sum_unrolled)
{
	enum {
		VECTORS = 256 / VECTOR_BYTES
	};
	const uint32_t *at = (const uint32_t *)d.in + d.at * d.width, *end = at + STEP * d.width;
	vector_u32 sums[4] = { 0 };

	for (; at + VECTORS * FLOAT_LANES <= end; at += VECTORS * FLOAT_LANES) {
#pragma GCC unroll 16
		for (size_t k = 0; k < VECTORS; k++)
			sums[k % 4] += WORDS_AT(at + k * FLOAT_LANES);
		kernel_filler(d.at, d.filler);
	}
	KEEP_REAL(sums[0] + sums[1] + sums[2] + sums[3]);
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("byte-column-sum", byte_matrix, sum_bytes), .also = "scalar-loop" },
	{ DATA_FAMILY("byte-column-update", byte_matrix, increment_bytes), .also = "scalar-loop" },
	{ DATA_FAMILY("matrix-product", double_matrix, multiply),
	  .also = "dependency-chain,scalar-loop" },
	{ DATA_FAMILY("image-columns", image, tint_image), .also = "scalar-loop" },
	{ DATA_FAMILY("grid-stencil", two_grids, relax_grid), .also = "scalar-loop" },
	{ DATA_FAMILY("row-pointers", row_pointers, fill_table), .also = "scalar-loop" },
	{ DATA_FAMILY("volume-planes", volume, damp_volume), .also = "scalar-loop" },
	{ DATA_FAMILY("column-statistics", word_matrix, describe_columns), .also = "scalar-loop" },
	{ DATA_FAMILY("columns-and-branch", noisy_matrix, sum_odd_cells),
	  .also = "branch-mispredict,scalar-loop" },
	{ DATA_FAMILY("modest-column-sum", modest_byte_matrix, sum_bytes), .also = "scalar-loop" },
	{ DATA_FAMILY("modest-column-update", modest_byte_matrix, increment_bytes),
	  .also = "scalar-loop" },
	{ DATA_FAMILY("modest-statistics", modest_word_matrix, describe_columns),
	  .also = "scalar-loop" },
	{ DATA_LOOKALIKE("small-column-sum", small_byte_matrix, sum_bytes) },
	{ DATA_LOOKALIKE("small-column-update", small_byte_matrix, increment_bytes) },
	{ DATA_LOOKALIKE("small-statistics", small_word_matrix, describe_columns) },
	{ DATA_LOOKALIKE("unrolled-vectors", modest_word_matrix, sum_unrolled),
	  .also = "memory-bandwidth" },
};

KERNEL_REGISTER(words, families);
