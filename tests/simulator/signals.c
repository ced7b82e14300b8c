/* What an encoding counts on a CPU made from a table. A signal is one thing that happens in the
 * core; a unit mask picks some of its code's signals, and a counter mask turns their sum into
 * cycles. */
#include <math.h>
#include <string.h>

#include "base/map.h"
#include "collector/pmu/x86.h"
#include "tests/simulator/table.h"

enum {
	CODES = 0x300,
	MASKS = 0x100,
	MOST_PER_CYCLE = 8,
	/* A code with more entries than this has two fields of four bits, each a number. */
	MOST_ENTRIES_OF_BITS = 16,
};

#define RARE_SHARE 0.4	 /* of signals: they happen only under their one to three causes */
#define EXACT_SHARE 0.25 /* of codes: only the masks of the table count */
#define RUN_NOISE 0.05
#define COUNTER_NOISE 0.002

struct signal {
	struct hidden_event follows;
	double background; /* the most per instruction */
	bool wide;	   /* several can happen in a cycle */
	double duration;   /* in cycles */
};

struct code {
	ARRAY(struct signal) signals;
	uint64_t picks[MASKS]; /* a bit for each signal */
	bool listed[MASKS];
	unsigned entries;
	bool stalls; /* each entry has its unit mask as its counter mask */
};

/* All that an encoding's count depends on. */
struct response {
	const struct signal *signals;
	uint64_t picks;
	unsigned at_least, factor;
	bool inverted, starts;
};

static struct code *codes;
static ARRAY(struct signal) by_register;
static struct map register_index;

static unsigned counter_mask(uint64_t config)
{
	return config >> X86_COUNTER_MASK_SHIFT & 0xff;
}

/* Two fixed counters have a second name, and the two off-core registers are alike. */
static uint64_t usual_config(uint64_t config)
{
	if (!table_is_intel())
		return config;
	return config == 0x100		? 0xc0
	       : config == 0x200	? 0x3c
	       : config == OFF_CORE + 1 ? OFF_CORE
					: config;
}

