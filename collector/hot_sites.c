#include "collector/hot_sites.h"

#include <math.h>

#define HOT_SHARE 0.004

uint64_t function_around(struct symbols *symbols, struct code_address code, uint64_t *end)
{
	uint64_t start;

	if (symbols_function(symbols, code, &start, end))
		return start;
	*end = (code.offset | 0xfff) + 1;
	return code.offset & ~0xfffULL;
}

uint64_t function_key(struct symbols *symbols, struct code_address code)
{
	uint64_t end;

	return hash_mix(code.module, function_around(symbols, code, &end));
}

static uint64_t address_key(struct code_address code)
{
	return hash_mix(code.module, code.offset);
}

static double time_share(const struct tally *tally, double running, double blocked)
{
	return running / fmax(tally->running, 1e-9) + blocked / fmax(tally->blocked, 1e-9);
}

bool is_hot(const struct tally *tally, double running, double blocked)
{
	return time_share(tally, running, blocked) >= HOT_SHARE;
}

/* The depth of the site's innermost function that is the user's, or else of its outermost. Only
 * `lines` show that a function came from a system header. */
static size_t own_depth(struct symbols *symbols, const struct site *site, bool lines)
{
	size_t depth = 0, n;

	for (; depth + 1 < site->depth; depth++) {
		struct code_address code = site->backtrace[depth];

		if (symbols_is_system(symbols, code.module))
			continue;

		const struct frame *frames = symbols_frames(symbols, code, lines, &n);

		if (!frames[n - 1].system)
			break;
	}
	return depth;
}

/* A line may spread its time over many small functions from system headers, none of them hot. So
 * the sites under a call that leads to a hot one are hot too. */
static void add_sites_under_hot_calls(const struct tally *tally, struct symbols *symbols, bool *hot)
{
	struct map calls = { 0 };

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		size_t depth = hot[i] ? own_depth(symbols, site, true) : 0;

		if (depth > own_depth(symbols, site, false) && depth + 1 < site->depth)
			map_put(&calls, address_key(site->backtrace[depth]), i);
	}
	for (size_t i = 0; calls.n && i < tally->sites.n; i++)
		for (size_t depth = 0; !hot[i] && depth < tally->sites.at[i].depth; depth++)
			hot[i] = map_get(&calls,
					 address_key(tally->sites.at[i].backtrace[depth])) != NONE;
	map_clear(&calls);
}

bool *find_hot_sites(const struct tally *tally, struct symbols *symbols)
{
	double *shares = g_new0(double, tally->sites.n);
	size_t *first = g_new(size_t, tally->sites.n);
	bool *hot = g_new(bool, tally->sites.n);
	struct map by_function = { 0 };

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		uint64_t key =
			function_key(symbols, site->backtrace[own_depth(symbols, site, false)]);

		first[i] = MIN(map_get(&by_function, key), i);
		map_put(&by_function, key, first[i]);
		shares[first[i]] += time_share(tally, site->running, site->blocked);
	}
	for (size_t i = 0; i < tally->sites.n; i++)
		hot[i] = shares[first[i]] >= HOT_SHARE;
	map_clear(&by_function);
	g_free(first);
	g_free(shares);
	add_sites_under_hot_calls(tally, symbols, hot);
	return hot;
}

struct code_address innermost_code(struct symbols *symbols, const struct site *site, bool lines)
{
	struct code_address landed = site->backtrace[0], cause = site->cause.code;
	size_t n;

	if (!lines || cause.module == NO_MODULE || site->cause.in_caller ||
	    function_key(symbols, cause) != function_key(symbols, landed))
		return landed;
	return symbols_frames(symbols, cause, true, &n)->line ? cause : landed;
}
