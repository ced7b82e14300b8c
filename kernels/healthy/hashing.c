/* Hashes, ciphers and random numbers: long chains and odd addresses that are the job itself. */
#include <stdlib.h>

#include "kernels/healthy/corpus.h"

static inline uint32_t rotate(uint32_t x, unsigned by)
{
	return x >> by | x << (32 - by);
}

#define ROUND(a, b, c, d, e, f, g, h, i)                                                           \
	do {                                                                                       \
		uint32_t *w = &schedule[(i) % 16], x = schedule[((i) + 1) % 16],                   \
			 y = schedule[((i) + 14) % 16];                                            \
		*w += (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) +                                    \
		      (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10) + schedule[((i) + 9) % 16];        \
		(h) += (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +                            \
		       ((g) ^ ((e) & ((f) ^ (g)))) + corpus->table[i] + *w;                        \
		(d) += (h);                                                                        \
		(h) += (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) +                            \
		       (((a) & (b)) | ((c) & ((a) | (b))));                                        \
	} while (0)
#define EIGHT_ROUNDS(i)                                                                            \
	ROUND(a, b, c, d, e, f, g, h, (i));                                                        \
	ROUND(h, a, b, c, d, e, f, g, (i) + 1);                                                    \
	ROUND(g, h, a, b, c, d, e, f, (i) + 2);                                                    \
	ROUND(f, g, h, a, b, c, d, e, (i) + 3);                                                    \
	ROUND(e, f, g, h, a, b, c, d, (i) + 4);                                                    \
	ROUND(d, e, f, g, h, a, b, c, (i) + 5);                                                    \
	ROUND(c, d, e, f, g, h, a, b, (i) + 6);                                                    \
	ROUND(b, c, d, e, f, g, h, a, (i) + 7)

HEALTHY_KERNEL(unrolled_block_hash)
{
	uint32_t a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, schedule[16];

	for (size_t block = at; block < at + CHUNK; block += 16) {
		for (size_t i = 0; i < 16; i++)
			schedule[i] = __builtin_bswap32(corpus->words[block + i]);
		EIGHT_ROUNDS(0);
		EIGHT_ROUNDS(8);
		EIGHT_ROUNDS(16);
		EIGHT_ROUNDS(24);
		EIGHT_ROUNDS(32);
		EIGHT_ROUNDS(40);
	}
	KERNEL_KEEP(a ^ e);
}

HEALTHY_KERNEL(serial_block_hash)
{
	uint32_t a = 1, b = 2, c = 3, d = 4;

	for (const uint32_t *w = corpus->words + at; w < corpus->words + at + CHUNK; w += 4) {
		a = b + rotate(a + (d ^ (b & (c ^ d))) + w[0] + 0x1b873593, 25);
		d = a + rotate(d + (c ^ (a & (b ^ c))) + w[1] + 0x2c1b3c6d, 20);
		c = d + rotate(c + (a ^ b ^ d) + w[2] + 0x297a2d39, 15);
		b = c + rotate(b + (d ^ (c | ~a)) + w[3] + 0x5bd1e995, 10);
	}
	KERNEL_KEEP(a ^ b);
}

HEALTHY_KERNEL(stream_cipher)
{
	uint32_t x[16], *out = (uint32_t *)corpus->out + at;

	for (size_t block = 0; block < CHUNK; block += 16) {
		memcpy(x, corpus->table + block / 16 % 64, sizeof(x));
		for (size_t round = 0; round < 8; round++)
#pragma GCC unroll 4
			for (size_t k = 0; k < 4; k++) {
				x[k] += x[k + 4];
				x[k + 12] = rotate(x[k + 12] ^ x[k], 16);
				x[k + 8] += x[k + 12];
				x[k + 4] = rotate(x[k + 4] ^ x[k + 8], 20);
			}
		for (size_t i = 0; i < 16; i++)
			out[block + i] = corpus->words[at + block + i] ^ x[i];
	}
}

HEALTHY_KERNEL(sliced_checksum)
{
	const uint32_t *table = corpus->table;
	uint32_t sum = 0;

	for (const uint32_t *w = corpus->words + at; w < corpus->words + at + CHUNK; w += 2) {
		uint32_t x = sum ^ w[0], y = w[1];

		sum = table[x & 255] ^ table[x >> 8 & 255] ^ table[x >> 16 & 255] ^ table[x >> 24] ^
		      table[y & 255] ^ table[y >> 8 & 255] ^ table[y >> 16 & 255] ^ table[y >> 24];
	}
	KERNEL_KEEP(sum);
}

HEALTHY_KERNEL(four_lane_hash)
{
	uint64_t a = 1, b = 2, c = 3, d = 4;

	for (const uint32_t *w = corpus->words + at; w < corpus->words + at + CHUNK; w += 4) {
		a = ((a + w[0]) << 31 | a >> 33) * 0x9e3779b185ebca87;
		b = ((b + w[1]) << 31 | b >> 33) * 0x9e3779b185ebca87;
		c = ((c + w[2]) << 31 | c >> 33) * 0x9e3779b185ebca87;
		d = ((d + w[3]) << 31 | d >> 33) * 0x9e3779b185ebca87;
	}
	KERNEL_KEEP(a ^ b ^ c ^ d);
}

HEALTHY_KERNEL(xorshift_fill)
{
	uint64_t x = corpus->random;

	for (size_t i = at; i < at + CHUNK; i++) {
		x ^= x << 13;
		x ^= x >> 7;
		x ^= x << 17;
		corpus->words[i] = (uint32_t)(corpus->rate & 1 ? x % 1000 : x);
	}
	corpus->random = x;
}

HEALTHY_KERNEL(congruential_fill)
{
	uint64_t x = corpus->random;

	for (size_t i = at; i < at + CHUNK; i++) {
		x = x * 6364136223846793005 + 1442695040888963407;
		if (corpus->rate & 1)
			corpus->results[i] = (double)(x >> 11) * 0x1p-53;
		else
			corpus->out[i] = (unsigned char)('a' + (x >> 33) % 26);
	}
	corpus->random = x;
}

HEALTHY_KERNEL(library_random_fill)
{
	for (size_t i = at; i < at + CHUNK; i++)
		corpus->words[i] = (uint32_t)random() % 1000;
}

HEALTHY_KERNEL(monte_carlo)
{
	uint64_t inside = at, state = corpus->random;

	for (size_t i = 0; i < CHUNK; i++) {
		double x = kernel_uniform(&state), y = kernel_uniform(&state);

		inside += x * x + y * y < 1;
	}
	corpus->random = state;
	KERNEL_KEEP(inside);
}

HEALTHY_KERNEL(register_mixing)
{
	uint64_t x = corpus->random;

	for (size_t i = at; i < at + CHUNK; i++) {
		x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9 + i;
		KERNEL_HIDE(x);
	}
	corpus->random = x;
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(unrolled_block_hash, NULL),
	HEALTHY_FAMILY(serial_block_hash, NULL),
	HEALTHY_FAMILY(stream_cipher, NULL),
	HEALTHY_FAMILY(sliced_checksum, NULL),
	HEALTHY_FAMILY(four_lane_hash, NULL),
	HEALTHY_FAMILY(xorshift_fill, NULL),
	HEALTHY_FAMILY(congruential_fill, NULL),
	HEALTHY_FAMILY(library_random_fill, "atomic-churn"),
	HEALTHY_FAMILY(monte_carlo, NULL),
	HEALTHY_FAMILY(register_mixing, NULL),
};
HEALTHY_REGISTER(families);
