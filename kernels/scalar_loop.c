#include <string.h>

#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "scalar-loop",
	.group = "compute",
	.headline = "a loop over arrays handles one element at a time",
	.help = "let the compiler vectorise it: build with `-O3 -march=native`, mark the pointers "
		"`restrict`, and keep calls and early exits out of the loop",
	.what = "The same simple operations run on consecutive, independent elements, in scalar "
		"instructions. `-fopt-info-vec-missed` or `-Rpass-missed=loop-vectorize` says why.",
	.why = "A vector instruction handles 4 to 64 elements in the time that a scalar one "
	       "handles one.",
	.leave = "Leave it when the loop runs only a few iterations, or already waits for memory.",
	.before = "void add(float *y, const float *x, int *n)\n{\n\tfor (int i = 0; i < *n; i++)\n"
		  "\t\ty[i] += x[i];\n}\n",
	.after = "void add(float *restrict y, const float *restrict x, int n) /* -O3 */\n{\n"
		 "\tfor (int i = 0; i < n; i++)\n\t\ty[i] += x[i];\n}\n",
};

/* A loop that no optimisation level vectorises, at no cost in instructions. */
PAIR_INLINE size_t scalar_next(size_t i)
{
	__asm__ volatile("");
	return i + 1;
}

PAIR_INLINE size_t row_length(const struct operands *s)
{
	return s->rate < 0.4 ? OPERANDS_BLOCK : s->count;
}

PAIR(operands, axpy)
{
	size_t length = row_length(s);
	float a = (float)s->rate + 1;

	for (size_t row = 0; row < s->count; row += length) {
		const float *x = s->fx + row, *y = s->fy + row;
		float *out = (float *)s->out + row;

		for (size_t i = 0; slow && i < length; i = scalar_next(i))
			out[i] = a * x[i] + y[i];
		for (size_t i = 0; !slow && i < length; i += FLOAT_LANES)
			FLOATS_AT(out + i) = a * FLOATS_AT(x + i) + FLOATS_AT(y + i);
		kernel_filler(row, filler * 4);
	}
}

/* A store of a char may change anything, so the slow side reloads its pointers and bound. */
PAIR(operands, upper_case)
{
	const uint8_t *in = s->text;
	uint8_t *out = s->out;

	for (size_t i = 0; slow && i < s->count; i = scalar_next(i))
		((uint8_t *)s->out)[i] = s->text[i] - 32 * ((uint8_t)(s->text[i] - 'a') < 26);
	for (size_t i = 0, count = s->count; !slow && i < count; i += VECTOR_BYTES)
		BYTES_AT(out + i) =
			BYTES_AT(in + i) - ((vector_u8)(BYTES_AT(in + i) - 'a' < 26) & 32);
	kernel_filler(s->count, filler * 4);
}

PAIR(operands, count_above)
{
	const int32_t *values = (const int32_t *)s->words, limit = (int32_t)(s->rate * 1e9);
	vector_i32 counts = { 0 };
	int count = 0;

	for (size_t i = 0; slow && i < s->count; i = scalar_next(i))
		count += values[i] > limit;
	for (size_t i = 0; !slow && i < s->count; i += 2 * FLOAT_LANES)
		counts -= ((vector_i32)WORDS_AT(values + i) > limit) +
			  ((vector_i32)WORDS_AT(values + i + FLOAT_LANES) > limit);
	KEEP_REAL(counts);
	KERNEL_KEEP(count);
	kernel_filler(count, filler * 4);
}

PAIR(operands, blend)
{
	const uint16_t *top = (const uint16_t *)s->words, *bottom = (const uint16_t *)s->longs;
	uint16_t *out = s->out, alpha = (uint16_t)(s->rate * 255), rest = 255 - alpha;
	size_t length = row_length(s);

	for (size_t row = 0; row < s->count; row += length) {
		for (size_t i = row; slow && i < row + length; i = scalar_next(i))
			out[i] = ((top[i] >> 8) * alpha + (bottom[i] >> 8) * rest) >> 8;
		for (size_t i = row; !slow && i < row + length; i += VECTOR_BYTES / 2)
			SHORTS_AT(out + i) = ((SHORTS_AT(top + i) >> 8) * alpha +
					      (SHORTS_AT(bottom + i) >> 8) * rest) >>
					     8;
		kernel_filler(row, filler * 4);
	}
}

PAIR(operands, integrate)
{
	const double *position = s->dx, *speed = s->dy, dt = 0.01 + s->rate;
	size_t count = s->count;
	double *out = s->out;

	for (size_t i = 0; slow && i < count; i = scalar_next(i))
		out[i] = position[i] + dt * (speed[i] * 0.99 - dt * position[i] * position[i]);
	for (size_t i = 0; !slow && i < count; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(position + i);

		DOUBLES_AT(out + i) = x + dt * (DOUBLES_AT(speed + i) * 0.99 - dt * x * x);
	}
	kernel_filler(count, filler * 8);
}

