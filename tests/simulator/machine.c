/* The hidden truth: which events there are, and what makes each one count. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "collector/host.h"
#include "kernels/support/catalogue.h"
#include "tests/simulator/table.h"
#include "tests/support/fake_sysfs.h"

#define HERTZ 3e9
#define NOISE 0.01
#define PENALTY_CYCLES 40

struct simulator simulator;
uint64_t hidden_runs;

const char *const operation_names[] = { "cycles", "instructions",   "loads",
					"stores", "taken-branches", "not-taken-branches" };

static struct map by_encoding;
static uint64_t noise_state;

double hidden_uniform_for(uint64_t key, uint64_t salt)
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

	for (size_t i = 0; i < MIN(n, MOST_CAUSES); i++)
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
		if (event->kind == kind && event->main_cause & cause_named(pathology))
			return event;
	return NULL;
}

bool simulator_shows(const char *pathology)
{
	return simulator.shown & cause_named(pathology);
}

static uint64_t shown_causes(void)
{
	static const char *const unshown[] = { "repeated-work",	   "linear-search",
					       "redundant-copy",   "thread-imbalance",
					       "oversubscription", "sync-io" };
	size_t n;

	catalogue_pathologies(&n);

	uint64_t causes = n < MOST_CAUSES ? (1ULL << n) - 1 : UINT64_MAX;

	for (size_t i = 0; i < G_N_ELEMENTS(unshown); i++)
		causes &= ~cause_named(unshown[i]);
	return causes;
}

void hidden_add(struct hidden_event event)
{
	map_put(&by_encoding, hash_mix(event.type, event.config), simulator.events.n);
	*ARRAY_ADD(simulator.events) = event;
}

static void add_generic(const char *name, uint32_t type, uint64_t config, unsigned operations)
{
	struct hidden_event event = { .type = type,
				      .config = config,
				      .kind = HIDDEN_OPERATIONS,
				      .operations = operations,
				      .precise = BEST_PRECISION };

	snprintf(event.name, sizeof(event.name), "pmu:%s", name);
	hidden_add(event);
}

static void add_named(struct hidden_event event, const char *name)
{
	char terms[80];

	event.type = SIMULATED_TYPE;
	snprintf(event.name, sizeof(event.name), "pmu:cpu/%s/", name);
	snprintf(terms, sizeof(terms), "event=0x%x,umask=0x%x,any=%d,config1=0x%x",
		 (unsigned)event.config & 0xff, (unsigned)event.config >> 8 & 0xff,
		 !!(event.config & ANY_THREAD), (unsigned)event.config1);
	fake_sysfs_write(terms, FAKE_DEVICES "cpu/events/%s", name);
	hidden_add(event);
}

static void add_scrambled(struct hidden_event event)
{
	char name[16];

	do
		event.config = kernel_random(&noise_state) & CODE_AND_MASK;
	while (hidden_find(SIMULATED_TYPE, event.config) || !(event.config & 0xff) ||
	       event.config == OFF_CORE || event.config == LOAD_LATENCY_HELPER);
	snprintf(name, sizeof(name), "e%04x", (unsigned)(event.config * 40503 & 0xffff));
	event.constrained = simulator_uniform() < 0.1;
	event.precise = (unsigned)(simulator_uniform() < 0.4) << (simulator_uniform() < 0.75);
	add_named(event, name);
}

uint64_t hidden_draw_cause(uint64_t among)
{
	uint64_t cause = 0;

	while (!cause)
		cause = 1ULL << kernel_random(&noise_state) % MOST_CAUSES & among;
	return cause;
}

struct hidden_event hidden_mixture(enum hidden_kind kind, uint64_t cause, unsigned others,
				   uint64_t among, double least, double most)
{
	struct hidden_event event = { .kind = kind, .causes = cause, .main_cause = cause };
	double weight = simulator.config.unmixed ? 1 : 0.5 * pow(4, simulator_uniform());

	event.weights[__builtin_ctzll(cause)] = (float)weight;
	for (; others; others--) {
		uint64_t other = hidden_draw_cause(among & ~event.causes);

		event.causes |= other;
		event.weights[__builtin_ctzll(other)] =
			(float)(weight * least * pow(most / least, simulator_uniform()));
	}
	return event;
}

static struct hidden_event shared_event(uint64_t among)
{
	return hidden_mixture(HIDDEN_SHARED, hidden_draw_cause(among), 2, among,
			      simulator.config.unmixed ? 1 : 0.3, 1);
}

static void add_special_events(uint64_t among)
{
	struct hidden_event metric = shared_event(among), off_core = shared_event(among);
	struct hidden_event cycles = { .kind = HIDDEN_OPERATIONS, .operations = 1 << OP_CYCLES };

	metric.config = FIRST_METRIC;
	add_named(metric, "topdown-retiring");
	off_core.config = OFF_CORE;
	off_core.config1 = 0x10001;
	add_named(off_core, "off-core");
	cycles.config = SLOTS;
	add_named(cycles, "slots");
	cycles.config = 0x3c | ANY_THREAD;
	add_named(cycles, "core-cycles");
	add_named((struct hidden_event){ .kind = HIDDEN_DECOY, .config = LOAD_LATENCY_HELPER },
		  "mem-loads-aux");
}

static void add_operation_events(void)
{
	struct hidden_event honest = { .kind = HIDDEN_OPERATIONS,
				       .config = LOAD_LATENCY,
				       .operations = 1 << OP_LOADS,
				       .precise = BEST_PRECISION };

	add_named(honest, "mem-loads");
	for (unsigned operation = OP_STORES; operation < OPERATIONS; operation++) {
		honest.operations = 1U << operation;
		add_scrambled(honest);
	}
	honest.operations = 1 << OP_TAKEN | 1 << OP_NOT_TAKEN;
	add_scrambled(honest);
}

static void add_events(void)
{
	uint64_t by_difference = hidden_draw_cause(simulator.shown);
	uint64_t plain = simulator.shown & ~by_difference;

	add_generic("cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, 1 << OP_CYCLES);
	add_generic("instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS,
		    1 << OP_INSTRUCTIONS);
	/* Two names that mislead, as on real CPUs. */
	add_generic("branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
		    1 << OP_TAKEN);
	add_generic("L1-dcache-loads", PERF_TYPE_HW_CACHE, 0, 1 << OP_LOADS | 1 << OP_STORES);

	size_t generic = simulator.events.n;

	fake_sysfs_write("config:21", FAKE_DEVICES "cpu/format/any");
	add_operation_events();
	if (simulator.config.special_events)
		add_special_events(plain);
	for (uint64_t cause = 1; cause; cause <<= 1) {
		unsigned others =
			simulator.config.unmixed ? 0 : 1 + kernel_random(&noise_state) % 3;

		if (cause & plain)
			add_scrambled(
				hidden_mixture(HIDDEN_PLANTED, cause, others, plain, 0.05, 0.6));
	}
	add_scrambled(hidden_mixture(HIDDEN_MINUEND, by_difference, 0, 0, 1, 1));
	add_scrambled(hidden_mixture(HIDDEN_SUBTRAHEND, by_difference, 0, 0, 1, 1));
	while (simulator.events.n < generic + simulator.config.events) {
		double lot = simulator_uniform();

		add_scrambled(lot > 0.8 ? shared_event(plain)
					: (struct hidden_event){
						  .kind = lot < 0.2 ? HIDDEN_DEAD : HIDDEN_DECOY });
	}
}

