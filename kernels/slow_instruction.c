#include <fenv.h>
#include <math.h>
#include <sys/time.h>
#include <time.h>

#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "slow-instruction",
	.group = "compute",
	.headline = "a hot loop uses a costly operation where a cheap one would do",
	.help = "use `double` for `long double`, and read the clock or touch the floating-point "
		"flags and modes once for a batch",
	.what = "The time goes to x87 arithmetic or to microcoded instructions, such as those that "
		"read the clock or the floating-point state, run for each element.",
	.why = "Each takes up to several hundred cycles and keeps the loop from being vectorised. "
	       "What the program needs often takes one or two.",
	.leave = "Leave it when the extra precision, or the exact time of each item, is needed.",
	.before = "for (i = 0; i < n && now() < deadline; i++)\n\tstep(i);\n",
	.after = "for (i = 0; i < n && (i % 1024 || now() < deadline); i++)\n\tstep(i);\n",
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

/* Both ends of each step are timed, against both ends of them all. */
PAIR(operands, stopwatch)
{
	struct timeval start = { 0 }, end = { 0 };
	uint64_t spent = 0, sum = 0;

	for (size_t i = 0; i < s->count; i++) {
		if (slow || !i)
			gettimeofday(&start, NULL);
		sum += s->words[s->text[i]] ^ s->longs[i] >> 7;
		kernel_filler(sum, filler);
		if (slow || i + 1 == s->count) {
			gettimeofday(&end, NULL);
			spent += end.tv_usec - start.tv_usec;
		}
	}
	KERNEL_KEEP(spent + sum);
}

PAIR_INLINE uint64_t cycle_count(void)
{
#ifdef __x86_64__
	return __builtin_ia32_rdtsc();
#else
	uint64_t count;

	__asm__ volatile("isb; mrs %0, cntvct_el0" : "=r"(count));
	return count;
#endif
}

PAIR(operands, trace_points)
{
	uint64_t *trace = s->out, now = cycle_count();

	for (size_t i = 0; i < s->count; i++) {
		trace[i] = (slow ? cycle_count() : now) << 8 | s->text[s->words[i] & 255];
		kernel_filler(i, filler / 2);
	}
}

/* The flags are sticky, so one look after the loop would do. */
PAIR(operands, status_flags)
{
	double *out = s->out;
	int raised = 0;

	for (size_t i = 0; slow && i < s->count / 4; i++) {
		feclearexcept(FE_ALL_EXCEPT);
		out[i] = s->dx[i] * s->dy[i] + 1;
		raised |= fetestexcept(FE_INVALID);
		kernel_filler(i, filler);
	}
	for (size_t i = 0; !slow && i < s->count / 4; i += DOUBLE_LANES) {
		DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i) + 1;
		kernel_filler(i, filler * DOUBLE_LANES);
	}
	KERNEL_KEEP(raised);
}

/* Upper bounds by rounding upwards, against widening each result a little. */
PAIR(operands, rounding_modes)
{
	double *out = s->out;

	for (size_t i = 0; slow && i < s->count / 4; i++) {
		fesetround(FE_UPWARD);
		out[i] = s->dx[i] * s->dy[i];
		fesetround(FE_TONEAREST);
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count / 4; i += DOUBLE_LANES) {
		DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i) * (1 + 0x1p-51);
		kernel_filler(i, filler / 2 * DOUBLE_LANES);
	}
}

ALIKE(operands, rare_clock)
{
	uint64_t random = s->divisor, sum = 0;
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	for (size_t i = 0; i < s->count; i++) {
		sum += s->words[kernel_random(&random) & 255];
		kernel_filler(i, filler);
	}
	KERNEL_KEEP(sum + now.tv_nsec);
}

/* Only the totals of whole blocks are kept in extended precision. */
ALIKE(operands, wide_total)
{
	long double total = 0;
	double *out = s->out;

	for (size_t block = 0; block < s->count; block += OPERANDS_BLOCK) {
		for (size_t i = block; i < block + OPERANDS_BLOCK; i += DOUBLE_LANES)
			DOUBLES_AT(out + i) = DOUBLES_AT(s->dx + i) * DOUBLES_AT(s->dy + i) - 1;
		total += out[block];
		kernel_filler(block, filler);
	}
	KEEP_REAL((double)total);
}

static const struct kernel_family families[] = {
	{ "extended", operands_setup, PAIR_OF(extended) },
	{ "extended-maths", operands_setup, PAIR_OF(extended_maths), .also = "math-library" },
	{ "timestamps", operands_setup, PAIR_OF(timestamps) },
	{ "stopwatch", operands_setup, PAIR_OF(stopwatch) },
	{ "trace-points", operands_setup, PAIR_OF(trace_points) },
	{ "status-flags", operands_setup, PAIR_OF(status_flags) },
	{ "rounding-modes", operands_setup, PAIR_OF(rounding_modes) },
	{ "rare-clock", operands_setup, .fast = rare_clock_fast },
	{ "wide-total", operands_setup, .fast = wide_total_fast },
};

KERNEL_REGISTER(words, families);
