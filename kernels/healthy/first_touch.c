/* Memory that is touched for the first time and then kept, as when a program builds its data. The
 * page faults are the price of having it at all. */
#include <sys/mman.h>

#include "kernels/healthy/corpus.h"

#define ARENA_BYTES ((size_t)1 << 30)

enum {
	PIECE_WORDS = 16 << 10,
};

struct arena {
	uint64_t *words;
	size_t used;
	uint64_t random;
	unsigned filler;
};

static void *arena_new(const struct kernel_params *params)
{
	struct arena *arena = params->allocate(params, sizeof(*arena));

	arena->words = mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	arena->random = params->seed;
	arena->filler = params->filler;
	return arena->words == MAP_FAILED ? NULL : arena;
}

static void arena_free(void *state)
{
	munmap(((struct arena *)state)->words, ARENA_BYTES);
}

static inline uint64_t *next_piece(struct arena *arena)
{
	arena->used = (arena->used + PIECE_WORDS) % (ARENA_BYTES / sizeof(uint64_t));
	return arena->words + arena->used;
}

KERNEL_FUNCTION void fill_at_random(void *state, uint64_t n)
{
	struct arena *arena = state;

	for (uint64_t random = arena->random; n; n--)
		for (uint64_t *word = next_piece(arena), *end = word + PIECE_WORDS; word < end;
		     word++)
			kernel_filler(*word = kernel_random(&random), arena->filler);
}

KERNEL_FUNCTION void fill_with_indexes(void *state, uint64_t n)
{
	while (n--) {
		uint32_t *indexes = (uint32_t *)next_piece(state);

		for (uint32_t i = 0; i < 2 * PIECE_WORDS; i++)
			indexes[i] = i;
	}
}

KERNEL_FUNCTION void fill_records(void *state, uint64_t n)
{
	while (n--) {
		uint64_t *records = next_piece(state);

		for (size_t i = 0; i < PIECE_WORDS; i += 8) {
			records[i] = (uintptr_t)&records[i + 8];
			records[i + 1] = i * 2654435761U;
		}
	}
}

KERNEL_FUNCTION void count_into(void *state, uint64_t n)
{
	while (n--) {
		volatile uint64_t *counters = next_piece(state);

		for (size_t i = 0; i < PIECE_WORDS; i += 2)
			counters[i * 37 % PIECE_WORDS] += i;
	}
}

KERNEL_FUNCTION void clear(void *state, uint64_t n)
{
	while (n--)
		memset(next_piece(state), 1, PIECE_WORDS * sizeof(uint64_t));
}

static const struct kernel_family families[] = {
	{ "first_fill_at_random", arena_new, .fast = fill_at_random, .teardown = arena_free },
	{ "first_fill_with_indexes", arena_new, .fast = fill_with_indexes, .teardown = arena_free },
	{ "first_fill_of_records", arena_new, .fast = fill_records, .teardown = arena_free },
	{ "first_count", arena_new, .fast = count_into, .teardown = arena_free },
	{ "first_clear", arena_new, .fast = clear, .teardown = arena_free },
};
HEALTHY_REGISTER(families);
