#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "denormals",
	.group = "compute",
	.headline = "arithmetic runs on numbers too small for the normal floating-point format",
	.help = "flush tiny values to zero (set FTZ and DAZ, or link with `-ffast-math`), or rescale "
		"the data",
	.what = "Values below about 1e-38 (float) or 2e-308 (double) are stored in a special form. "
		"Decaying filters, diffusion and long products of probabilities drift into it.",
	.why = "Many CPUs handle such an operand or result in microcode, at over 100 cycles an "
	       "operation in place of 4. Others handle it at almost full speed.",
	.leave = "Leave it when the algorithm relies on gradual underflow.",
	.before = "level = level * 0.99f + input;\n",
	.after = "level = level * 0.99f + input;\nif (fabsf(level) < 1e-30f)\n\tlevel = 0;\n",
};

enum {
	MOST = 4096,
	ROOM = MOST + 64,
};

/* Both sides run the same code: [1] holds denormal values where [0] holds normal ones. */
struct signals {
	float floats[2][ROOM];
	double doubles[2][ROOM];
	float weights[ROOM], gap[192], float_out[ROOM];
	double double_out[ROOM];
	size_t count;
	unsigned filler;
};

static void *setup(const struct kernel_params *params)
{
	struct signals *s = params->allocate(params, sizeof(*s));
	uint64_t random = params->seed;

	s->count = 256 * kernel_between(8, MOST / 256, params->size);
	s->filler = params->filler;
	for (size_t i = 0; i < ROOM; i++) {
		double value = 0.5 + kernel_uniform(&random);
		bool tiny = kernel_uniform(&random) < 0.2 + params->rate;

		s->weights[i] = (float)(0.1 + 0.8 * kernel_uniform(&random));
		s->floats[0][i] = (float)value;
		s->floats[1][i] = (float)(value * (tiny ? 1e-40 : 1e-37));
		s->doubles[0][i] = value;
		s->doubles[1][i] = value * (tiny ? 1e-311 : 1e-307);
	}
	return s;
}

PAIR(signals, fade)
{
	for (size_t i = 0; i < s->count; i += FLOAT_LANES) {
		FLOATS_AT(s->float_out + i) = FLOATS_AT(s->floats[slow] + i) * 0.97f * 0.6f;
		kernel_filler(i, filler);
	}
}

PAIR(signals, heat)
{
	const double *u = s->doubles[slow];

	for (size_t i = 0; i < s->count; i += DOUBLE_LANES) {
		DOUBLES_AT(s->double_out + i) = 0.2 * DOUBLES_AT(u + i) +
						0.6 * DOUBLES_AT(u + i + 1) +
						0.2 * DOUBLES_AT(u + i + 2);
		kernel_filler(i, filler);
	}
}

/* Four resonators ring on after their input has gone quiet. */
PAIR(signals, reverb)
{
	const float *in = s->floats[slow];
	float a = 0, b = 0, c = 0, d = 0;

	for (size_t i = 0; i < s->count; i += 4) {
		a = a * 0.51f + in[i] * 0.3f + in[i + 1] * 0.1f;
		b = b * 0.62f - in[i + 1] * 0.2f + in[i + 2] * 0.4f;
		c = in[i + 2] * 0.25f - c * 0.43f;
		d = (d + in[i + 3]) * 0.34f;
		s->float_out[i / 4] = (a + b) * 0.5f + (c - d) * 0.7f;
		kernel_filler(i, filler);
	}
}

PAIR(signals, likelihoods)
{
	const double *before = s->doubles[slow];

	for (size_t state = 0; state < s->count; state += 2) {
		double stay = before[state] * s->weights[state];
		double move = before[state + 1] * (1 - s->weights[state]);

		s->double_out[state / 2] = (stay + move) * s->doubles[0][state];
		kernel_filler(state, filler);
	}
}

/* The inputs are normal, and only their products underflow. */
PAIR(signals, underflow)
{
	float scale = slow ? 1e-20f : 1e-3f;

	for (size_t i = 0; i < s->count; i += FLOAT_LANES) {
		vector_float error = FLOATS_AT(s->floats[0] + i) * scale;

		FLOATS_AT(s->float_out + i) = error * error * FLOATS_AT(s->weights + i);
		kernel_filler(i, filler);
	}
}

ALIKE(signals, small_but_normal)
{
	for (size_t i = 0; i < s->count; i += FLOAT_LANES) {
		vector_float quiet = FLOATS_AT(s->floats[0] + i) * 1e-30f;

		FLOATS_AT(s->float_out + i) = quiet * FLOATS_AT(s->weights + i) + quiet * 0;
		kernel_filler(i, filler);
	}
}

/* Denormal values that are only masked and moved. */
ALIKE(signals, only_moved)
{
	for (size_t i = 0; i < s->count; i += FLOAT_LANES) {
		vector_u32 bits = (vector_u32)FLOATS_AT(s->floats[1] + i);

		bits &= (vector_u32)((bits & 0x7f800000) != 0);
		FLOATS_AT(s->float_out + i) = (vector_float)bits;
		kernel_filler(i, filler);
	}
}

static const struct kernel_family families[] = {
	{ "fade", setup, PAIR_OF(fade) },
	{ "heat", setup, PAIR_OF(heat) },
	{ "reverb", setup, PAIR_OF(reverb), .also = "dependency-chain" },
	{ "likelihoods", setup, PAIR_OF(likelihoods), .also = "scalar-loop" },
	{ "underflow", setup, PAIR_OF(underflow) },
	{ "small-but-normal", setup, .fast = small_but_normal_fast },
	{ "only-moved", setup, .fast = only_moved_fast },
};

KERNEL_REGISTER(words, families);
