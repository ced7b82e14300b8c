/* Healthy computing of several kinds: the real work between locks, hand-overs and system calls. */
#pragma once

#include "kernels/support/pair.h"
#include "kernels/support/vectors.h"

enum {
	CHORE_WORDS = 1024
};

struct chore {
	unsigned kind;
	size_t steps; /* of a few cycles each */
	const uint32_t *words;
};

/* From `low` steps where the fault's rate is highest to `high` where it is lowest, and more with
 * filler. */
static inline struct chore chore_new(const struct kernel_params *params, size_t low, size_t high)
{
	uint32_t *words = params->allocate(params, (CHORE_WORDS + FLOAT_LANES) * sizeof(*words));
	uint64_t random = params->seed;
	size_t steps = kernel_between(low, high, 1 - params->rate);

	for (size_t i = 0; i < CHORE_WORDS + FLOAT_LANES; i++)
		words[i] = (uint32_t)kernel_random(&random);
	return (struct chore){ random / 7 % 4, steps + steps * params->filler / 8, words };
}

PAIR_INLINE uint64_t chore_mix(uint64_t seed, size_t steps)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < steps; i++) {
		sum += kernel_random(&seed);
		KERNEL_HIDE(sum);
	}
	return sum;
}

PAIR_INLINE uint64_t chore_lookup(const uint32_t *words, uint64_t seed, size_t steps)
{
	for (size_t i = 0; i < steps; i++) {
		uint32_t word = words[i % CHORE_WORDS];

		seed += (words[word & 255] ^ words[word >> 24]) + (words[word >> 8 & 255] >> 3);
		KERNEL_HIDE(seed);
	}
	return seed;
}

PAIR_INLINE uint64_t chore_polynomial(const uint32_t *words, uint64_t seed, size_t steps)
{
	for (size_t i = 0; i < steps; i++) {
		vector_u32 bits = WORDS_AT(words + i * FLOAT_LANES % CHORE_WORDS);
		vector_float x = (vector_float)(bits >> 9 | 0x3f800000), square = x * x;

		KEEP_REAL((x * 0.3f + 0.7f) * square + (x * 1.1f - 0.2f));
		KEEP_REAL((square * 0.4f - x) * (square + 2.5f));
	}
	return seed * 0x9e3779b97f4a7c15ULL >> 7;
}

PAIR_INLINE uint64_t chore_checksum(const uint32_t *words, uint64_t seed, size_t steps)
{
	uint64_t low = seed, high = 0, parity = 0;

	for (size_t i = 0; i < steps; i++) {
		const uint32_t *pair = words + 2 * i % CHORE_WORDS;

		low += pair[0] ^ (pair[1] >> 5);
		high += low;
		parity ^= (pair[1] << 7 | pair[1] >> 25) + i;
		KERNEL_HIDE(parity);
	}
	return high ^ parity;
}

/* Does the chore `times` over. It writes no memory, so threads may share one. */
PAIR_INLINE uint64_t chore_do(const struct chore *chore, uint64_t seed, size_t times)
{
	size_t steps = chore->steps * times;

	switch (chore->kind) {
	case 0:
		return chore_mix(seed, steps);
	case 1:
		return chore_lookup(chore->words, seed, steps);
	case 2:
		return chore_polynomial(chore->words, seed, steps);
	default:
		return chore_checksum(chore->words, seed, steps);
	}
}
