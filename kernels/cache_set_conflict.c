#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "cache-set-conflict",
	.group = "memory",
	.headline = "addresses a power of two apart evict each other from the cache",
	.help = "pad each row or array by one cache line, so that the distance is no power of two",
	.what = "A loop reuses a modest number of lines that lie a multiple of 4,096 bytes apart, such as a column of a matrix 1,024 wide.",
	.why = "Such lines all compete for one cache set, which holds only 8 to 16. They miss although the rest of the cache is empty.",
	.leave =
		"Leave it if a file format or device fixes the pitch; then copy each tile to a small buffer first.",
	.before = "float grid[64][1024];",
	.after = "float grid[64][1024 + 16];",
};

enum {
	COLUMNS = 128, /* elements of each row in one unit */
	ROW_BYTES = COLUMNS * sizeof(double),
};

/* `height` rows, `width` bytes apart, with room for the counter-case's padding. */
static struct data *rows(const struct kernel_params *p, size_t height)
{
	struct data *d = data_new(p, (size_t)4 * COLUMNS, COLUMNS);

	d->height = height;
	d->width = (size_t)DATA_PAGE << (int)(p->rate * 5);
	d->in = data_floats(p, d, height * (d->width + DATA_LINE) / sizeof(float));
	d->out = data_output(p, height * ROW_BYTES + DATA_PAGE);
	return d;
}

static void *many_rows(const struct kernel_params *p)
{
	return rows(p, data_size(p, 24, 96) / 4 * 4);
}

static void *few_rows(const struct kernel_params *p)
{
	return rows(p, 4);
}

DATA_INLINE void *row(struct data d, size_t y)
{
	return (char *)d.in + y * (d.width + (d.fixed ? DATA_LINE : 0));
}

DATA_KERNEL(sum_columns)
{
	uint32_t *sums = d.out;

	for (size_t x = d.at; x < d.end; x++) {
		uint32_t sum = 0;

		for (size_t y = 0; y < d.height; y++) {
			sum += ((const uint32_t *)row(d, y))[x];
			kernel_filler(y, d.filler);
		}
		sums[x] = sum;
		KERNEL_KEEP(x);
	}
	return 0;
}

DATA_KERNEL(transpose_tile)
{
	const float *tile = d.out;

	for (size_t x = d.at; x < d.end; x++) {
		for (size_t y = 0; y < d.height; y++) {
			((float *)row(d, y))[x] = tile[(x - d.at) * d.height + y];
			kernel_filler(y, d.filler);
		}
		KERNEL_KEEP(x);
	}
	return 0;
}

DATA_KERNEL(mix_channels)
{
	float *mixed = d.out;

	for (size_t t = d.at; t < d.end; t++) {
		float left = 0, right = 0;

		for (size_t c = 0; c < d.height; c += 4) {
			left += ((float *)row(d, c))[t] + ((float *)row(d, c + 1))[t];
			right += ((float *)row(d, c + 2))[t] + ((float *)row(d, c + 3))[t];
			kernel_filler(c, d.filler);
		}
		mixed[t] = left - right;
		KERNEL_KEEP(t);
	}
	return 0;
}

DATA_KERNEL(filter_vertically)
{
	for (size_t x = d.at; x < d.end; x++) {
		uint8_t above = 0;

		for (size_t y = 0; y < d.height; y++) {
			uint8_t *pixel = (uint8_t *)row(d, y) + x, here = *pixel;

			*pixel = here - above / 2;
			above = here;
			kernel_filler(y, d.filler);
		}
		KERNEL_KEEP(x);
	}
	return 0;
}

struct buffer_header {
	uint32_t used, capacity;
	uint64_t bytes;
};

/* Aligned buffers have their headers all in one set. */
DATA_KERNEL(account_buffers)
{
	for (size_t i = 0; i < d.step * d.height; i++) {
		struct buffer_header *header = row(d, data_reduce(i * 0x9e3779b9U, d.height));

		header->used++;
		header->bytes += header->capacity;
		kernel_filler(i, d.filler);
	}
	return 0;
}

KERNEL_FUNCTION void butterflies(uint64_t *column, size_t pitch, size_t n, unsigned filler)
{
	for (size_t i = 0; i < n / 2; i++) {
		uint64_t *upper = column + i * pitch, *lower = upper + n / 2 * pitch;
		uint64_t sum = *upper + *lower, difference = *upper - *lower;

		*upper = sum;
		*lower = difference + i;
		kernel_filler(i, filler);
	}
}

DATA_KERNEL(transform_columns)
{
	uint64_t *first = row(d, 0), *second = row(d, 1);

	for (size_t x = d.at; x < d.end; x++)
		butterflies(first + x, second - first, d.height, d.filler);
	return 0;
}

DATA_KERNEL(sum_rows)
{
	uint32_t sum = 0;

	for (size_t y = 0; y < d.height; y++) {
		const uint32_t *values = row(d, y);

		for (size_t x = 0; x < DATA_PAGE / sizeof(*values); x++)
			sum += values[x] >> 3;
	}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("column-sums", many_rows, sum_columns) },
	{ DATA_FAMILY("transpose", many_rows, transpose_tile) },
	{ DATA_FAMILY("audio-channels", many_rows, mix_channels) },
	{ DATA_FAMILY("vertical-filter", many_rows, filter_vertically) },
	{ DATA_FAMILY("aligned-headers", many_rows, account_buffers) },
	{ DATA_FAMILY("butterflies", many_rows, transform_columns) },
	{ DATA_LOOKALIKE("four-channels", few_rows, mix_channels) },
	{ DATA_LOOKALIKE("four-rows", few_rows, sum_columns) },
	{ DATA_LOOKALIKE("along-the-rows", many_rows, sum_rows), .also = "scalar-loop" },
};

KERNEL_REGISTER(words, families);
