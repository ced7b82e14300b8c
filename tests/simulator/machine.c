/* The hidden truth: which events there are, and what makes each one count. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "collector/host.h"
#include "kernels/support/catalogue.h"
#include "tests/simulator/internal.h"
#include "tests/support/fake_sysfs.h"

#define HERTZ 3e9
#define NOISE 0.01
#define PENALTY_CYCLES 40

struct simulator simulator;

const char *const operation_names[] = { "cycles", "instructions",   "loads",
					"stores", "taken-branches", "not-taken-branches" };

static struct map by_encoding;
static uint64_t noise_state;

static double uniform_for(uint64_t key, uint64_t salt)
{
	uint64_t state = hash_mix(hash_mix(simulator.config.seed, key), salt);

	return kernel_uniform(&state);
}

double simulator_uniform(void)
{
	return kernel_uniform(&noise_state);
}

uint64_t cause_named(const char *pathology)
{
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);

	for (size_t i = 0; i < MIN(n, 64); i++)
		if (!strcmp(all[i]->name, pathology))
			return 1ULL << i;
	return 0;
}

const struct hidden_event *hidden_find(uint32_t type, uint64_t config)
{
	size_t index = map_get(&by_encoding, hash_mix(type, config));

	return index == NONE ? NULL : &simulator.events.at[index];
}

const struct hidden_event *simulator_event_for(enum hidden_kind kind, const char *pathology)
{
	ARRAY_EACH(event, simulator.events)
		if (event->kind == kind && event->causes & cause_named(pathology))
			return event;
	return NULL;
}

static void add(struct hidden_event event)
{
	map_put(&by_encoding, hash_mix(event.type, event.config), simulator.events.n);
	*ARRAY_ADD(simulator.events) = event;
}

static void add_generic(const char *name, uint32_t type, uint64_t config, unsigned operations)
{
	struct hidden_event event = {
		.type = type, .config = config, .kind = HIDDEN_OPERATIONS, .operations = operations
	};

	snprintf(event.name, sizeof(event.name), "pmu:%s", name);
	add(event);
}

/* With a NULL name it gets a scrambled one. */
static void add_raw(struct hidden_event event, const char *name)
{
	char scrambled[16], terms[32];

	event.type = SIMULATED_TYPE;
	do
		event.config = kernel_random(&noise_state) & 0xffff;
	while (hidden_find(event.type, event.config));
	snprintf(scrambled, sizeof(scrambled), "e%04x", (unsigned)(event.config * 40503 & 0xffff));
	name = name ? name : scrambled;
	snprintf(event.name, sizeof(event.name), "pmu:cpu/%s/", name);
	snprintf(terms, sizeof(terms), "event=0x%x,umask=0x%x", (unsigned)event.config & 0xff,
		 (unsigned)event.config >> 8);
	fake_sysfs_write(terms, FAKE_DEVICES "cpu/events/%s", name);
	event.constrained = simulator_uniform() < 0.1;
	add(event);
}

static uint64_t three_causes(size_t pathologies, size_t except)
{
	uint64_t causes = 0;

	while (__builtin_popcountll(causes) < 3)
		causes |= 1ULL << kernel_random(&noise_state) % pathologies & ~(1ULL << except);
	return causes;
}

