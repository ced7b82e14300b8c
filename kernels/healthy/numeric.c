/* Numeric code, tuned or as good as it plainly gets. */
#include "kernels/healthy/corpus.h"

#if KERNEL_ISA_LEVEL >= 3
#define LANE_BYTES (KERNEL_ISA_LEVEL == 4 ? 64 : 32)
#else
#define LANE_BYTES 16
#endif

typedef double lanes __attribute__((vector_size(LANE_BYTES), aligned(8), may_alias));

enum {
	LANES = sizeof(lanes) / sizeof(double),
	SIDE = 64,
};

HEALTHY_KERNEL(tiled_matrix_product)
{
	const double *a = corpus->doubles + at, *b = corpus->doubles;

	for (size_t i = 0; i < SIDE; i += 4)
		for (size_t j = 0; j < SIDE; j += 2 * LANES) {
			lanes tile[4][2] = { 0 };

			for (size_t k = 0; k < SIDE; k++)
#pragma GCC unroll 4
				for (size_t r = 0; r < 4; r++) {
					const lanes *row = (const lanes *)&b[k * SIDE + j];

					tile[r][0] += a[(i + r) * SIDE + k] * row[0];
					tile[r][1] += a[(i + r) * SIDE + k] * row[1];
				}
			for (size_t r = 0; r < 4; r++)
				memcpy(&corpus->results[(i + r) * SIDE + j], tile[r],
				       sizeof(tile[r]));
		}
}

HEALTHY_KERNEL(row_order_matrix_product)
{
	const double *a = corpus->doubles + at, *b = corpus->doubles;
	double *c = memset(corpus->results + at, 0, CHUNK * sizeof(double));

	for (size_t i = 0; i < SIDE; i++)
		for (size_t k = 0; k < SIDE; k++)
			for (size_t j = 0; j < SIDE; j++)
				c[i * SIDE + j] += a[i * SIDE + k] * b[k * SIDE + j];
}

HEALTHY_KERNEL(vector_dot_product)
{
	const lanes *x = (const lanes *)(corpus->doubles + at), *y = (const lanes *)corpus->doubles;
	lanes a = { 0 }, b = a, c = a, d = a;

	for (size_t i = 0; i < CHUNK / LANES; i += 4) {
		a += x[i] * y[i];
		b += x[i + 1] * y[i + 1];
		c += x[i + 2] * y[i + 2];
		d += x[i + 3] * y[i + 3];
	}
	*(lanes *)corpus->results = a + b + c + d;
}

HEALTHY_KERNEL(vector_stencil)
{
	const double *in = corpus->doubles + at + SIDE;

	for (size_t i = 0; i < CHUNK; i += LANES)
		*(lanes *)&corpus->results[at + i] =
			0.25 * (*(const lanes *)(in + i - SIDE) + *(const lanes *)(in + i + SIDE) +
				*(const lanes *)(in + i - 1) + *(const lanes *)(in + i + 1));
}

HEALTHY_KERNEL(plain_stencil)
{
	const double *in = corpus->doubles + at + SIDE;
	double *out = corpus->results + at;

	for (long i = 0; i < CHUNK; i++)
		out[i] = 0.2 * (in[i] + in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE]);
}

HEALTHY_KERNEL(particle_step)
{
	for (size_t i = at; i < at + CHUNK; i += 8) {
		const double *in = corpus->doubles + i;
		double *out = corpus->results + i;
		double drag = 1 - 0.01 * (in[3] * in[3] + in[4] * in[4] + in[5] * in[5]);

		out[0] = in[0] + 0.1 * in[3];
		out[1] = in[1] + 0.1 * in[4];
		out[2] = in[2] + 0.1 * in[5];
		out[3] = in[3] * drag;
		out[4] = in[4] * drag - in[6];
		out[5] = in[5] * drag;
	}
}

HEALTHY_KERNEL(integer_sum)
{
	uint64_t sum = 0;

	for (size_t i = at; i < at + CHUNK; i++)
		sum += corpus->words[i];
	KERNEL_KEEP(sum);
}

HEALTHY_KERNEL(threshold_count)
{
	unsigned count = 0, sum = 0, limit = corpus->rate * 15;

	for (size_t i = at; i < at + CHUNK; i++) {
		count += corpus->bytes[i] > limit;
		sum += corpus->bytes[i] & -(unsigned)(corpus->bytes[i] > limit);
	}
	KERNEL_KEEP(count + sum);
}

HEALTHY_KERNEL(extremes)
{
	uint32_t least = UINT32_MAX, most = 0;

	for (size_t i = at; i < at + CHUNK; i++) {
		least = corpus->words[i] < least ? corpus->words[i] : least;
		most = corpus->words[i] > most ? corpus->words[i] : most;
	}
	KERNEL_KEEP(most - least);
}

HEALTHY_KERNEL(long_multiplication)
{
	uint32_t *product = (uint32_t *)corpus->out;

	for (size_t i = 0; i < SIDE; i++) {
		uint64_t carry = 0;

		for (size_t j = 0; j < SIDE; j++) {
			carry +=
				(uint64_t)corpus->words[at + i] * corpus->words[j] + product[i + j];
			product[i + j] = (uint32_t)carry;
			carry >>= 32;
		}
	}
}

HEALTHY_KERNEL(constant_modulus)
{
	uint64_t sum = 0;

	for (size_t i = at; i < at + CHUNK; i++)
		sum += (uint64_t)corpus->words[i] * corpus->words[i + 1] % 1000003 +
		       corpus->words[i] / 10;
	KERNEL_KEEP(sum);
}

HEALTHY_KERNEL(grey_pixels)
{
	for (size_t i = at; i < at + CHUNK; i++) {
		uint32_t pixel = corpus->words[i];
		uint32_t grey = ((pixel & 255) * 77 + (pixel >> 8 & 255) * 150 +
				 (pixel >> 16 & 255) * 29) >>
				8;

		corpus->out[i] = (unsigned char)(corpus->table[grey] >> 3);
	}
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(tiled_matrix_product, NULL),
	HEALTHY_FAMILY(row_order_matrix_product, "scalar-loop"),
	HEALTHY_FAMILY(vector_dot_product, NULL),
	HEALTHY_FAMILY(vector_stencil, NULL),
	HEALTHY_FAMILY(plain_stencil, "scalar-loop"),
	HEALTHY_FAMILY(particle_step, NULL),
	HEALTHY_FAMILY(integer_sum, NULL),
	HEALTHY_FAMILY(threshold_count, NULL),
	HEALTHY_FAMILY(extremes, NULL),
	HEALTHY_FAMILY(long_multiplication, NULL),
	HEALTHY_FAMILY(constant_modulus, NULL),
	HEALTHY_FAMILY(grey_pixels, NULL),
};
HEALTHY_REGISTER(families);
