/* What the C and C++ example programs share: their argument, made-up input and error exits. */
#pragma once

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Compiles a function as if it stood in a source file of its own. */
#ifdef __clang__
#define SEPARATE __attribute__((noinline))
#else
#define SEPARATE __attribute__((noipa))
#endif

static inline void require(int succeeded, const char *what)
{
	if (!succeeded) {
		fprintf(stderr, "failed: %s\n", what);
		exit(1);
	}
}

/* The amount of work: the first argument, or `usual` without one. */
static inline long size_argument(int argc, char **argv, long usual)
{
	char *end;

	if (argc < 2)
		return usual;
	long size = strtol(argv[1], &end, 10);
	require(size > 0 && !*end, "the size must be a positive whole number");
	return size;
}

/* Repeatable random bits; `state` is any seed. */
static inline uint32_t random_next(uint64_t *state)
{
	*state = *state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(*state >> 32);
}

static inline uint32_t random_below(uint64_t *state, uint32_t limit)
{
	return (uint32_t)((uint64_t)random_next(state) * limit >> 32);
}

/* Fills `order` with 0 to count - 1, shuffled. */
static inline void random_order(uint32_t *order, uint32_t count, uint64_t seed)
{
	for (uint32_t i = 0; i < count; i++) {
		uint32_t other = random_below(&seed, i + 1);

		order[i] = i;
		order[i] = order[other];
		order[other] = i;
	}
}

/* Lower-case words of about six letters with single spaces or newlines between them. */
static inline void random_text(char *text, size_t length, uint64_t seed)
{
	for (size_t i = 0; i < length; i++) {
		uint32_t pick = random_below(&seed, 32);

		text[i] = (char)('a' + pick % 26);
		if (pick >= 26 && i > 0 && text[i - 1] >= 'a')
			text[i] = pick == 31 ? '\n' : ' ';
	}
}

/* Stands for a program's useful work: `steps` rounds of a hash with no fault to find. */
static inline uint32_t digest(uint32_t seed, long steps)
{
	uint32_t lane[32], result = 0;

	for (uint32_t i = 0; i < 32; i++)
		lane[i] = seed + i * 0x9e3779b9U;
	for (long step = 0; step < steps; step++)
		for (int i = 0; i < 32; i++)
			lane[i] += (lane[i] << 7) ^ (lane[i] >> 9) ^ (uint32_t)step;
	for (int i = 0; i < 32; i++)
		result ^= lane[i];
	return result;
}

/* Runs `work` in `count` threads (at most 256), passing each its index, and waits for all. */
static inline void run_threads(long count, void *(*work)(void *))
{
	pthread_t threads[256];

	require(count <= 256, "at most 256 threads");
	for (long i = 0; i < count; i++)
		require(!pthread_create(&threads[i], NULL, work, (void *)i), "pthread_create");
	for (long i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
}