static void add_events(void)
{
	size_t n;

	catalogue_pathologies(&n);
	n = MIN(n, 64);

	size_t hidden = kernel_random(&noise_state) % n;

	add_generic("cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, 1 << OP_CYCLES);
	add_generic("instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS,
		    1 << OP_INSTRUCTIONS);
	/* Two names that mislead, as on real CPUs. */
	add_generic("branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
		    1 << OP_TAKEN);
	add_generic("L1-dcache-loads", PERF_TYPE_HW_CACHE, 0, 1 << OP_LOADS | 1 << OP_STORES);

	size_t generic = simulator.events.n;
	struct hidden_event honest = { .kind = HIDDEN_OPERATIONS };

	for (unsigned operation = OP_LOADS; operation < OPERATIONS; operation++) {
		honest.operations = 1U << operation;
		add_raw(honest, operation == OP_LOADS ? "mem-loads" : NULL);
	}
	honest.operations = 1 << OP_TAKEN | 1 << OP_NOT_TAKEN;
	add_raw(honest, NULL);
	for (size_t i = 0; i < n; i++)
		add_raw((struct hidden_event){ .kind = i == hidden ? HIDDEN_MINUEND
								   : HIDDEN_PLANTED,
					       .causes = 1ULL << i },
			NULL);
	add_raw((struct hidden_event){ .kind = HIDDEN_SUBTRAHEND, .causes = 1ULL << hidden }, NULL);
	while (simulator.events.n < generic + simulator.config.events) {
		double lot = simulator_uniform();
		struct hidden_event event = { .kind = lot < 0.2 ? HIDDEN_DEAD : HIDDEN_DECOY };

		if (lot > 0.8 && n > 3)
			event = (struct hidden_event){ .kind = HIDDEN_SHARED,
						       .causes = three_causes(n, hidden) };
		add_raw(event, NULL);
	}
}

void activity_operations(const struct activity *activity, double seconds, double *operations)
{
	static const double most[] = {
		[OP_LOADS] = 0.4, [OP_STORES] = 0.2, [OP_TAKEN] = 0.15, [OP_NOT_TAKEN] = 0.15
	};
	double per_cycle = (1.5 + 2 * uniform_for(activity->code, 0)) * (1 - activity->cost);

	operations[OP_CYCLES] = seconds * HERTZ;
	operations[OP_INSTRUCTIONS] = operations[OP_CYCLES] * per_cycle;
	for (unsigned i = OP_LOADS; i < OPERATIONS; i++)
		operations[i] = operations[OP_INSTRUCTIONS] * most[i] *
				(0.1 + 0.9 * uniform_for(activity->code, i));
}

/* Roughly normal, with a mean of 1. */
static double noise(double spread)
{
	return 1 +
	       spread * 2 * (simulator_uniform() + simulator_uniform() + simulator_uniform() - 1.5);
}

double hidden_count(const struct hidden_event *event, const struct activity *activity,
		    const double *operations)
{
	double instructions = operations[OP_INSTRUCTIONS], count = 0;
	double stalls = event->causes & activity->causes
				? operations[OP_CYCLES] * activity->cost / PENALTY_CYCLES
				: 0;
	double background = instructions * 3e-4 * uniform_for(activity->code, event->config + 16);
	double nuisance = instructions * 0.5 * uniform_for(activity->row, 15);

	switch (event->kind) {
	case HIDDEN_DEAD:
		return 0;
	case HIDDEN_DECOY:
		count = instructions * 1e-4 *
			pow(100, uniform_for(activity->row, event->config + 16));
		break;
	case HIDDEN_PLANTED:
	case HIDDEN_SHARED:
		count = stalls + background;
		break;
	case HIDDEN_MINUEND:
		return (nuisance + fmin(stalls, 0.08 * instructions)) * noise(NOISE / 5);
	case HIDDEN_SUBTRAHEND:
		return nuisance * noise(NOISE / 5);
	case HIDDEN_OPERATIONS:
		for (unsigned i = 0; i < OPERATIONS; i++)
			count += event->operations >> i & 1 ? operations[i] : 0;
		return count * noise(NOISE / 5);
	}
	return count * noise(5 * NOISE);
}

WRAPPED(int, pfm_initialize, void);
int __wrap_pfm_initialize(void)
{
	return -1; /* its tables are for the real CPU */
}

WRAPPED(void, host_cpu, struct cpu *cpu);
void __wrap_host_cpu(struct cpu *cpu)
{
	__real_host_cpu(cpu);
	snprintf(cpu->id, sizeof(cpu->id), "simulated-%u-%u", (unsigned)simulator.config.seed,
		 simulator.config.events);
	g_strlcpy(cpu->name, "a simulated PMU", sizeof(cpu->name));
}

void simulator_start(const struct simulator_config *config)
{
	simulator_stop();
	simulator.config = *config;
	noise_state = config->seed;
	fake_sysfs_begin();
	fake_sysfs_link("devices");
	fake_sysfs_link("kernel");
	fake_sysfs_write(G_STRINGIFY(SIMULATED_TYPE), FAKE_DEVICES "cpu/type");
	fake_sysfs_write("config:0-7", FAKE_DEVICES "cpu/format/event");
	fake_sysfs_write("config:8-15", FAKE_DEVICES "cpu/format/umask");
	fake_sysfs_write(G_STRINGIFY(TURN_MILLISECONDS),
			 FAKE_DEVICES "cpu/perf_event_mux_interval_ms");
	add_events();
	if (config->tagged_ops) {
		fake_sysfs_write(G_STRINGIFY(TAGGED_OPS_TYPE), FAKE_DEVICES "ibs_op/type");
		add_generic("ibs_op//", TAGGED_OPS_TYPE, 0, 1 << OP_CYCLES);
	}
	workload_start();
}

void simulator_stop(void)
{
	workload_stop();
	fake_sysfs_end();
	map_clear(&by_encoding);
	ARRAY_FREE(simulator.events);
}