PAIR(operands, search)
{
	const uint8_t *text = s->text, wanted = '0' + s->divisor % 10;
	size_t at = 0;

	while (slow && at < s->count && text[at] != wanted)
		at = scalar_next(at);
	KERNEL_KEEP(slow ? text + at : memchr(text, wanted, s->count));
	kernel_filler(at, filler * 2);
}

PAIR(operands, mask_bytes)
{
	const uint8_t *in = s->text, *key = (const uint8_t *)s->words;
	size_t count = s->count;
	uint8_t *out = s->out;

	for (size_t i = 0; slow && i < count; i = scalar_next(i))
		out[i] = (in[i] ^ key[i]) + 3;
	for (size_t i = 0; !slow && i < count; i += VECTOR_BYTES)
		BYTES_AT(out + i) = (BYTES_AT(in + i) ^ BYTES_AT(key + i)) + 3;
	kernel_filler(count, filler * 4);
}

PAIR(operands, blur)
{
	const float *in = s->fx, side = 0.1f + (float)s->rate / 4, middle = 1 - 2 * side;
	size_t count = s->count;
	float *out = s->out;

	for (size_t i = 0; slow && i < count; i = scalar_next(i))
		out[i] = (in[i] + in[i + 2]) * side + in[i + 1] * middle;
	for (size_t i = 0; !slow && i < count; i += FLOAT_LANES)
		FLOATS_AT(out + i) = (FLOATS_AT(in + i) + FLOATS_AT(in + i + 2)) * side +
				     FLOATS_AT(in + i + 1) * middle;
	kernel_filler(count, filler * 4);
}

/* Much arithmetic for each element that is loaded. */
PAIR(operands, curve)
{
	const float *xs = s->fx, *ys = s->fy, c = (float)s->rate;
	size_t count = s->count;
	float *out = s->out;

	for (size_t i = 0; slow && i < count; i = scalar_next(i)) {
		float x = xs[i], y = ys[i], u = x * x - y * y + c, v = 2 * x * y - c;

		out[i] = (u * u + v * v) * 0.25f + (u - x) * (v - y);
	}
	for (size_t i = 0; !slow && i < count; i += FLOAT_LANES) {
		vector_float x = FLOATS_AT(xs + i), y = FLOATS_AT(ys + i);
		vector_float u = x * x - y * y + c, v = 2 * x * y - c;

		FLOATS_AT(out + i) = (u * u + v * v) * 0.25f + (u - x) * (v - y);
	}
	kernel_filler(count, filler * 4);
}

/* Unrolled by hand, and still one element to an instruction. */
PAIR(operands, unrolled_sum)
{
	const uint16_t *samples = (const uint16_t *)s->words;
	size_t count = 2 * s->count;
	vector_u32 sums = { 0 };
	uint32_t even = 0, odd = 0;

	for (size_t i = 0; slow && i < count; i += 4) {
		even += samples[i] + samples[i + 2];
		odd += samples[i + 1] + samples[i + 3];
		KERNEL_HIDE(even);
		KERNEL_HIDE(odd);
	}
	for (size_t i = 0; !slow && i < count; i += VECTOR_BYTES / 2)
		sums += (WORDS_AT(samples + i) & 0xffff) + (WORDS_AT(samples + i) >> 16);
	KEEP_REAL(sums);
	kernel_filler(even + odd, filler * 4);
}

/* Where an element goes depends on all those before it. */
ALIKE(operands, compaction)
{
	uint32_t *out = s->out, limit = (uint32_t)(s->rate * 4e9);
	size_t kept = 0;

	for (size_t i = 0; i < s->count; i++) {
		out[kept] = s->words[i];
		kept += s->words[i] < limit;
		kernel_filler(i, filler);
	}
	KERNEL_KEEP(kept);
}

ALIKE(operands, translation)
{
	const uint8_t *in = s->text, *table = (const uint8_t *)s->words;
	uint8_t *out = s->out;

	for (size_t i = 0, count = s->count; i < count; i = scalar_next(i)) {
		out[i] = table[in[i]];
		kernel_filler(i, filler);
	}
}

static const struct kernel_family families[] = {
	{ "axpy", operands_setup, PAIR_OF(axpy) },
	{ "upper-case", operands_setup, PAIR_OF(upper_case) },
	{ "count-above", operands_setup, PAIR_OF(count_above) },
	{ "blend", operands_setup, PAIR_OF(blend) },
	{ "integrate", operands_setup, PAIR_OF(integrate) },
	{ "search", operands_setup, PAIR_OF(search), .also = "linear-search,repeated-work" },
	{ "mask-bytes", operands_setup, PAIR_OF(mask_bytes) },
	{ "blur", operands_setup, PAIR_OF(blur) },
	{ "curve", operands_setup, PAIR_OF(curve) },
	{ "unrolled-sum", operands_setup, PAIR_OF(unrolled_sum) },
	{ "compaction", operands_setup, .fast = compaction_fast },
	{ "translation", operands_setup, .fast = translation_fast },
};

KERNEL_REGISTER(words, families);
