#include <math.h>
#include <time.h>

#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "slow-instruction",
	.group = "compute",
	.headline = "a hot loop uses a costly operation where a cheap one would do",
	.help = "use `double` for `long double`, multiply for small powers, and hoist or tabulate "
		"`pow`, `exp`, `sin`, `fmod` and clock reads",
	.what = "The time goes to x87 arithmetic, general maths functions or microcoded "
		"instructions, called for each element.",
	.why = "Each takes 20 to several hundred cycles and keeps the loop from being vectorised. "
	       "The special case that the program needs often takes one or two.",
	.leave = "Leave it when the full range and precision are needed.",
	.before = "for (i = 0; i < n; i++)\n\tenergy[i] = pow(v[i], 3.0);\n",
	.after = "for (i = 0; i < n; i++)\n\tenergy[i] = v[i] * v[i] * v[i];\n",
};

PAIR(operands, extended)
{
	const double *x = s->dx, *y = s->dy;
	long double *wide = s->out, gain = 1 + s->rate;
	double *out = s->out;
	size_t count = s->count;

	for (size_t i = 0; slow && i < count; i++) {
		wide[i] = (x[i] * gain + y[i]) * x[i] - gain * y[i];
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < count; i += DOUBLE_LANES) {
		vector_double a = DOUBLES_AT(x + i), b = DOUBLES_AT(y + i);

		DOUBLES_AT(out + i) = (a * (double)gain + b) * a - (double)gain * b;
		kernel_filler(i, filler * DOUBLE_LANES);
	}
}

PAIR(operands, extended_maths)
{
	double *out = s->out;

	for (size_t i = 0; slow && i < s->count / 4; i++) {
		long double x = s->dx[i];

		out[i] = (double)(s->rate < 0.3 ? logl(x) : s->rate < 0.7 ? expl(x) : atanl(x));
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count / 4; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(s->dx + i) - 1;

		DOUBLES_AT(out + i) = x * (1 + x * (-0.5 + x * (0.333 + x * (-0.25 + x * 0.2))));
		kernel_filler(i, filler * DOUBLE_LANES);
	}
}

PAIR(operands, powers)
{
	double *out = s->out, exponent = s->rate < 0.5 ? 3 : 4;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = 0.5 * pow(s->dx[i], exponent) + s->dy[i];
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(s->dx + i),
			      last = x * (x * (exponent - 3) + (4 - exponent));

		DOUBLES_AT(out + i) = 0.5 * x * x * last + DOUBLES_AT(s->dy + i);
		kernel_filler(i, filler * DOUBLE_LANES);
	}
}

PAIR(operands, wrap_angle)
{
	const double turn = 2 * M_PI, reach = 20 + s->rate * 5000, round = 0x1.8p52;
	double *out = s->out;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = fmod(s->dx[i] * reach, turn);
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		vector_double angle = DOUBLES_AT(s->dx + i) * reach;

		DOUBLES_AT(out + i) = angle - (angle * (1 / turn) - 0.5 + round - round) * turn;
		kernel_filler(i, filler * DOUBLE_LANES);
	}
}

/* The same twiddle factors every time, against tables of them. */
PAIR(operands, rotation)
{
	double *out = s->out, step = (0.5 + s->rate * 20) / (double)s->count;

	for (size_t i = 0; slow && i < s->count; i++) {
		out[i] = s->dx[i] * cos(step * (double)i) - s->dy[i] * sin(step * (double)i);
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count; i += DOUBLE_LANES) {
		DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i % 256) -
				      DOUBLES_AT(s->dy + i) * DOUBLES_AT(s->dx + i % 256);
		kernel_filler(i, filler * DOUBLE_LANES);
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
		kernel_filler(i, filler);
	}
}

/* Reading the clock is a microcoded instruction, not a system call. */
PAIR(operands, timestamps)
{
	uint64_t *out = s->out, random = s->divisor;
	struct timespec now = { 0 };

	for (size_t i = 0; i < s->count; i++) {
		if (slow || !i)
			clock_gettime(CLOCK_MONOTONIC, &now);
		out[i] = kernel_random(&random) + now.tv_nsec;
		kernel_filler(i, filler);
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

static const struct kernel_family families[] = {
	{ "extended", operands_setup, PAIR_OF(extended) },
	{ "extended-maths", operands_setup, PAIR_OF(extended_maths) },
	{ "powers", operands_setup, PAIR_OF(powers) },
	{ "wrap-angle", operands_setup, PAIR_OF(wrap_angle) },
	{ "rotation", operands_setup, PAIR_OF(rotation) },
	{ "tone-curve", operands_setup, PAIR_OF(tone_curve) },
	{ "timestamps", operands_setup, PAIR_OF(timestamps) },
	{ "hoisted", operands_setup, .fast = hoisted_fast },
	{ "rare-logarithm", operands_setup, .fast = rare_logarithm_fast },
};

KERNEL_REGISTER(words, families);
