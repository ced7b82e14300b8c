/* The `pmu` source: samples the model's counters on overflow, and charges them to sites. */
#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/map.h"
#include "collector/pmu/estimate.h"
#include "collector/pmu/group.h"
#include "collector/pmu/sampling.h"
#include "collector/pmu/sysfs.h"
#include "collector/source.h"

enum {
	SAMPLES_PER_SECOND =
		6000, /* of all counters together; each comes with a copy of the stack */
	TAGGED_OP_PERIOD = 1 << 20,
	SKID_REACH = 32, /* bytes of code before a sample in which to look for its access */
};

struct site {
	bool seen;
	size_t function;
	struct code_address code;
	struct data_address data; /* that a precise sample saw this instruction access */
};

struct pmu_state {
	struct source_context context;
	struct estimate estimate;
	struct map counters;   /* the capture's number of a counter -> the estimate's */
	ARRAY(size_t) numbers; /* and back */
	ARRAY(struct site) sites;
	size_t largest_group; /* that the PMU can run, and so how many counters run at once */
	struct map functions;
	struct map accesses; /* code -> a site with `data` */
};

static uint64_t code_key(struct code_address code)
{
	return hash_mix(code.module, code.offset);
}

/* The kernel lowers its limit by itself when sampling interrupts take long, as in a VM. */
static uint64_t sample_rate(void)
{
	char *text = NULL;
	uint64_t limit = SAMPLES_PER_SECOND;

	if (g_file_get_contents("/proc/sys/kernel/perf_event_max_sample_rate", &text, NULL, NULL))
		limit = g_ascii_strtoull(text, NULL, 10) / 2;
	g_free(text);
	return CLAMP(limit, 1, SAMPLES_PER_SECOND);
}

static void register_group(struct pmu_state *state, const struct group *group, size_t first)
{
	const struct event *wanted = state->context.counters->at;
	size_t base = state->estimate.counters.n;

	for (size_t i = 0; i < group->n; i++) {
		const struct event *event = &wanted[group->events[i]];
		struct estimate_counter counter = {
			.event = event_table_add(state->context.events, event),
			.below = NONE,
		};

		for (size_t other = 0; other < group->n; other++)
			if (!g_strcmp0(wanted[group->events[other]].name, event->denominator))
				counter.below = base + other;
		/* A denominator is scaled by time alone: the others lean on its copies. */
		ARRAY_EACH(other, *state->context.counters)
			if (!g_strcmp0(other->denominator, event->name))
				counter.below = NONE;
		*ARRAY_ADD(state->estimate.counters) = counter;
		*ARRAY_ADD(state->numbers) = first + i;
		map_put(&state->counters, first + i, base + i);
	}
}

static int add_group(struct pmu_state *state, const struct group *group, uint64_t rate)
{
	struct perf_event_attr attrs[GROUP_MOST];
	size_t first;
	int err;

	for (size_t i = 0; i < group->n; i++) {
		err = sampling_attr(&state->context.counters->at[group->events[i]], &attrs[i]);
		if (err)
			return err;
		attrs[i].freq = 1;
		attrs[i].sample_freq = MAX(rate / state->largest_group, 1);
	}
	do
		err = capture_add_group(state->context.capture, attrs, group->n, &first);
	while (err && sampling_step_down(attrs, group->n));
	if (!err)
		register_group(state, group, first);
	return err;
}

/* A model may have been planned with more counters than are free now, as when the NMI watchdog has
 * been switched on since. What no longer fits beside the first member goes into further groups. */
static int add_planned_group(struct pmu_state *state, unsigned number, uint64_t rate)
{
	const struct event_table *wanted = state->context.counters;
	struct group group = { 0 };
	int err = 0;

	for (size_t i = 0; i < wanted->n && !err; i++) {
		const struct event *event = &wanted->at[i];
		size_t below = event_table_find(wanted, event->denominator);

		if (event->source != SOURCE_PMU || !(event->groups >> number & 1) ||
		    group_try_add(wanted, &group, i))
			continue;
		if (group.n)
			err = add_group(state, &group, rate);
		group.n = 0;
		if (below != NONE && wanted->at[below].groups >> number & 1)
			group_try_add(wanted, &group, below);
		if (!group_try_add(wanted, &group, i)) {
			group.n = 0;
			err = err ? err : group_try(wanted, &(struct group){ 1, { i } });
		}
	}
	return group.n && !err ? add_group(state, &group, rate) : err;
}

/* AMD's counters are never precise, but its instruction-based sampling tells what an instruction
 * accesses. Most kernels allow it only to those who may sample the kernel; it is a bonus. */
static void add_tagged_ops(struct pmu_state *state)
{
	const struct pmu_device *device = pmu_device_find("ibs_op");
	size_t first;

	if (device && capture_access(state->context.capture) == ACCESS_KERNEL)
		capture_add_group(state->context.capture,
				  &(struct perf_event_attr){ .type = device->type,
							     .sample_period = TAGGED_OP_PERIOD },
				  1, &first);
}

static void pmu_close(void *opaque)
{
	struct pmu_state *state = opaque;

	estimate_clear(&state->estimate);
	map_clear(&state->counters);
	map_clear(&state->functions);
	map_clear(&state->accesses);
	ARRAY_FREE(state->numbers);
	ARRAY_FREE(state->sites);
	g_free(state);
}