void activity_operations(const struct activity *activity, double seconds, double *operations)
{
	static const double most[] = {
		[OP_LOADS] = 0.4, [OP_STORES] = 0.2, [OP_TAKEN] = 0.15, [OP_NOT_TAKEN] = 0.15
	};
	/* Needless work runs as fast as any other. */
	double stalled = activity->causes & simulator.shown ? activity->cost : 0;
	double per_cycle = (1.5 + 2 * hidden_uniform_for(activity->code, 0)) * (1 - stalled);

	hidden_runs++;
	operations[OP_CYCLES] = seconds * HERTZ;
	operations[OP_INSTRUCTIONS] = operations[OP_CYCLES] * per_cycle;
	for (unsigned i = OP_LOADS; i < OPERATIONS; i++)
		operations[i] = operations[OP_INSTRUCTIONS] * most[i] *
				(0.1 + 0.9 * hidden_uniform_for(activity->code, i));
}

/* Roughly normal, with a mean of 1. */
static double noise(double spread)
{
	return 1 +
	       spread * 2 * (simulator_uniform() + simulator_uniform() + simulator_uniform() - 1.5);
}

double hidden_stalls(const struct hidden_event *event, const struct activity *activity,
		     const double *operations)
{
	double weight = 0;

	for (uint64_t causes = activity->causes & event->causes; causes; causes &= causes - 1)
		weight = fmax(weight, event->weights[__builtin_ctzll(causes)]);
	return weight * operations[OP_CYCLES] * activity->cost / PENALTY_CYCLES;
}

