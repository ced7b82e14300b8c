/* What the simulated driver accepts, schedules and counts. It follows Linux's x86 drivers. */
#include <errno.h>
#include <string.h>

#include "collector/pmu/x86.h"
#include "tests/simulator/table.h"

enum {
	WILD_FACTOR = 1000000,
};

/* Sets of counters have a bit for each. The general ones come first. */
enum {
	CONSTRAINED_COUNTERS = 0x3,
	PRECISE_COUNTERS = 0x7,
	FIXED_INSTRUCTIONS = 1 << 16,
	FIXED_CYCLES = 1 << 17,
	FIXED_SLOTS = 1 << 18,
	FIRST_METRIC_COUNTER = 1 << 19,
	/* The second registers are handed out in the same way. */
	OFF_CORE_REGISTERS = 3 << 27,
	FRONT_END_REGISTER = 1 << 29,
	LATENCY_REGISTER = 1 << 30,
	ALL_COUNTERS = 31,
};

/* The counters that each event of some groups could use. */
struct demand {
	size_t n;
	uint32_t fits[ALL_COUNTERS + 1];
};

static bool is_raw(const struct perf_event_attr *attr, uint64_t code_and_mask)
{
	return attr->type == SIMULATED_TYPE && (attr->config & CODE_AND_MASK) == code_and_mask;
}

static bool is_metric(const struct perf_event_attr *attr)
{
	return hidden_find(SIMULATED_TYPE, SLOTS) && attr->type == SIMULATED_TYPE &&
	       x86_is_metric(attr->config) && attr->config <= LAST_METRIC;
}

static bool is_broken(const struct counter *counter, enum breakage breakage)
{
	if (simulator.config.breakage != breakage)
		return false;
	if (!simulator.config.broken)
		return true;

	g_auto(GStrv) names = g_strsplit(simulator.config.broken, ",", -1);

	return g_strv_contains((const char *const *)names, counter->event->name);
}

static uint32_t general_counters(void)
{
	return (1U << simulator.config.counters) - 1;
}

static bool is_tabled(const struct counter *counter)
{
	return counter->event->kind == HIDDEN_TABLED;
}

static uint64_t programmed(const struct counter *counter)
{
	return table_config(counter->attr.type, counter->attr.config);
}

static uint32_t counters_for(const struct counter *counter)
{
	const struct perf_event_attr *attr = &counter->attr;
	uint32_t fits = general_counters();

	if (is_metric(attr))
		return FIRST_METRIC_COUNTER << (x86_mask(attr->config) & 7);
	if (is_raw(attr, SLOTS))
		return FIXED_SLOTS;
	if (counter->event->constrained)
		fits &= CONSTRAINED_COUNTERS;
	if (is_tabled(counter))
		fits &= table_counters(programmed(counter));
	if (attr->precise_ip)
		return is_tabled(counter) ? fits : fits & PRECISE_COUNTERS;
	if (!simulator.config.fixed || attr->type != PERF_TYPE_HARDWARE)
		return fits;
	return fits | (attr->config == PERF_COUNT_HW_CPU_CYCLES	    ? FIXED_CYCLES
		       : attr->config == PERF_COUNT_HW_INSTRUCTIONS ? FIXED_INSTRUCTIONS
								    : 0);
}

static void demand_add(struct demand *demand, uint32_t fits)
{
	if (demand->n <= ALL_COUNTERS)
		demand->fits[demand->n++] = fits;
}

static bool is_member(const struct counter *counter, size_t leader)
{
	return counter->fd >= 0 && counter->leader == leader;
}

static void demand_add_counter(struct demand *demand, const struct counter *counter)
{
	const struct perf_event_attr *attr = &counter->attr;

	if (attr->type == TAGGED_OPS_TYPE)
		return;
	demand_add(demand, counters_for(counter));
	if (!is_tabled(counter))
		return;
	/* AMD's count of FLOPs can grow too fast for one counter. */
	if (!table_is_intel() && x86_code(programmed(counter)) == 0x003)
		demand_add(demand, general_counters());
	if (table_register_bits(programmed(counter)))
		demand_add(demand, is_raw(attr, LOAD_LATENCY) ? LATENCY_REGISTER
				   : is_raw(attr, OFF_CORE) || is_raw(attr, OFF_CORE + 1)
					   ? OFF_CORE_REGISTERS
					   : FRONT_END_REGISTER);
}

static void demand_add_group(struct demand *demand, size_t leader)
{
	ARRAY_EACH(counter, counters)
		if (is_member(counter, leader))
			demand_add_counter(demand, counter);
}

/* As the kernel does it: the most constrained event first, and a fixed counter if there is one. */
static bool demand_is_met(const struct demand *demand)
{
	uint32_t used = 0;

	for (int choices = 0; choices <= (int)simulator.config.counters + 1; choices++)
		for (size_t i = 0; i < demand->n; i++) {
			uint32_t left = demand->fits[i] & ~used;

			if (__builtin_popcount(demand->fits[i]) != choices)
				continue;
			if (!left)
				return false;
			left = left & ~general_counters() ? left & ~general_counters() : left;
			used |= left & -left;
		}
	return true;
}

