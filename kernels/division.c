#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "division",
	.group = "compute",
	.headline = "a hot loop waits for the divider",
	.help = "multiply by a reciprocal computed once, mask with a power of two, or make the "
		"divisor a compile-time constant",
	.what = "A loop divides, or takes a remainder, by a value that the compiler does not know.",
	.why = "A division takes 10 to 40 cycles and a core has one divider, which overlaps little. "
	       "A multiplication takes 3 or 4 cycles, and a new one can start in every cycle.",
	.leave = "Leave it when the divisor changes every time, or when a reciprocal's last-bit "
		 "difference matters.",
	.before = "for (i = 0; i < n; i++)\n\tout[i] = in[i] / total;\n",
	.after = "double scale = 1 / total;\nfor (i = 0; i < n; i++)\n\tout[i] = in[i] * scale;\n",
};

PAIR(operands, buckets)
{
	const uint64_t *hashes = s->longs;
	const uint32_t *table = s->words;
	uint64_t size = s->divisor, mask = (1ULL << (63 - __builtin_clzll(size))) - 1, found = 0;

	for (size_t i = 0, count = s->count; i < count; i++) {
		uint64_t hash = hashes[i] >> (s->rate < 0.3 ? 33 : 0);

		found += table[slow ? hash % size : hash & mask];
		kernel_filler(hash, filler / 2);
	}
	KERNEL_KEEP(found);
}

PAIR(operands, ring)
{
	const uint32_t *ring = s->words;
	unsigned capacity = s->divisor, at = 0, step = 1 + (unsigned)(s->rate * 4);
	uint32_t *out = s->out;

	for (size_t i = 0, count = s->count; i < count; i++) {
		out[i] = ring[at] ^ (uint32_t)i;
		at = slow ? (at + step) % capacity : (at + step) & 511;
		kernel_filler(i, filler);
	}
}

PAIR(operands, digits)
{
	unsigned base = 10, width = 3 + (unsigned)(s->rate * 6);
	char *out = s->out;

	if (slow)
		KERNEL_HIDE(base);
	for (const uint32_t *at = s->words, *end = at + s->count; at < end; at++) {
		uint32_t value = *at;

		for (unsigned place = 0; place < width; place++) {
			*out++ = (char)('0' + value % base);
			value /= base;
		}
		kernel_filler(value, filler);
	}
}

PAIR(operands, normalise)
{
	const double *in = s->dx, total = s->divisor, mean = s->rate;
	double *out = s->out, scale = 1 / total;
	size_t count = s->count;

	for (size_t i = 0; slow && i < count; i++) {
		out[i] = (in[i] - mean) / total;
		kernel_filler(i, filler / 4);
	}
	for (size_t i = 0; !slow && i < count; i += DOUBLE_LANES) {
		DOUBLES_AT(out + i) = (DOUBLES_AT(in + i) - mean) * scale;
		kernel_filler(i, filler / 4 * DOUBLE_LANES);
	}
}

PAIR(operands, diffusion)
{
	const float *u = s->fx, *density = s->fy, dx = (float)s->rate + 0.1f, mass = dx * 7;
	float *next = s->out, scale = 1 / (dx * dx * mass), damping = 1 / mass;

	for (size_t i = 0, count = s->count; i < count; i += FLOAT_LANES) {
		vector_float bend = FLOATS_AT(u + i) - FLOATS_AT(density + i);

		if (slow)
			FLOATS_AT(next + i) = bend / dx / dx / mass + FLOATS_AT(u + i) / mass;
		else
			FLOATS_AT(next + i) = bend * scale + FLOATS_AT(u + i) * damping;
		kernel_filler(i, filler / 2);
	}
}

PAIR(operands, coordinates)
{
	int width = 4 + (int)s->divisor / 16, height = 3 + (int)(s->rate * 9), x = 0, y = 0, z = 0;
	const uint8_t *shade = s->text;
	uint64_t moment = 0;

	for (int cell = 0, count = (int)s->count; cell < count; cell++) {
		if (slow) {
			x = cell % width;
			y = cell / width % height;
			z = cell / width / height;
		}
		moment += (uint64_t)(x + 3 * y + z) * shade[cell];
		if (!slow && ++x == width) {
			x = 0;
			z += ++y == height;
			y = y == height ? 0 : y;
		}
		kernel_filler(cell, filler);
	}
	KERNEL_KEEP(moment);
}

/* Scalar, as in code over structures: each point is divided by its own depth. */
PAIR(operands, projection)
{
	const double *point = s->dx, *end = point + s->count;
	double *out = s->out;

	for (; point < end; point += 4, out += 4) {
		double depth = point[3] + 2, inverse = s->dy[point - s->dx];

		out[0] = slow ? point[0] / depth : point[0] * inverse;
		out[1] = slow ? point[1] / depth + 1 : point[1] * inverse + 1;
		out[2] = slow ? (point[2] - 0.1) / depth : (point[2] - 0.1) * inverse;
		kernel_filler((uintptr_t)out, filler);
	}
}

PAIR(operands, modular_hash)
{
	uint64_t modulus = 1000000007ULL + s->divisor, a = 0, b = 0, c = 0, d = 0;
	const uint8_t *text = s->text;

	for (size_t i = 0; slow && i < s->count; i++) {
		a = (a * 257 + text[i]) % modulus;
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count; i += 4) {
		a = a * 257 + text[i];
		b = b * 257 + text[i + 1];
		c = c * 257 + text[i + 2];
		d = d * 257 + text[i + 3];
		kernel_filler(i, filler * 4);
	}
	KERNEL_KEEP(a ^ b ^ c ^ d);
}

/* The divider works beside a longer stretch of other work. */
ALIKE(operands, overlapped)
{
	uint32_t *out = s->out, divisor = s->divisor;
	uint64_t random = divisor, mixed = 0;

	for (size_t i = 0; i < s->count; i++) {
		out[i] = s->words[i] / divisor;
		mixed += kernel_random(&random);
		kernel_filler(mixed, 6 + filler + (unsigned)(s->rate * 8));
	}
}

ALIKE(operands, once_a_row)
{
	size_t width = s->rate < 0.5 ? 256 : 128;
	float *out = s->out;

	for (size_t row = 0; row < s->count; row += width) {
		const float *in = s->fx + row, scale = 1 / s->fy[row];

		for (size_t i = 0; i < width; i += FLOAT_LANES)
			FLOATS_AT(out + row + i) =
				(FLOATS_AT(in + i) * scale + 1) * FLOATS_AT(in + i);
		kernel_filler(row, filler);
	}
}

static const struct kernel_family families[] = {
	{ "hash-buckets", operands_setup, PAIR_OF(buckets) },
	{ "ring-index", operands_setup, PAIR_OF(ring) },
	{ "digits", operands_setup, PAIR_OF(digits), .also = "text-conversion" },
	{ "normalise", operands_setup, PAIR_OF(normalise) },
	{ "diffusion", operands_setup, PAIR_OF(diffusion) },
	{ "coordinates", operands_setup, PAIR_OF(coordinates) },
	{ "projection", operands_setup, PAIR_OF(projection), .also = "scalar-loop" },
	{ "modular-hash", operands_setup, PAIR_OF(modular_hash), .also = "dependency-chain" },
	{ "overlapped", operands_setup, .fast = overlapped_fast },
	{ "once-a-row", operands_setup, .fast = once_a_row_fast },
};

KERNEL_REGISTER(words, families);