double hidden_count(const struct hidden_event *event, const struct activity *activity,
		    const double *operations)
{
	double instructions = operations[OP_INSTRUCTIONS], count = 0;
	double stalls = hidden_stalls(event, activity, operations);
	double background =
		instructions * 3e-4 * hidden_uniform_for(activity->code, event->config + 16);
	double nuisance = instructions * 0.5 * hidden_uniform_for(activity->row, 15);

	switch (event->kind) {
	case HIDDEN_DEAD:
	case HIDDEN_TABLED: /* see signals_count() */
		return 0;
	case HIDDEN_DECOY:
		count = instructions * 1e-4 *
			pow(100, hidden_uniform_for(activity->row, event->config + 16));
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
	return simulator.config.table ? __real_pfm_initialize() : -1;
}

WRAPPED(char *, perf_tables_read, void);
char *__wrap_perf_tables_read(void)
{
	return NULL; /* they are for the real CPU */
}

WRAPPED(void, host_cpu, struct cpu *cpu);
void __wrap_host_cpu(struct cpu *cpu)
{
	__real_host_cpu(cpu);
	if (simulator.config.table)
		snprintf(cpu->id, sizeof(cpu->id), "simulated-%u-%s",
			 (unsigned)simulator.config.seed, simulator.config.table);
	else
		snprintf(cpu->id, sizeof(cpu->id), "simulated-%u-%u",
			 (unsigned)simulator.config.seed, simulator.config.events);
	g_strlcpy(cpu->name, "a simulated PMU", sizeof(cpu->name));
}

static void add_cpus(void)
{
	if (!simulator.config.online) {
		fake_sysfs_link("/sys/devices", "devices");
		return;
	}
	fake_sysfs_write("0-127", "devices/system/cpu/possible");
	fake_sysfs_link(simulator.config.online, "devices/system/cpu/online");
}

void simulator_start(const struct simulator_config *config)
{
	simulator_stop();
	simulator.config = *config;
	simulator.shown = shown_causes();
	hidden_runs = 0;
	noise_state = config->seed;
	fake_sysfs_begin();
	add_cpus();
	fake_sysfs_link("/sys/kernel", "kernel");
	fake_sysfs_write(G_STRINGIFY(SIMULATED_TYPE), FAKE_DEVICES "cpu/type");
	fake_sysfs_write("config:0-7", FAKE_DEVICES "cpu/format/event");
	fake_sysfs_write("config:8-15", FAKE_DEVICES "cpu/format/umask");
	fake_sysfs_write(G_STRINGIFY(TURN_MILLISECONDS),
			 FAKE_DEVICES "cpu/perf_event_mux_interval_ms");
	if (config->table)
		table_start();
	else
		add_events();
	fake_sysfs_write(simulator.config.tagged_ops ? "0" : G_STRINGIFY(BEST_PRECISION),
			 FAKE_DEVICES "cpu/caps/max_precise");
	if (simulator.config.tagged_ops) {
		fake_sysfs_write(G_STRINGIFY(TAGGED_OPS_TYPE), FAKE_DEVICES "ibs_op/type");
		add_generic("ibs_op//", TAGGED_OPS_TYPE, 0, 1 << OP_CYCLES);
	}
	workload_start();
}

void simulator_stop(void)
{
	workload_stop();
	table_stop();
	fake_sysfs_end();
	map_clear(&by_encoding);
	ARRAY_FREE(simulator.events);
}
