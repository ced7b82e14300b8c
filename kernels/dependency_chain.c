#include "kernels/support/operands.h"
#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

static const struct pathology words = {
	.name = "dependency-chain",
	.group = "compute",
	.headline = "each step of a loop waits for the result of the one before",
	.help = "keep several independent accumulators and combine them after the loop",
	.what = "A loop feeds one variable through a slow operation on every iteration: a "
		"floating-point sum, a polynomial by Horner's rule, a multiplicative hash.",
	.why = "A core can start several operations a cycle, but each takes 2 to 5 cycles to "
	       "finish. One chain leaves most of the core idle. The compiler may not split a "
	       "floating-point chain, because that changes the rounding.",
	.leave = "Leave it when the result must match bit for bit, as with a published hash, or "
		 "when each step truly needs the last.",
	.before = "for (i = 0; i < n; i++)\n\tsum += a[i] * b[i];\n",
	.after = "for (i = 0; i + 4 <= n; i += 4)\n\tfor (k = 0; k < 4; k++)\n"
		 "\t\tpart[k] += a[i + k] * b[i + k];\n"
		 "/* then add the four parts and the last n % 4 products */\n",
};

/* Chains are as long as the data at the highest rate, and one block at the lowest. */
PAIR_INLINE size_t chain_length(const struct operands *s)
{
	return s->rate > 0.3 ? s->count : OPERANDS_BLOCK;
}

PAIR(operands, dot)
{
	const double *x = s->dx, *y = s->dy;
	vector_double a = { 0 }, b = { 0 }, c = { 0 }, d = { 0 };
	double sum = 0;

	for (size_t i = 0; slow && i < s->count; i++) {
		sum += x[i] * y[i];
		kernel_filler(i, filler / 4);
	}
	for (size_t i = 0; !slow && i < s->count; i += 4 * DOUBLE_LANES) {
		a += DOUBLES_AT(x + i) * DOUBLES_AT(y + i);
		b += DOUBLES_AT(x + i + DOUBLE_LANES) * DOUBLES_AT(y + i + DOUBLE_LANES);
		c += DOUBLES_AT(x + i + 2 * DOUBLE_LANES) * DOUBLES_AT(y + i + 2 * DOUBLE_LANES);
		d += DOUBLES_AT(x + i + 3 * DOUBLE_LANES) * DOUBLES_AT(y + i + 3 * DOUBLE_LANES);
		kernel_filler(i, filler / 4 * 4 * DOUBLE_LANES);
	}
	KEEP_REAL(a + b + c + d + sum);
}

PAIR(operands, row_sums)
{
	size_t length = chain_length(s);
	float *sums = s->out;

	for (const float *row = s->fx; row < s->fx + s->count; row += length) {
		vector_float a = { 0 }, b = { 0 }, c = { 0 }, d = { 0 };
		float sum = 0;

		for (size_t i = 0; slow && i < length; i++)
			sum += row[i];
		for (const float *at = row; !slow && at < row + length; at += 4 * FLOAT_LANES) {
			a += FLOATS_AT(at);
			b += FLOATS_AT(at + FLOAT_LANES);
			c += FLOATS_AT(at + 2 * FLOAT_LANES);
			d += FLOATS_AT(at + 3 * FLOAT_LANES);
		}
		a += b + c + d;
		for (size_t lane = 0; !slow && lane < FLOAT_LANES; lane++)
			sum += a[lane];
		*sums++ = sum;
		kernel_filler(length, filler * 8);
	}
}

PAIR(operands, horner)
{
	const double *c = s->dx;
	double x = 0.3 + s->rate / 2, x4 = x * x * x * x, p = 0, q = 0, r = 0, t = 0;

	for (size_t i = 0; slow && i < s->count; i++) {
		p = p * x + c[i];
		kernel_filler(i, filler / 2);
	}
	for (size_t i = 0; !slow && i < s->count; i += 8) {
		p = p * (x4 * x4) + (c[i] * x4 + c[i + 4]);
		q = q * (x4 * x4) + (c[i + 1] * x4 + c[i + 5]);
		r = r * (x4 * x4) + (c[i + 2] * x4 + c[i + 6]);
		t = t * (x4 * x4) + (c[i + 3] * x4 + c[i + 7]);
		kernel_filler(i, filler / 2 * 8);
	}
	KEEP_REAL(slow ? p : ((p * x + q) * x + r) * x + t);
}

PAIR(operands, byte_hash)
{
	const uint64_t prime = 0x100000001b3;
	size_t length = chain_length(s);

	for (const uint8_t *key = s->text; key < s->text + s->count; key += length) {
		uint64_t a = 0xcbf29ce484222325, b = 1, c = 2, d = 3;

		for (size_t i = 0; slow && i < length; i++)
			a = (a ^ key[i]) * prime;
		for (size_t i = 0; !slow && i < length; i += 4) {
			a = (a ^ key[i]) * prime;
			b = (b ^ key[i + 1]) * prime;
			c = (c ^ key[i + 2]) * prime;
			d = (d ^ key[i + 3]) * prime;
			KERNEL_HIDE(a);
		}
		KERNEL_KEEP(a ^ b * 3 ^ c * 5 ^ d * 9);
		kernel_filler(a, filler * 16);
	}
}

PAIR_INLINE uint64_t absorb(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0xff51afd7ed558ccd;
	return hash ^ hash >> 29;
}