/* The event that is in the most groups: a denominator, which fits any counter. NONE if none is. */
static size_t most_shared(const struct event_table *counters)
{
	size_t best = NONE;
	int most = 0;

	for (size_t i = 0; i < counters->n; i++)
		if (__builtin_popcount(counters->at[i].groups) > most) {
			most = __builtin_popcount(counters->at[i].groups);
			best = i;
		}
	return best;
}

static int pmu_open(void **out, const struct source_context *context)
{
	size_t shared = context->counters ? most_shared(context->counters) : NONE;

	if (shared == NONE)
		return -ENODATA;
	if (capture_access(context->capture) == ACCESS_TIMER)
		return error_set(-EACCES, "hardware counters were not used: perf_event_open is "
					  "denied; see `advise doctor`");

	struct pmu_state *state = g_new0(struct pmu_state, 1);
	uint64_t rate = sample_rate();
	int refusal = 0;

	state->context = *context;
	state->largest_group = group_capacity(context->counters, shared);
	state->largest_group = MAX(state->largest_group, 2);
	for (unsigned number = 0; number < 32; number++) {
		int err = add_planned_group(state, number, rate);

		refusal = refusal ? refusal : err;
	}
	if (!state->numbers.n) {
		pmu_close(state);
		return error_set(-ENODEV,
				 "hardware counters were not used: %s; see `advise doctor`",
				 counter_refusal(refusal));
	}
	add_tagged_ops(state);
	*out = state;
	return 0;
}

static struct site *site_of(struct pmu_state *state, const struct sighting *sighting)
{
	while (state->sites.n <= sighting->site)
		(void)ARRAY_ADD(state->sites);

	struct site *site = &state->sites.at[sighting->site];

	if (site->seen)
		return site;
	site->seen = true;
	site->code = space_locate_code(sighting->space, sighting->backtrace[0]);

	struct code_address start = site->code;
	uint64_t end;

	if (!symbols_function(state->context.symbols, site->code, &start.offset, &end))
		start.offset = site->code.offset / 4096 * 4096;
	site->function = map_get(&state->functions, code_key(start));
	if (site->function == NONE) {
		site->function = state->functions.n;
		map_put(&state->functions, code_key(start), site->function);
	}
	return site;
}

static void pmu_sample(void *opaque, const struct sighting *sighting)
{
	struct pmu_state *state = opaque;
	const struct sample *sample = sighting->sample;

	if (sample->kind == SAMPLE_BLOCKED)
		return;

	struct site *site = site_of(state, sighting);

	if (sample->kind == SAMPLE_RUNNING) {
		estimate_add_time(&state->estimate, sighting->site, site->function,
				  sample->seconds);
		return;
	}
	if (sample->data_address && !sample->in_kernel && site->data.kind == DATA_UNKNOWN) {
		site->data =
			space_locate_data(sighting->space, &sample->snapshot, sample->data_address);
		map_put(&state->accesses, code_key(site->code), sighting->site);
	}

	size_t counter = map_get(&state->counters, sample->counter);

	if (counter != NONE)
		estimate_add_overflow(&state->estimate, sighting->site, site->function, counter,
				      (double)sample->period);
}

/* The nearest instruction at or before the site that is known to access data, or NULL. */
static const struct site *access_near(const struct pmu_state *state, const struct site *site)
{
	for (uint64_t back = 0; state->accesses.n && back <= SKID_REACH; back++) {
		struct code_address code = { site->code.module, site->code.offset - back };
		size_t found = map_get(&state->accesses, code_key(code));

		if (found != NONE && state->sites.at[found].function == site->function)
			return &state->sites.at[found];
	}
	return NULL;
}

/* An event that skids much gives no clue, so that the advice points at the whole region. */
static void charge_event(struct pmu_state *state, size_t event)
{
	struct tally *tally = state->context.tally;
	bool exact = state->context.events->at[event].flags & EVENT_PRECISE;

	tally_set_counted(tally, event, estimate_share(&state->estimate, event));
	for (size_t i = 0; i < state->estimate.sites.n; i++) {
		struct estimate_value value = estimate_at(&state->estimate, i, event);

		if (value.variance > 0)
			tally_add_variance(tally, i, event, value.variance);
		if (value.count <= 0)
			continue;
		tally_add(tally, i, event, value.count);
		if (!exact)
			continue;

		const struct site *access = access_near(state, &state->sites.at[i]);
		struct tally_clue clue = { .weight = value.count };

		if (access) {
			clue.code = access->code;
			clue.data = access->data;
		}
		tally_add_clue(tally, i, event, &clue);
	}
}

static void pmu_finish(void *opaque)
{
	struct pmu_state *state = opaque;

	for (size_t i = 0; i < state->numbers.n; i++) {
		struct estimate_counter *counter = &state->estimate.counters.at[i];
		uint64_t total;

		if (capture_read_counter(state->context.capture, state->numbers.at[i], &total,
					 &counter->share))
			counter->share = 0;
		else
			counter->total = (double)total;
	}
	for (size_t event = 0; event < state->context.events->n; event++)
		if (state->context.events->at[event].source == SOURCE_PMU)
			charge_event(state, event);
}

const struct event_source pmu_source = {
	.source = SOURCE_PMU,
	.open = pmu_open,
	.sample = pmu_sample,
	.finish = pmu_finish,
	.close = pmu_close,
};
