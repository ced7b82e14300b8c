/* State, test data and the outer loop for kernels that work through arrays a slice at a time. */
#pragma once

#include <string.h>

#include "kernels/kernel.h"

#define DATA_INLINE static inline __attribute__((always_inline))
/* In one arm of an `if`, keeps it a branch: the compiler cannot use a conditional move. */
#define DATA_BRANCH() __asm__ volatile("")

enum {
	DATA_LINE = 64,
	DATA_PAGE = 4096,
};

/* One unit works on items `at` up to `end`; the next unit goes on from there. */
struct data {
	void *in;    /* what the kernel reads */
	void *tuned; /* if set, the counter-case sees this as `in` */
	void *table, *out;
	size_t count, step; /* items in all, and in one unit */
	size_t at, end;
	size_t width, height; /* the family's own dimensions */
	uint64_t carry;	      /* what the last unit returned */
	uint64_t random;
	unsigned filler;
	bool fixed; /* true in the counter-case; a constant to the compiler */
};

DATA_INLINE struct data data_next_unit(struct data *all, bool fixed)
{
	all->at = all->end + all->step > all->count ? 0 : all->end;
	all->end = all->at + all->step;

	struct data unit = *all;

	unit.fixed = fixed;
	if (fixed && unit.tuned)
		unit.in = unit.tuned;
	return unit;
}

/* The unit is compiled twice, so that a variant with no filler has no trace of it in its loop. */
#define DATA_RUNNER(function, unit, is_fixed)                                                      \
	__attribute__((unused)) KERNEL_FUNCTION void function(void *state, uint64_t n)             \
	{                                                                                          \
		struct data *all = state;                                                          \
		while (n--) {                                                                      \
			struct data d = data_next_unit(all, is_fixed);                             \
			if (d.filler) {                                                            \
				all->carry = unit(d);                                              \
			} else {                                                                   \
				d.filler = 0;                                                      \
				all->carry = unit(d);                                              \
			}                                                                          \
			KERNEL_KEEP(all);                                                          \
		}                                                                                  \
	}

/* Heads the body of one unit, which sees `struct data d`. Defines name_slow and name_fast. */
#define DATA_KERNEL(name)                                                                          \
	DATA_INLINE uint64_t name(struct data d);                                                  \
	DATA_RUNNER(name##_slow, name, false)                                                      \
	DATA_RUNNER(name##_fast, name, true)                                                       \
	DATA_INLINE uint64_t name(struct data d)

/* The fields of a family, and of a look-alike: the faulty code on data that makes it harmless. */
#define DATA_FAMILY(title, prepare, kernel)                                                        \
	.name = (title), .setup = (prepare), .slow = kernel##_slow, .fast = kernel##_fast
#define DATA_LOOKALIKE(title, prepare, kernel)                                                     \
	.name = (title), .setup = (prepare), .fast = kernel##_slow

static inline struct data *data_new(const struct kernel_params *p, size_t count, size_t step)
{
	struct data *d = p->allocate(p, sizeof(*d));

	d->count = count;
	d->step = step < count ? step : count;
	d->random = p->seed;
	d->filler = p->filler;
	return d;
}

/* A size from `low` to `high` bytes, but at most 128 MB, which keeps set-up short. */
static inline size_t data_size(const struct kernel_params *p, size_t low, size_t high)
{
	const size_t most = 128 << 20;

	return kernel_between(low < most ? low : most, high < most ? high : most, p->size);
}

/* An output array whose offset in a page differs from the inputs', to avoid 4K aliasing. */
static inline void *data_output(const struct kernel_params *p, size_t bytes)
{
	return (char *)p->allocate(p, bytes + DATA_PAGE) + DATA_PAGE / 2;
}

/* Maps 32 evenly spread bits to a number below `limit`, without a division. */
static inline uint32_t data_reduce(uint32_t bits, size_t limit)
{
	return (uint32_t)(((uint64_t)bits * limit) >> 32);
}

static inline uint32_t data_below(struct data *d, size_t limit)
{
	return data_reduce((uint32_t)kernel_random(&d->random), limit);
}

static inline uint32_t data_hash(uint64_t key)
{
	key *= 0x9e3779b97f4a7c15ULL;
	return (uint32_t)(((key ^ (key >> 29)) * 0xbf58476d1ce4e5b9ULL) >> 32);
}

/* Lets a unit return a floating-point result. */
static inline uint64_t data_bits(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

static inline void *data_noise(const struct kernel_params *p, struct data *d, size_t bytes)
{
	uint64_t *words = p->allocate(p, bytes + sizeof(*words));

	for (size_t i = 0; i <= bytes / sizeof(*words); i++)
		words[i] = kernel_random(&d->random);
	return words;
}

/* Fills `bytes` with copies of their first `period`, which is quicker than drawing them all. */
static inline void *data_repeat(void *start, size_t period, size_t bytes)
{
	for (size_t at = period; at < bytes; at += period)
		memcpy((char *)start + at, start, bytes - at < period ? bytes - at : period);
	return start;
}

/* Values from 1 to 2. */
static inline float *data_floats(const struct kernel_params *p, struct data *d, size_t n)
{
	float *values = p->allocate(p, n * sizeof(*values) + DATA_PAGE);

	for (size_t i = 0; i < DATA_PAGE / sizeof(*values); i++)
		values[i] = 1 + (float)kernel_uniform(&d->random);
	return data_repeat(values, DATA_PAGE, n * sizeof(*values));
}

static inline double *data_doubles(const struct kernel_params *p, struct data *d, size_t n)
{
	double *values = p->allocate(p, n * sizeof(*values) + DATA_PAGE);

	for (size_t i = 0; i < DATA_PAGE / sizeof(*values); i++)
		values[i] = 1 + kernel_uniform(&d->random);
	return data_repeat(values, DATA_PAGE, n * sizeof(*values));
}

/* The numbers below `n`, of which about the share `disorder` are moved to random places. */
static inline uint32_t *data_order(const struct kernel_params *p, struct data *d, size_t n,
				   double disorder)
{
	uint32_t *order = p->allocate(p, n * sizeof(*order));

	for (size_t i = 0; i < n; i++) {
		size_t other = kernel_uniform(&d->random) < disorder ? data_below(d, i + 1) : i;

		order[i] = order[other];
		order[other] = (uint32_t)i;
	}
	return order;
}

/* A sorted copy of `n` bytes. */
static inline uint8_t *data_sorted(const struct kernel_params *p, const uint8_t *bytes, size_t n)
{
	uint8_t *sorted = p->allocate(p, n);
	size_t counts[256] = { 0 }, at = 0;

	for (size_t i = 0; i < n; i++)
		counts[bytes[i]]++;
	for (int value = 0; value < 256; at += counts[value++])
		memset(sorted + at, value, counts[value]);
	return sorted;
}