static bool group_has(size_t leader, uint64_t code_and_mask)
{
	ARRAY_EACH(counter, counters)
		if (is_member(counter, leader) && is_raw(&counter->attr, code_and_mask))
			return true;
	return false;
}

static bool lacks_its_helper(const struct counter *counter)
{
	return is_raw(&counter->attr, LOAD_LATENCY) &&
	       hidden_find(SIMULATED_TYPE, LOAD_LATENCY_HELPER) &&
	       !group_has(counter->leader, LOAD_LATENCY_HELPER);
}

static int admit_tagged_ops(const struct counter *counter)
{
	const struct perf_event_attr *attr = &counter->attr;

	if (attr->exclude_kernel || attr->exclude_user || attr->exclude_hv || attr->exclude_guest)
		return -EINVAL;
	return simulator.config.linux_6_1 && counter->tid != -1 ? -EINVAL : 0;
}

static int admit_precision(const struct counter *counter)
{
	const struct perf_event_attr *attr = &counter->attr;

	if (!attr->precise_ip)
		return 0;
	if (attr->precise_ip > (simulator.config.tagged_ops ? 0 : BEST_PRECISION))
		return -EOPNOTSUPP;
	if (!attr->sample_period || attr->precise_ip > counter->event->precise)
		return -EINVAL;
	return attr->sample_type & PERF_SAMPLE_DATA_SRC && lacks_its_helper(counter) ? -ENODATA : 0;
}

static int admit_metric(const struct counter *counter)
{
	if (counter->attr.sample_period || counter->leader >= counters.n)
		return -EINVAL;

	const struct perf_event_attr *leader = &counters.at[counter->leader].attr;

	return is_raw(leader, SLOTS) && !leader->sample_period ? 0 : -EINVAL;
}

int rules_admit(struct counter *counter)
{
	static const struct hidden_event undefined = { .kind = HIDDEN_DEAD };
	static const struct hidden_event tabled = { .kind = HIDDEN_TABLED,
						    .precise = BEST_PRECISION };
	const struct perf_event_attr *attr = &counter->attr;
	bool any_thread = attr->type == SIMULATED_TYPE && attr->config & ANY_THREAD;
	struct demand demand = { 0 };

	if (simulator.config.unprivileged &&
	    (!attr->exclude_kernel || counter->tid == -1 || any_thread))
		return -EACCES;
	counter->event = hidden_find(attr->type, attr->config);
	if (!counter->event && attr->type != SIMULATED_TYPE)
		return -ENOENT;
	if (!counter->event && simulator.config.table)
		counter->event = &tabled;
	else if (!counter->event ||
		 (is_raw(attr, OFF_CORE) && attr->config1 != counter->event->config1))
		counter->event = &undefined;
	if (is_broken(counter, BROKEN_REFUSED))
		return -ENOENT;
	if (attr->type == TAGGED_OPS_TYPE)
		return admit_tagged_ops(counter);

	uint64_t register_bits = is_tabled(counter) ? table_register_bits(programmed(counter)) : 0;

	if (register_bits && attr->config1 & ~register_bits)
		return -EINVAL;

	int err = is_metric(attr) ? admit_metric(counter) : admit_precision(counter);

	if (err)
		return err;
	/* The driver checks a group against an empty PMU, and so overlooks the watchdog. */
	demand_add_group(&demand, counter->leader);
	demand_add_counter(&demand, counter);
	return demand_is_met(&demand) ? 0 : -EINVAL;
}

bool rules_fit(const size_t *leaders, size_t n)
{
	struct demand demand = { 0 };

	if (simulator.config.watchdog)
		demand_add(&demand,
			   general_counters() | (simulator.config.fixed ? FIXED_CYCLES : 0));
	for (size_t i = 0; i < n; i++) {
		ARRAY_EACH(counter, counters)
			if (is_member(counter, leaders[i]) && is_broken(counter, BROKEN_IDLE))
				return false;
		demand_add_group(&demand, leaders[i]);
	}
	return demand_is_met(&demand);
}

double rules_count(const struct counter *counter, const struct activity *activity,
		   const double *operations)
{
	const struct perf_event_attr *attr = &counter->attr;

	if ((activity->in_kernel ? attr->exclude_kernel : attr->exclude_user) ||
	    is_broken(counter, BROKEN_ZERO) || lacks_its_helper(counter) ||
	    (is_raw(attr, LOAD_LATENCY) && !attr->precise_ip && !simulator.config.tagged_ops))
		return 0;

	double count = is_tabled(counter) ? signals_count(programmed(counter), attr->config1,
							  activity, operations)
					  : hidden_count(counter->event, activity, operations);

	return count * (is_broken(counter, BROKEN_WILD) ? WILD_FACTOR : 1);
}

bool rules_samples(const struct counter *counter)
{
	return !is_broken(counter, BROKEN_UNSAMPLED);
}
