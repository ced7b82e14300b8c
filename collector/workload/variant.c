#include "collector/workload/variant.h"

#include <gsl/gsl_statistics_double.h>
#include <malloc.h>
#include <math.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "base/map.h"
#include "collector/host.h"

enum {
	TIMING_ROUNDS = 5
};

struct block {
	void *start;
	size_t bytes;
};

struct variant {
	struct kernel_params params; /* first: allocate() is handed its address */
	const struct kernel_family *family;
	void *state;
	ARRAY(struct block) blocks;
};

static void *allocate(const struct kernel_params *params, size_t bytes)
{
	struct variant *variant = (struct variant *)params;
	size_t length = MAX(bytes, 1);
	char *start =
		mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (start == MAP_FAILED)
		g_error("no memory for a kernel's %zu bytes", bytes);
	madvise(start, length, MADV_NOHUGEPAGE);
	if (madvise(start, length, MADV_POPULATE_WRITE)) /* Linux before 5.14 */
		for (size_t at = 0; at < length; at += 4096)
			start[at] = 0;
	*ARRAY_ADD(variant->blocks) = (struct block){ start, length };
	return start;
}

/* A kernel runs in a fork of the sweep, and would find its freed memory warm and never fault. */
static void use_up_heap(void)
{
	enum {
		PIECE = 16 << 10
	};
	static void *last;

	for (size_t n = mallinfo2().fordblks / PIECE; n; n--) {
		void **piece = g_malloc(PIECE);

		*piece = last;
		last = piece;
	}
}

static uint64_t family_seed(const struct catalogue_family *family)
{
	return hash_text(hash_text(0, family->pathology_name), family->name);
}

const struct kernel_build *variant_build(const struct catalogue_family *family, unsigned number)
{
	return &family->builds[(family_seed(family) % 64 + number) % family->n_builds];
}

/* Irrational steps spread even a few variants evenly over a parameter's range. */
static double spread(uint64_t *random, unsigned number, double step)
{
	return fmod(kernel_uniform(random) + number * step, 1);
}

struct variant *variant_new(const struct catalogue_family *family, unsigned number,
			    const struct cpu *cpu)
{
	static const unsigned fillers[] = { 0, 0, 0, 0, 0, 0, 1, 2, 4, 8 };
	struct variant *variant = g_new0(struct variant, 1);
	struct kernel_params *params = &variant->params;
	uint64_t random = family_seed(family);

	params->seed = hash_mix(random, number);
	params->size = spread(&random, number, 0.6180339887);
	params->rate = spread(&random, number, 0.4142135624);
	params->filler = fillers[(size_t)(spread(&random, number, 0.7320508076) * 10)];
	params->l1_bytes = cpu->l1_bytes;
	params->l2_bytes = cpu->l2_bytes;
	params->l3_bytes = cpu->l3_bytes;
	params->cpus = host_cpu_count();
	params->allocate = allocate;
	variant->family = variant_build(family, number)->family;
	use_up_heap();
	variant->state = variant->family->setup(params);
	if (variant->state)
		return variant;
	variant_free(variant);
	return NULL;
}

void variant_free(struct variant *variant)
{
	if (!variant)
		return;
	if (variant->state && variant->family->teardown)
		variant->family->teardown(variant->state);
	ARRAY_EACH(block, variant->blocks)
		munmap(block->start, block->bytes);
	ARRAY_FREE(variant->blocks);
	g_free(variant);
}

const struct kernel_params *variant_params(const struct variant *variant)
{
	return &variant->params;
}

void variant_run(struct variant *variant, enum role role, uint64_t n)
{
	(role == ROLE_FAULT ? variant->family->slow : variant->family->fast)(variant->state, n);
}

/* Seconds per unit over a run of about `seconds`; `*n` carries the run's length between calls. */
static double time_units(struct variant *variant, enum role role, double seconds, uint64_t *n)
{
	for (;;) {
		double start = clock_seconds();

		variant_run(variant, role, *n);

		double took = clock_seconds() - start, each = took / (double)*n;

		*n = (uint64_t)fmin(fmax(seconds / each, 1), (double)*n * 16);
		if (took > seconds / 2)
			return each;
	}
}

struct variant_timing variant_time(struct variant *variant, double seconds)
{
	double slow[TIMING_ROUNDS], fast[TIMING_ROUNDS], turn = seconds / (2 * TIMING_ROUNDS);
	uint64_t slow_n = 1, fast_n = 1;

	for (size_t i = 0; i < TIMING_ROUNDS; i++) {
		fast[i] = time_units(variant, ROLE_COUNTERCASE, turn, &fast_n);
		slow[i] = variant->family->slow ? time_units(variant, ROLE_FAULT, turn, &slow_n)
						: fast[i];
	}

	struct variant_timing timing = { gsl_stats_median(slow, 1, TIMING_ROUNDS),
					 gsl_stats_median(fast, 1, TIMING_ROUNDS), 0 };

	timing.slowdown = timing.slow_seconds / timing.fast_seconds;
	return timing;
}

struct measurement variant_measurement(const struct catalogue_family *family, unsigned number,
				       enum role role, double slowdown)
{
	const struct kernel_build *build = variant_build(family, number);

	return (struct measurement){
		.role = build->family->slow ? role : ROLE_HEALTHY,
		.pathology = g_strdup(family->pathology_name),
		.family = g_strdup(family->name),
		.also = g_strdup(build->family->also),
		.flavour = g_strdup(build->flavour),
		.variant = number,
		.slowdown = slowdown,
		.cost = role == ROLE_FAULT ? fmax(0, 1 - 1 / slowdown) : 0,
	};
}