static unsigned operations_of(uint64_t config)
{
	static const struct {
		uint64_t intel, amd;
		unsigned operations;
	} known[] = {
		{ 0x3c, 0x76, 1 << OP_CYCLES },	  { 0xc0, 0xc0, 1 << OP_INSTRUCTIONS },
		{ 0x81d0, 0x129, 1 << OP_LOADS }, { 0x82d0, 0x229, 1 << OP_STORES },
		{ 0x20c4, 0xc4, 1 << OP_TAKEN },  { 0xc4, 0xc2, 1 << OP_TAKEN | 1 << OP_NOT_TAKEN },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
		if (config == (table_is_intel() ? known[i].intel : known[i].amd))
			return known[i].operations;
	return 0;
}

static struct signal draw_signal(uint64_t config)
{
	bool rare = simulator_uniform() < RARE_SHARE;
	struct signal signal = {
		.follows = hidden_mixture(HIDDEN_SHARED, hidden_draw_cause(simulator.shown),
					  (unsigned)(3 * simulator_uniform()), simulator.shown,
					  0.05, 1),
		.background = rare ? 0 : 1e-4 * pow(1000, simulator_uniform()),
		.duration = 1,
	};

	signal.follows.config = (uint64_t)(simulator_uniform() * 0x1p52); /* sets its noise */
	signal.follows.operations = operations_of(config);
	return signal;
}

static uint64_t add_signal(unsigned code, unsigned mask)
{
	*ARRAY_ADD(codes[code].signals) = draw_signal(x86_config(code, mask));
	g_assert(codes[code].signals.n <= 64);
	return 1ULL << (codes[code].signals.n - 1);
}

/* A mask counts the listed masks that it contains. A listed one with more bits adds a signal. */
static void connect_bits(unsigned code)
{
	struct code *own = &codes[code];
	bool exact = own->stalls || !code || simulator_uniform() < EXACT_SHARE;

	if (own->listed[0])
		own->picks[0] = add_signal(code, 0);
	for (unsigned mask = 1; mask < MASKS; mask++) {
		unsigned covered = 0;

		if (exact && !own->listed[mask])
			continue;
		for (unsigned part = (mask - 1) & mask; part; part = (part - 1) & mask)
			if (own->listed[part] && !own->stalls && code) {
				own->picks[mask] |= own->picks[part];
				covered |= part;
			}
		if (own->listed[mask] && covered != mask)
			own->picks[mask] |= add_signal(code, mask);
		if (own->entries == 1 && own->listed[0]) /* it ignores the mask */
			own->picks[mask] = own->picks[0];
	}
}

/* The number 15 stands for all the others of its field. */
static void connect_fields(unsigned code)
{
	struct code *own = &codes[code];

	for (unsigned shift = 0; shift <= 4; shift += 4)
		for (unsigned number = 1; number < 15; number++)
			if (own->listed[number << shift]) {
				own->picks[number << shift] = add_signal(code, number << shift);
				own->picks[15 << shift] |= own->picks[number << shift];
			}
	for (unsigned mask = 0; mask < MASKS; mask++)
		own->picks[mask] = own->picks[mask & 0x0f] | own->picks[mask & 0xf0];
}

static void list_entry(uint64_t config)
{
	struct code *code = &codes[x86_code(config)];
	bool like_a_stall = x86_mask(config) && counter_mask(config) == x86_mask(config);

	code->stalls = like_a_stall && (code->stalls || !code->entries);
	code->entries += !code->listed[x86_mask(config)];
	code->listed[x86_mask(config)] = true;
}

/* Its name and its counter mask say whether an entry's signals come in numbers, and last. */
static void shape_signals(const struct event *entry)
{
	uint64_t config = usual_config(entry->config);
	struct code *code = &codes[x86_code(config)];
	bool wide = counter_mask(config) > 1 || config & X86_INVERT ||
		    g_regex_match_simple("UOPS|_OPS|PENDING|OUTSTANDING|SLOTS|MAB_COUNT",
					 entry->name, 0, 0);
	bool lasts = config & X86_EDGE ||
		     g_regex_match_simple("CYCLES|STALL|ACTIVE|BUSY|PENDING|EMPTY|FULL",
					  entry->name, 0, 0);

	for (size_t i = 0; i < code->signals.n && !code->stalls; i++)
		if (code->picks[x86_mask(config)] >> i & 1) {
			code->signals.at[i].wide |= wide;
			if (lasts)
				code->signals.at[i].duration = 3 + 20 * simulator_uniform();
		}
}

void signals_start(void)
{
	codes = g_new0(struct code, CODES);
	ARRAY_EACH(entry, table_entries) {
		if (!table_register_bits(entry->config)) {
			list_entry(usual_config(entry->config));
			continue;
		}
		map_put(&register_index, hash_mix(entry->config, entry->config1), by_register.n);
		*ARRAY_ADD(by_register) = draw_signal(entry->config);
	}
	for (uint64_t metric = FIRST_METRIC; table_is_intel() && metric <= LAST_METRIC;
	     metric += 1 << X86_MASK_SHIFT)
		list_entry(metric);
	for (unsigned code = 0; code < CODES; code++) {
		codes[code].stalls &= codes[code].entries > 1;
		if (codes[code].entries > MOST_ENTRIES_OF_BITS)
			connect_fields(code);
		else if (codes[code].entries)
			connect_bits(code);
	}
	ARRAY_EACH(entry, table_entries)
		shape_signals(entry);
}

void signals_stop(void)
{
	for (unsigned code = 0; codes && code < CODES; code++)
		ARRAY_FREE(codes[code].signals);
	g_clear_pointer(&codes, g_free);
	ARRAY_FREE(by_register);
	map_clear(&register_index);
}

/* The first of those that are left. */
static const struct signal *next_pick(const struct response *response, uint64_t left)
{
	return &response->signals[__builtin_ctzll(left)];
}

/* Drops the modifiers that change nothing, so that equal responses are equal structs. */
static struct response modified(struct response response, uint64_t config)
{
	bool wide = false, lasts = false;

	for (uint64_t left = response.picks; left; left &= left - 1) {
		const struct signal *signal = next_pick(&response, left);

		wide |= signal->wide;
		lasts |= signal->duration > 1;
	}
	response.at_least = counter_mask(config);
	response.starts = response.at_least && config & X86_EDGE && lasts;
	response.inverted = response.at_least && config & X86_INVERT && !(config & X86_EDGE);
	if (response.at_least > (wide ? MOST_PER_CYCLE : 1))
		response.picks = 0;
	if (!wide)
		response.at_least = 0;
	return response;
}

static struct response response_of(uint64_t config, uint64_t config1)
{
	config = usual_config(config);
	if (table_register_bits(config)) {
		size_t index = map_get(&register_index, hash_mix(config, config1));

		if (index == NONE)
			return (struct response){ 0 };
		return (struct response){ &by_register.at[index], 1, .factor = 1 };
	}
	if (x86_code(config) >= CODES)
		return (struct response){ 0 };

	const struct code *code = &codes[x86_code(config)];
	unsigned mask = x86_mask(config);
	struct response response = { code->signals.at, code->picks[mask], .factor = 1 };

	if (!code->stalls)
		return modified(response, config);
	/* Without its counter mask, a stall counts nothing for odd seeds, and else adds its mask.
	 */
	if (!counter_mask(config) && simulator.config.seed % 2 == 0)
		response.factor = mask;
	else if (counter_mask(config) != mask)
		response.picks = 0;
	return response;
}

static double signal_count(const struct signal *signal, const struct activity *activity,
			   const double *operations)
{
	const struct hidden_event *follows = &signal->follows;
	double count = 0;

	if (follows->operations) {
		for (unsigned i = 0; i < OPERATIONS; i++)
			count += follows->operations >> i & 1 ? operations[i] : 0;
		return count;
	}
	count = hidden_stalls(follows, activity, operations) +
		operations[OP_INSTRUCTIONS] * signal->background *
			hidden_uniform_for(activity->code, follows->config);

	/* All counters of one run see the same signal. */
	double luck = 2 * hidden_uniform_for(hidden_runs, follows->config) - 1;

	return fmax(count + luck * (RUN_NOISE * count + sqrt(count)), 0);
}

double signals_count(uint64_t config, uint64_t config1, const struct activity *activity,
		     const double *operations)
{
	struct response response = response_of(config, config1);
	double count = 0;

	for (uint64_t left = response.picks; left; left &= left - 1) {
		const struct signal *signal = next_pick(&response, left);
		double own = signal_count(signal, activity, operations);
		/* The chance that another one follows in the same cycle. */
		double more = signal->wide ? 0.4 + 0.4 * hidden_uniform_for(~activity->code,
									    signal->follows.config)
					   : 0;

		if (response.at_least)
			own *= (1 - more) * pow(more, response.at_least - 1);
		count += response.starts ? own / signal->duration : own;
	}
	if (response.at_least || response.inverted)
		count = fmin(count, 0.95 * operations[OP_CYCLES]);
	if (response.inverted)
		count = operations[OP_CYCLES] - count;
	return count * response.factor * (1 + COUNTER_NOISE * (2 * simulator_uniform() - 1));
}

static bool differ_in_picks_alone(struct response a, struct response b)
{
	return a.signals == b.signals && a.at_least == b.at_least && a.factor == b.factor &&
	       a.inverted == b.inverted && a.starts == b.starts;
}

static struct response response_of_event(const struct event *event)
{
	return response_of(table_config(event->type, event->config), event->config1);
}

enum table_finding signals_find(const struct event *entry, const struct event_table *events)
{
	struct response wanted = response_of(entry->config, entry->config1);
	uint64_t summed = 0;
	bool same = false;

	for (int size = 1; size <= __builtin_popcountll(wanted.picks); size++)
		ARRAY_EACH(event, *events) {
			struct response got = response_of_event(event);

			if (!differ_in_picks_alone(got, wanted) ||
			    __builtin_popcountll(got.picks) != size)
				continue;
			if (got.picks == wanted.picks && event->config == entry->config)
				return TABLE_ITSELF;
			same |= got.picks == wanted.picks;
			if (!(got.picks & (summed | ~wanted.picks)))
				summed |= got.picks;
		}
	if (same)
		return TABLE_SAME;
	return summed && summed == wanted.picks && !wanted.at_least && !wanted.inverted
		       ? TABLE_SUM
		       : TABLE_MISSED;
}
