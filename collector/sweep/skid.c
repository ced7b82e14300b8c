/* Skid, measured: a faulty kernel takes turns with a landing pad that is known to be innocent.
 * The pad's samples, beyond those for the events that it causes itself, have skidded there. */
#include "collector/sweep/skid.h"

#include <math.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/perf_open.h"
#include "collector/pmu/group.h"
#include "collector/pmu/sampling.h"
#include "collector/sweep/families.h"
#include "collector/workload/runner.h"

enum {
	RING_PAGES = 8,
	WANTED_SAMPLES = 400,
	FEWEST_SAMPLES = 50,
	SHORTEST_PERIOD = 11,
	PAD_STEPS = 256,
};

#define TRIAL_SECONDS 0.0003
#define SAMPLED_SECONDS 0.012
#define SKID_TOO_SMALL_TO_SEE 0.001 /* 0 would mean "unknown" */

/* Per event, from the kernel that provoked it most so far. */
struct result {
	double rate, skid;
};

struct trial {
	const struct event_table *counters;
	struct result *results;
	struct variant *variant;
	uint64_t turns;
};

struct ip_sample {
	struct perf_event_header header;
	uint64_t ip;
};

extern const char __start_advise_landing[], __stop_advise_landing[];

static __attribute__((noinline, section("advise_landing"))) void landing_pad(void)
{
	uint64_t value = 1;

	for (unsigned i = 0; i < PAD_STEPS; i++) {
		value *= value;
		KERNEL_HIDE(value);
	}
}

static void run_pad_alone(void *context)
{
	const struct trial *trial = context;

	for (uint64_t i = 0; i < trial->turns; i++)
		landing_pad();
}

static void run_in_turns(void *context)
{
	const struct trial *trial = context;

	for (uint64_t i = 0; i < trial->turns; i++) {
		variant_run(trial->variant, ROLE_FAULT, 1);
		landing_pad();
	}
}

/* Events in one turn of `work`, or NaN. */
static double count_per_turn(struct trial *trial, size_t event, void (*work)(void *))
{
	struct group alone = { 1, { event } };
	double *counts = g_new(double, trial->counters->n), count;

	group_count_or_split(trial->counters, &alone, work, trial, counts);
	count = counts[event];
	g_free(counts);
	return count / (double)trial->turns;
}

/* The ring is read once, so it never wraps: when it is full, the kernel drops the rest. */
static double share_in_pad(const struct perf_event_mmap_page *ring)
{
	const char *data = (const char *)ring + ring->data_offset;
	uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
	double samples = 0, landed = 0;

	for (uint64_t at = 0; at + sizeof(struct ip_sample) <= MIN(head, ring->data_size);) {
		const struct ip_sample *sample = (const void *)(data + at);

		if (sample->header.type == PERF_RECORD_SAMPLE) {
			samples++;
			landed += sample->ip >= (uintptr_t)__start_advise_landing &&
				  sample->ip < (uintptr_t)__stop_advise_landing;
		}
		at += sample->header.size;
	}
	return samples >= FEWEST_SAMPLES ? landed / samples : NAN;
}

static double sample_in_turns(struct trial *trial, size_t event, uint64_t period)
{
	size_t bytes = (RING_PAGES + 1) * (size_t)getpagesize();
	struct perf_event_attr attr;
	double share = NAN;
	int fd;

	if (sampling_attr(&trial->counters->at[event], &attr))
		return NAN;
	attr.disabled = 1;
	attr.sample_type = PERF_SAMPLE_IP;
	attr.sample_period = period;
	do
		fd = perf_open(&attr, 0, -1, -1);
	while (fd < 0 && sampling_step_down(&attr, 1));
	if (fd < 0)
		return NAN;

	void *ring = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (ring != MAP_FAILED) {
		ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
		run_in_turns(trial);
		ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
		share = share_in_pad(ring);
		munmap(ring, bytes);
	}
	close(fd);
	return share;
}

static void measure_event(struct trial *trial, size_t event, double turn_seconds)
{
	struct result *result = &trial->results[event];

	trial->turns = (uint64_t)ceil(TRIAL_SECONDS / turn_seconds);

	double both = count_per_turn(trial, event, run_in_turns);
	double pad = count_per_turn(trial, event, run_pad_alone);
	double rate = (both - pad) / turn_seconds;

	if (!(rate > 2 * result->rate))
		return;
	trial->turns = (uint64_t)ceil(SAMPLED_SECONDS / turn_seconds);

	/* An odd period does not keep step with the kernel's loops. */
	uint64_t period =
		(uint64_t)fmax(both * (double)trial->turns / WANTED_SAMPLES, SHORTEST_PERIOD) | 1;
	double share = sample_in_turns(trial, event, period), own = pad / both;

	if (!isnan(share))
		*result = (struct result){ rate,
					   fmax((share - own) / (1 - own), SKID_TOO_SMALL_TO_SEE) };
}

static bool needs_measuring(const struct event *event)
{
	return event->source == SOURCE_PMU && !(event->flags & EVENT_UNCORE) && event->skid == 0;
}

static void measure_on_kernel(struct variant *variant, void *context, void *results)
{
	struct trial trial = { context, results, variant, 1 };
	double unit_seconds = variant_time(variant, 0.002).slow_seconds, start = clock_seconds();

	landing_pad();

	double turn_seconds = unit_seconds + (clock_seconds() - start);

	for (size_t i = 0; i < trial.counters->n; i++)
		if (needs_measuring(&trial.counters->at[i]))
			measure_event(&trial, i, turn_seconds);
}

void skid_measure(struct event_table *counters)
{
	struct result *results = g_new0(struct result, counters->n + 1);
	struct family_list kernels = { 0 };
	bool needed = false;

	ARRAY_EACH(event, *counters)
		needed |= needs_measuring(event);
	if (needed)
		families_choose(&kernels, (struct family_limits){ .faulty = 1 });
	ARRAY_EACH(family, kernels)
		workload_run_kernel(&(struct workload){ *family, 0, counters->n * sizeof(*results),
							.patience = WORKLOAD_PATIENCE },
				    measure_on_kernel, counters, results);
	for (size_t i = 0; i < counters->n; i++)
		if (needs_measuring(&counters->at[i]))
			counters->at[i].skid = results[i].skid;
	ARRAY_FREE(kernels);
	g_free(results);
}
