#include <math.h>

#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "math-library",
	.group = "compute",
	.headline = "a hot loop spends its time in general maths functions",
	.help = "multiply for small powers, and hoist, tabulate or step by a recurrence what `pow`, "
		"`exp`, `log`, `sin` or `fmod` computes",
	.what = "The maths library is called for each element, where the arguments are few, evenly "
		"spaced or in a narrow range, or where the result is only compared.",
	.why = "A function that is exact for every argument takes 20 to several hundred cycles, and "
	       "the call keeps the loop from being vectorised. The special case that the program "
	       "needs often takes one or two.",
	.leave = "Leave it when the full range and precision are needed; then try a vector maths "
		 "library.",
	.before = "for (i = 0; i < n; i++)\n\tenergy[i] = pow(v[i], 3.0);\n",
	.after = "for (i = 0; i < n; i++)\n\tenergy[i] = v[i] * v[i] * v[i];\n",
};

PAIR(operands, powers)
{
	double *out = s->out, exponent = s->rate < 0.5 ? 3 : 4;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = 0.5 * pow(s->dx[i], exponent) + s->dy[i];
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(s->dx + i),
			      last = x * (x * (exponent - 3) + (4 - exponent));

		DOUBLES_AT(out + i) = 0.5 * x * x * last + DOUBLES_AT(s->dy + i);
		kernel_filler(i, filler / 2 * DOUBLE_LANES);
	}
}

PAIR(operands, wrap_angle)
{
	const double turn = 2 * M_PI, reach = 20 + s->rate * 5000, round = 0x1.8p52;
	double *out = s->out;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = fmod(s->dx[i] * reach, turn);
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		vector_double angle = DOUBLES_AT(s->dx + i) * reach;

		DOUBLES_AT(out + i) = angle - (angle * (1 / turn) - 0.5 + round - round) * turn;
		kernel_filler(i, filler / 2 * DOUBLE_LANES);
	}
}

/* The same twiddle factors every time, against tables of them. */
PAIR(operands, rotation)
{
	double *out = s->out, step = (0.5 + s->rate * 20) / (double)s->count;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = s->dx[i] * cos(step * (double)i) - s->dy[i] * sin(step * (double)i);
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i % 256) -
				      DOUBLES_AT(s->dy + i) * DOUBLES_AT(s->dx + i % 256);
		kernel_filler(i, filler / 2 * DOUBLE_LANES);
	}
}

PAIR(operands, tone_curve)
{
	float *out = s->out, gamma = 1.8f + (float)s->rate;

	for (size_t i = 0; i < s->count; i++) {
		float level = (float)s->text[i] * (1.0f / 255);

		if (!slow)
			out[i] = s->fx[s->text[i]];
		else if (s->rate < 0.5)
			out[i] = powf(level, gamma);
		else
			out[i] = expf(-gamma * level) + logf(1 + level);
		kernel_filler(i, filler / 2);
	}
}

/* An envelope at evenly spaced times: each block is the one before it times a constant. */
PAIR(operands, decay)
{
	enum {
		BLOCK = 64
	};
	double *out = s->out, step = -(1 + s->rate * 8) / (double)s->count;
	double ratio = exp(step * BLOCK), level = 1;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = s->dx[i] * exp(step * (double)i);
		kernel_filler(i, filler / 2);
	}
	for (size_t block = 0; !slow && block < s->count; block += BLOCK) {
		for (size_t i = 0; i < BLOCK; i += DOUBLE_LANES) {
			DOUBLES_AT(out + block + i) =
				DOUBLES_AT(s->dx + block + i) * DOUBLES_AT(s->dy + i) * level;
			kernel_filler(i, filler / 2 * DOUBLE_LANES);
		}
		level *= ratio;
	}
}

/* A sum of logarithms, against the logarithm of a product. */
PAIR(operands, likelihood)
{
	double sum = 0;

	for (size_t i = 0; slow && i < s->count; i++) {
		sum += log(s->dx[i]) + log(s->dy[i]);
		kernel_filler(i, filler / 2);
	}
	for (size_t block = 0; !slow && block < s->count; block += OPERANDS_BLOCK) {
		vector_double parts = (vector_double){ 0 } + 1, others = parts;
		double product = 1;

		for (size_t i = block; i < block + OPERANDS_BLOCK; i += 2 * DOUBLE_LANES) {
			size_t next = i + DOUBLE_LANES;

			parts *= DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i);
			others *= DOUBLES_AT(s->dx + next) * DOUBLES_AT(s->dy + next);
			kernel_filler(i, filler / 2 * 2 * DOUBLE_LANES);
		}
		for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
			product *= parts[lane] * others[lane];
		sum += log(product);
	}
	KEEP_REAL(sum);
}

/* Angles compared with a limit, against cosines compared with its cosine. */
PAIR(operands, field_of_view)
{
	const float limit = 0.8f + (float)s->rate / 2, least_cosine = cosf(limit);
	int32_t *seen = s->out;

	for (size_t i = 0; slow && i < s->count; i++) {
		seen[i] = -(acos(0.4 * s->fx[i] * s->fy[i]) < limit);
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += FLOAT_LANES) {
		vector_float cosine = FLOATS_AT(s->fx + i) * FLOATS_AT(s->fy + i) * 0.4f;

		WORDS_AT(seen + i) = (vector_u32)(cosine > least_cosine);
		kernel_filler(i, filler / 2 * FLOAT_LANES);
	}
}

