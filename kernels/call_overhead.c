#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "call-overhead",
	.group = "control",
	.headline = "a hot loop calls a function that does less work than the call costs",
	.help = "let the compiler inline it (`static inline` in a header, or -flto), or pass it a whole batch",
	.what = "A tiny function, such as an accessor or a one-line operation, is called once for each element.",
	.why = "Each call moves arguments, saves registers and jumps twice. It also hides the work from the optimiser, which can then neither hoist nor vectorise it.",
	.leave =
		"Leave it if the call crosses a library's stable interface and no batch form exists, or if inlining would bloat many callers.",
	.before = "/* vector.c */ int get(const struct vector *v, size_t i) { return v->at[i]; }",
	.after =
		"/* vector.h */ static inline int get(const struct vector *v, size_t i) { return v->at[i]; }",
};

enum {
	STEP = 1024
};

struct vector {
	const uint32_t *at;
	size_t n;
};

struct point {
	double x, y, z;
};

struct writer {
	uint8_t *at, *end;
};

static void *arrays(const struct kernel_params *p)
{
	struct data *d = data_new(p, data_size(p, STEP, 16 * STEP), STEP);

	d->in = data_noise(p, d, d->count * sizeof(uint32_t));
	d->table = data_doubles(p, d, 3 * d->count);
	d->out = data_output(p, STEP * sizeof(struct point));
	d->width = (size_t)64 << (int)(p->rate * 4);
	return d;
}

/* Defines name_called, the same function out of line. */
#define OUT_OF_LINE(type, name, parameters, ...)                                                   \
	KERNEL_FUNCTION type name##_called parameters                                              \
	{                                                                                          \
		return name(__VA_ARGS__);                                                          \
	}
#define CALL(name, ...) (d.fixed ? name(__VA_ARGS__) : name##_called(__VA_ARGS__))

DATA_INLINE uint32_t vector_get(const struct vector *vector, size_t i)
{
	return vector->at[i];
}
OUT_OF_LINE(uint32_t, vector_get, (const struct vector *vector, size_t i), vector, i)

DATA_INLINE size_t vector_size(const struct vector *vector)
{
	return vector->n;
}
OUT_OF_LINE(size_t, vector_size, (const struct vector *vector), vector)

DATA_KERNEL(sum_through_accessors)
{
	const struct vector vector = { d.in, d.end };
	uint32_t sum = 0;

	for (size_t i = d.at; i < CALL(vector_size, &vector); i++) {
		sum += CALL(vector_get, &vector, i);
		kernel_filler(i, d.filler);
	}
	return sum;
}

DATA_INLINE double blend(double from, double to, double share)
{
	return from + (to - from) * share;
}
OUT_OF_LINE(double, blend, (double from, double to, double share), from, to, share)

DATA_KERNEL(move_points)
{
	const struct point *restrict points = d.table;
	struct point *restrict out = d.out;

	for (size_t i = d.at; i < d.end; i++, out++) {
		out->x = CALL(blend, points[i].x, 4, 0.25);
		out->y = CALL(blend, points[i].y, 5, 0.25);
		out->z = CALL(blend, points[i].z, 6, 0.25);
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_INLINE bool put_byte(struct writer *writer, uint8_t byte)
{
	if (writer->at == writer->end)
		return false;
	*writer->at++ = byte;
	return true;
}
OUT_OF_LINE(bool, put_byte, (struct writer * writer, uint8_t byte), writer, byte)

DATA_KERNEL(write_bytes)
{
	struct writer writer = { d.out, (uint8_t *)d.out + d.step };
	const uint8_t *text = d.in;

	for (size_t i = d.at; i < d.end && CALL(put_byte, &writer, text[i] ^ 0x20); i++)
		kernel_filler(i, d.filler);
	return 0;
}

DATA_INLINE int smaller(int a, int b)
{
	return a < b ? a : b;
}
OUT_OF_LINE(int, smaller, (int a, int b), a, b)

DATA_INLINE int brighten(int value)
{
	return smaller(value + 40, 255);
}

KERNEL_FUNCTION int brighten_called(int value)
{
	return smaller_called(value + 40, 255) & 255;
}

DATA_KERNEL(brighten_pixels)
{
	const uint8_t *restrict pixels = d.in;
	uint8_t *restrict out = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		*out++ = CALL(brighten, pixels[i]);
		kernel_filler(i, d.filler);
	}
	return 0;
}

/* The field's size is known only at run time, so each copy is a call into libc. */
DATA_KERNEL(unpack_fields)
{
	const uint8_t *packet = d.in;
	uint16_t *out = d.out;
	size_t size = sizeof(*out);

	if (!d.fixed)
		KERNEL_HIDE(size);
	for (size_t i = d.at; i < d.end; i++) {
		memcpy(out++, packet + 4 * i, size);
		kernel_filler(i, d.filler);
	}
	return 0;
}

KERNEL_FUNCTION uint32_t sum_halves(const uint32_t *values, size_t n)
{
	return n == 1 ? *values : sum_halves(values, n / 2) + sum_halves(values + n / 2, n - n / 2);
}

DATA_KERNEL(sum_recursively)
{
	const uint32_t *values = d.in;
	uint32_t sum = 0;

	if (!d.fixed)
		return sum_halves(values + d.at, d.step);
	for (size_t i = d.at; i < d.end; i++)
		sum += values[i];
	return sum;
}

DATA_INLINE int is_even(uint32_t value)
{
	return !(value & 1);
}
OUT_OF_LINE(int, is_even, (uint32_t value), value)

DATA_KERNEL(count_with_callback)
{
	int (*matches)(uint32_t) = is_even_called;
	const uint32_t *values = d.in;
	uint32_t count = 0;

	KERNEL_HIDE(matches);
	for (size_t i = d.at; i < d.end; i++) {
		count += d.fixed ? is_even(values[i]) : matches(values[i]);
		kernel_filler(i, d.filler);
	}
	return count;
}

KERNEL_FUNCTION uint32_t digest(const uint32_t *words_in, size_t n)
{
	uint32_t sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += data_hash(words_in[i]);
	return sum;
}

DATA_KERNEL(digest_rows)
{
	uint64_t sum = 0;

	for (size_t row = d.at; row < d.end; row += d.width)
		sum ^= digest((const uint32_t *)d.in + row, d.width);
	return sum;
}

KERNEL_FUNCTION uint64_t derive_key(uint64_t seed)
{
	uint64_t key = 0;

#pragma GCC unroll 12
	for (int round = 0; round < 12; round++)
		key += kernel_random(&seed);
	return key;
}

DATA_KERNEL(derive_keys)
{
	uint64_t *out = d.out;

	for (size_t i = d.at; i < d.end; i++)
		*out++ = derive_key(i);
	return 0;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("accessors", arrays, sum_through_accessors), .also = "scalar-loop" },
	{ DATA_FAMILY("point-arithmetic", arrays, move_points), .also = "scalar-loop" },
	{ DATA_FAMILY("byte-writer", arrays, write_bytes), .also = "stream-overhead,scalar-loop" },
	{ DATA_FAMILY("nested-helpers", arrays, brighten_pixels), .also = "scalar-loop" },
	{ DATA_FAMILY("tiny-memcpy", arrays, unpack_fields), .also = "scalar-loop" },
	{ DATA_FAMILY("recursion", arrays, sum_recursively), .also = "scalar-loop" },
	{ DATA_FAMILY("callback", arrays, count_with_callback), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("call-per-row", arrays, digest_rows), .also = "scalar-loop" },
	{ DATA_LOOKALIKE("long-callee", arrays, derive_keys) },
};

KERNEL_REGISTER(words, families);