PAIR(operands, word_digest)
{
	const uint64_t *at = s->longs, *end = at + s->count;
	uint64_t a = 1, b = 2, c = 3, d = 4;

	while (at < end) {
		a = absorb(a, *at++);
		if (!slow) {
			b = absorb(b, *at++);
			c = absorb(c, *at++);
			d = absorb(d, *at++);
			KERNEL_HIDE(b);
		}
		kernel_filler(a, filler / 2 * (slow ? 1 : 4));
	}
	KERNEL_KEEP(a + b + c + d);
}

PAIR_INLINE uint64_t xorshift(uint64_t state)
{
	state ^= state << 13;
	state ^= state >> 7;
	return state ^ state << 17;
}

/* A chain of operations that take one cycle each. */
PAIR(operands, generator)
{
	uint64_t *out = s->out, a = s->longs[0], b = s->longs[1], c = s->longs[2];

	for (size_t i = 0, count = s->count; i < count; i += 3) {
		out[i] = a = xorshift(a);
		if (slow) {
			out[i + 1] = a = xorshift(a);
			out[i + 2] = a = xorshift(a);
		} else {
			out[i + 1] = b = xorshift(b);
			out[i + 2] = c = xorshift(c);
			KERNEL_HIDE(b);
		}
	}
	kernel_filler(a, filler * 16);
}

PAIR_INLINE uint32_t crc_step(const uint32_t *table, uint32_t crc, uint8_t byte)
{
	return table[(crc ^ byte) & 255] ^ crc >> 8;
}

/* A chain through a table in the first-level cache, against four parts of the text in step. */
PAIR(operands, table_checksum)
{
	const uint8_t *text = s->text;
	size_t quarter = s->count / 4;
	uint32_t a = 1, b = 2, c = 3, d = 4;

	for (size_t i = 0; slow && i < 4 * quarter; i++)
		a = crc_step(s->words, a, text[i]);
	for (size_t i = 0; !slow && i < quarter; i++) {
		a = crc_step(s->words, a, text[i]);
		b = crc_step(s->words, b, text[i + quarter]);
		c = crc_step(s->words, c, text[i + 2 * quarter]);
		d = crc_step(s->words, d, text[i + 3 * quarter]);
		KERNEL_HIDE(b);
	}
	KERNEL_KEEP(a ^ b ^ c ^ d);
	kernel_filler(a, filler * 16);
}

/* Smooths each of 2 * FLOAT_LANES channels: one after another, or all in step. */
PAIR(operands, smoothing)
{
	const float *in = s->fx, keep = 0.5f + (float)s->rate * 0.4f;
	float *out = s->out, level = 1;
	vector_float left = FLOATS_AT(in), right = left;
	size_t count = s->count;

	for (size_t i = 0; slow && i < count; i++) {
		level = level * keep + in[i] * (1 - keep);
		out[i] = level;
	}
	for (size_t i = 0; !slow && i < count; i += 4 * FLOAT_LANES) {
		vector_float a = FLOATS_AT(in + i) * (1 - keep) + left * keep;
		vector_float b = FLOATS_AT(in + i + FLOAT_LANES) * (1 - keep) + right * keep;
		vector_float c = FLOATS_AT(in + i + 2 * FLOAT_LANES) * (1 - keep);
		vector_float d = FLOATS_AT(in + i + 3 * FLOAT_LANES) * (1 - keep);

		FLOATS_AT(out + i) = a;
		FLOATS_AT(out + i + FLOAT_LANES) = b;
		FLOATS_AT(out + i + 2 * FLOAT_LANES) = left = c + a * keep;
		FLOATS_AT(out + i + 3 * FLOAT_LANES) = right = d + b * keep;
	}
	kernel_filler(count, filler * 32);
}

/* Each key is a chain, but the core overlaps many keys. */
ALIKE(operands, short_keys)
{
	uint64_t *hashes = s->out;

	for (size_t i = 0; i + 2 <= s->count; i += 2) {
		hashes[i / 2] = absorb(absorb(absorb(17, s->longs[i]), s->longs[i + 1]), 16);
		kernel_filler(i, filler);
	}
}

ALIKE(operands, short_horner)
{
	const double *in = s->dx;
	double *out = s->out;

	for (size_t i = 0, count = s->count; i < count; i += DOUBLE_LANES) {
		vector_double x = DOUBLES_AT(in + i);

		DOUBLES_AT(out + i) = (((x * 0.008 + 0.04) * x + 0.17) * x + 0.5) * x + 1;
		kernel_filler(i, filler);
	}
}

/* One accumulator, behind so much other work that nothing waits for it. */
ALIKE(operands, hidden_sum)
{
	uint32_t *out = s->out;
	uint64_t random = s->divisor;
	double sum = 0;

	for (size_t i = 0; i < s->count; i++) {
		sum += s->dx[i];
		out[i] = s->words[kernel_random(&random) & 255] + s->text[i];
		kernel_filler(i, filler + 1);
	}
	KEEP_REAL(sum);
}

static const struct kernel_family families[] = {
	{ "dot-product", operands_setup, PAIR_OF(dot) },
	{ "row-sums", operands_setup, PAIR_OF(row_sums) },
	{ "horner", operands_setup, PAIR_OF(horner) },
	{ "byte-hash", operands_setup, PAIR_OF(byte_hash) },
	{ "word-digest", operands_setup, PAIR_OF(word_digest) },
	{ "generator", operands_setup, PAIR_OF(generator) },
	{ "table-checksum", operands_setup, PAIR_OF(table_checksum), .also = "pointer-chase" },
	{ "smoothing", operands_setup, PAIR_OF(smoothing) },
	{ "short-keys", operands_setup, .fast = short_keys_fast },
	{ "short-horner", operands_setup, .fast = short_horner_fast },
	{ "hidden-sum", operands_setup, .fast = hidden_sum_fast },
};

KERNEL_REGISTER(words, families);