/* Scaling to a given length by way of polar coordinates, against a step of Newton's method. */
PAIR(operands, polar)
{
	double *out = s->out;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = s->rate < 0.5 ? s->dx[i] / hypot(s->dx[i], s->dy[i])
				       : cos(atan2(s->dy[i], s->dx[i]));
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(s->dx + i), y = DOUBLES_AT(s->dy + i);
		vector_double square = x * x + y * y, guess = 1.1 - 0.16 * square;

		DOUBLES_AT(out + i) = x * guess * (1.5 - 0.5 * square * guess * guess);
		kernel_filler(i, filler * DOUBLE_LANES);
	}
}

/* The arguments stay between -1 and 1, where a short polynomial is close enough. */
PAIR(operands, activation)
{
	float *out = s->out;

	for (size_t i = 0; slow && i < s->count; i++) {
		float x = s->fx[i] - s->fy[i];

		out[i] = s->rate < 0.6 ? tanhf(x) : 2 / (1 + (float)exp(-2.0 * x)) - 1;
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += FLOAT_LANES) {
		vector_float x = FLOATS_AT(s->fx + i) - FLOATS_AT(s->fy + i), square = x * x;

		FLOATS_AT(out + i) = x * (0.997f + square * (-0.308f + square * 0.073f));
		kernel_filler(i, filler / 2 * FLOAT_LANES);
	}
}

/* Rounding an integer down to a power of two. */
PAIR(operands, size_classes)
{
	uint32_t *out = s->out;

	for (size_t i = 0; i < s->count; i++) {
		uint32_t size = s->words[i] >> 8 | 1;

		out[i] =
			slow ? (uint32_t)pow(2, (int)log2(size)) : 1U << (31 - __builtin_clz(size));
		kernel_filler(i, filler);
	}
}

/* A factor that belongs to the row, computed for each of its cells. */
PAIR(operands, row_factor)
{
	double *out = s->out;

	for (size_t row = 0; row < s->count; row += OPERANDS_BLOCK) {
		double factor = slow ? 0 : pow(s->dy[row], s->rate) * sin(s->dy[row + 1]);

		for (size_t i = row; slow && i < row + OPERANDS_BLOCK; i++) {
			out[i] = s->dx[i] * pow(s->dy[row], s->rate) * sin(s->dy[row + 1]);
			KERNEL_KEEP(out);
			kernel_filler(i, filler);
		}
		for (size_t i = row; !slow && i < row + OPERANDS_BLOCK; i += DOUBLE_LANES) {
			DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * factor;
			kernel_filler(i, filler * DOUBLE_LANES);
		}
	}
}

ALIKE(operands, hoisted)
{
	float *out = s->out, gain = powf(s->fy[0], (float)s->rate) * sinf(s->fy[1]);

	for (size_t pass = 0; pass < 8; pass++) {
		for (size_t i = 0, count = s->count; i < count; i += FLOAT_LANES)
			FLOATS_AT(out + i) = FLOATS_AT(s->fx + i) * gain + (float)pass;
		kernel_filler(pass, filler);
	}
}

ALIKE(operands, rare_logarithm)
{
	uint64_t random = s->divisor, sum = 0;

	for (size_t i = 0; i < s->count; i++) {
		sum += kernel_random(&random) >> 40;
		if (i % 512 == 0)
			KEEP_REAL(log((double)sum + 1));
		kernel_filler(i, filler);
	}
}

/* The library has a few per cent of the time. */
ALIKE(operands, cooling)
{
	const size_t moves = 96 + (size_t)(s->rate * 160);
	uint64_t random = s->divisor, sum = 0;

	for (size_t step = 0; step < s->count / 64; step++) {
		uint32_t threshold = (uint32_t)(exp(-s->dx[step]) * 4e9);

		for (size_t i = 0; i < moves; i++) {
			sum += s->words[kernel_random(&random) & 255] < threshold;
			KERNEL_HIDE(sum);
		}
		kernel_filler(sum, filler);
	}
}

static const struct kernel_family families[] = {
	{ "powers", operands_setup, PAIR_OF(powers) },
	{ "wrap-angle", operands_setup, PAIR_OF(wrap_angle) },
	{ "rotation", operands_setup, PAIR_OF(rotation) },
	{ "tone-curve", operands_setup, PAIR_OF(tone_curve) },
	{ "decay", operands_setup, PAIR_OF(decay) },
	{ "likelihood", operands_setup, PAIR_OF(likelihood) },
	{ "field-of-view", operands_setup, PAIR_OF(field_of_view) },
	{ "polar", operands_setup, PAIR_OF(polar) },
	{ "activation", operands_setup, PAIR_OF(activation) },
	{ "size-classes", operands_setup, PAIR_OF(size_classes), .also = "scalar-loop" },
	{ "row-factor", operands_setup, PAIR_OF(row_factor), .also = "repeated-work" },
	{ "hoisted", operands_setup, .fast = hoisted_fast },
	{ "rare-logarithm", operands_setup, .fast = rare_logarithm_fast },
	{ "cooling", operands_setup, .fast = cooling_fast },
};

KERNEL_REGISTER(words, families);
