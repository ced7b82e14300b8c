/* The account of several runs. */
#include "profile/account_private.h"

/* What each account's shares are multiplied by: its part of the seconds of both. */
struct weights {
	double all, one;
};

/* The element of the array with that key, which is added zeroed if it is new. */
#define FIND_OR_ADD(array, by_key, key)                                                            \
	(map_get(by_key, key) < (array).n ? &(array).at[map_get(by_key, key)]                      \
					  : (map_put(by_key, key, (array).n), ARRAY_ADD(array)))

static void add_hot_spots(struct account *all, const struct account *one, struct weights weights)
{
	struct map by_key = { 0 };

	ARRAY_EACH(spot, all->hot_spots) {
		map_put(&by_key, frame_spot_key(&spot->place), (size_t)(spot - all->hot_spots.at));
		spot->share *= weights.all;
		spot->kernel *= weights.all;
		spot->blocked *= weights.all;
	}
	ARRAY_EACH(spot, one->hot_spots) {
		uint64_t key = frame_spot_key(&spot->place);
		struct hot_spot *sum = FIND_OR_ADD(all->hot_spots, &by_key, key);

		if (spot->share * weights.one > sum->share) {
			hot_spot_clear(sum);
			sum->place = frame_copy(&spot->place);
			sum->inlined = g_strdup(spot->inlined);
			sum->callee = g_strdup(spot->callee);
			sum->process = g_strdup(spot->process);
		}
		sum->share += spot->share * weights.one;
		sum->kernel += spot->kernel * weights.one;
		sum->blocked += spot->blocked * weights.one;
	}
	map_clear(&by_key);
}

static void add_runtimes(struct account *all, const struct account *one, struct weights weights)
{
	struct map by_key = { 0 };

	ARRAY_EACH(runtime, all->runtimes) {
		map_put(&by_key, hash_text(0, runtime->name), (size_t)(runtime - all->runtimes.at));
		runtime->share *= weights.all;
	}
	ARRAY_EACH(runtime, one->runtimes) {
		uint64_t key = hash_text(0, runtime->name);
		struct runtime_time *sum = FIND_OR_ADD(all->runtimes, &by_key, key);

		if (!sum->name)
			sum->name = g_strdup(runtime->name);
		sum->share += runtime->share * weights.one;
	}
	map_clear(&by_key);
}

static void add_lines(struct function_time *sum, const struct function_time *function,
		      double weight)
{
	struct map by_key = { 0 };

	ARRAY_EACH(line, sum->lines)
		map_put(&by_key, hash_text(line->line, line->file), (size_t)(line - sum->lines.at));
	ARRAY_EACH(line, function->lines) {
		uint64_t key = hash_text(line->line, line->file);
		struct line_share *known = FIND_OR_ADD(sum->lines, &by_key, key);

		if (!known->file)
			*known = (struct line_share){ g_strdup(line->file),
						      g_strdup(line->source_hash), line->line, 0 };
		known->share += line->share * weight;
	}
	function_lines_sort(sum);
	map_clear(&by_key);
}

/* Variances add up, and each is share * share / samples. */
static void add_estimate(double *share, double *samples, double more_share, double more_samples)
{
	double variance = (*samples > 0 ? *share * *share / *samples : 0) +
			  (more_samples > 0 ? more_share * more_share / more_samples : 0);

	*share += more_share;
	*samples = equal_samples(*share, variance);
}

static void add_functions(struct account *all, const struct account *one, struct weights weights)
{
	struct map by_key = { 0 };

	ARRAY_EACH(function, all->functions) {
		map_put(&by_key, frame_function_key(&function->frame),
			(size_t)(function - all->functions.at));
		function->self *= weights.all;
		function->total *= weights.all;
		ARRAY_EACH(line, function->lines)
			line->share *= weights.all;
	}
	ARRAY_EACH(function, one->functions) {
		uint64_t key = frame_function_key(&function->frame);
		struct function_time *sum = FIND_OR_ADD(all->functions, &by_key, key);

		if (sum->total <= 0 || (function->frame.file && !sum->frame.file)) {
			frame_clear(&sum->frame);
			sum->frame = frame_copy(&function->frame);
		}
		add_estimate(&sum->self, &sum->self_samples, function->self * weights.one,
			     function->self_samples);
		add_estimate(&sum->total, &sum->total_samples, function->total * weights.one,
			     function->total_samples);
		add_lines(sum, function, weights.one);
	}
	map_clear(&by_key);
}

static void add_system_calls(struct account *all, const struct account *one, struct weights weights)
{
	struct map by_key = { 0 };

	ARRAY_EACH(call, all->system_calls) {
		map_put(&by_key, system_call_key(call->name, &call->caller),
			(size_t)(call - all->system_calls.at));
		call->share *= weights.all;
		call->blocked *= weights.all;
	}
	ARRAY_EACH(call, one->system_calls) {
		uint64_t key = system_call_key(call->name, &call->caller);
		struct system_call_time *sum = FIND_OR_ADD(all->system_calls, &by_key, key);

		if (!sum->name) {
			sum->name = g_strdup(call->name);
			sum->caller = frame_copy(&call->caller);
		}
		sum->share += call->share * weights.one;
		sum->blocked += call->blocked * weights.one;
	}
	map_clear(&by_key);
}

static void add_waits(struct account *all, const struct account *one, struct weights weights)
{
	struct map by_key = { 0 };

	ARRAY_EACH(wait, all->waits) {
		map_put(&by_key, wait_key(wait->kind, &wait->place),
			(size_t)(wait - all->waits.at));
		wait->share *= weights.all;
	}
	ARRAY_EACH(wait, one->waits) {
		uint64_t key = wait_key(wait->kind, &wait->place);
		struct wait_time *sum = FIND_OR_ADD(all->waits, &by_key, key);

		if (sum->seconds <= 0) {
			sum->kind = wait->kind;
			sum->system_call = g_strdup(wait->system_call);
			sum->place = frame_copy(&wait->place);
		}
		sum->seconds += wait->seconds;
		sum->share += wait->share * weights.one;
	}
	map_clear(&by_key);
}

void account_add(struct account *all, const struct account *one)
{
	if (one->seconds <= 0)
		return;

	double seconds = all->seconds + one->seconds;
	struct weights weights = { all->seconds / seconds, one->seconds / seconds };

	all->unjudged_known = one->unjudged_known && (all->unjudged_known || all->seconds <= 0);
	all->seconds = seconds;
	all->samples += one->samples;
	all->user = all->user * weights.all + one->user * weights.one;
	all->kernel = all->kernel * weights.all + one->kernel * weights.one;
	all->blocked = all->blocked * weights.all + one->blocked * weights.one;
	all->unjudged = all->unjudged * weights.all + one->unjudged * weights.one;
	add_hot_spots(all, one, weights);
	add_runtimes(all, one, weights);
	add_functions(all, one, weights);
	add_system_calls(all, one, weights);
	add_waits(all, one, weights);
	account_sort(all);
}
