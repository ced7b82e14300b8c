#include "advisor/function_diff.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "profile/names.h"

#define LEAST_SHARE 0.005
#define MOST_SAMPLES 1e5 /* more add nothing beside the least factor, and GSL may not converge */

enum side {
	BEFORE,
	AFTER,
	SIDES,
};

/* One function in both runs; it is NULL where it had no sample. */
struct pair {
	const struct function_time *in[SIDES];
};

struct pairs {
	ARRAY_FIELDS(struct pair);
};

/* A time, as so many samples of equal length. */
struct estimate {
	double seconds, per_sample;
	double unsampled; /* seconds of the run that it may hold besides */
};

static uint64_t text_key(char *name)
{
	/* A name that came through JSON has lost its invalid bytes. */
	g_autofree char *valid = g_utf8_make_valid(name, -1);

	g_free(name);
	return hash_text(0, valid);
}

/* The program may have another name now. */
static uint64_t name_key(const struct frame *frame)
{
	return text_key(frame->function ? g_strdup(frame->function) : frame_name(frame));
}

/* The fix may have changed its parameters, or have made the compiler clone it as "name.isra.0". */
static uint64_t short_name_key(const struct frame *frame)
{
	static const char *const clone_marks[] = { " [clone ", ".isra.",     ".constprop.",
						   ".part.",   ".lto_priv.", ".llvm." };
	char *name = frame_name(frame);

	for (size_t i = 0; i < G_N_ELEMENTS(clone_marks); i++) {
		char *mark = strstr(name, clone_marks[i]);

		if (mark)
			*mark = 0;
	}
	return text_key(name);
}

/* Joins the halves that have the same key; of several, the hottest. */
static void join_by(struct pairs *pairs, uint64_t (*key)(const struct frame *))
{
	struct map waiting = { 0 };

	for (size_t i = pairs->n; i--;)
		if (pairs->at[i].in[BEFORE] && !pairs->at[i].in[AFTER])
			map_put(&waiting, key(&pairs->at[i].in[BEFORE]->frame), i);
	ARRAY_EACH(half, *pairs) {
		size_t other = half->in[AFTER] && !half->in[BEFORE]
				       ? map_get(&waiting, key(&half->in[AFTER]->frame))
				       : NONE;

		if (other != NONE && !pairs->at[other].in[AFTER])
			pairs->at[other].in[AFTER] = g_steal_pointer(&half->in[AFTER]);
	}
	map_clear(&waiting);
}

static struct pairs pair_up(const struct scaled_account *runs)
{
	struct pairs pairs = { 0 };

	for (enum side side = 0; side < SIDES; side++)
		ARRAY_EACH(function, runs[side].account->functions)
			ARRAY_ADD(pairs)->in[side] = function;
	join_by(&pairs, frame_function_key);
	join_by(&pairs, name_key);
	join_by(&pairs, short_name_key);
	return pairs;
}

static struct estimate estimate_of(struct scaled_account run, const struct function_time *function,
				   bool total)
{
	double whole = run.account->seconds * run.scale;
	double share = !function ? 0 : total ? function->total : function->self;
	double samples = !function ? 0 : total ? function->total_samples : function->self_samples;
	struct estimate estimate = { .seconds = share > 0 ? share * whole : 0,
				     .per_sample = whole / fmax(run.account->samples, 1),
				     .unsampled = fmax(run.account->unjudged * whole, 0) };

	if (estimate.seconds > 0 && samples > 0)
		estimate.per_sample = estimate.seconds / fmin(samples, MOST_SAMPLES);
	return estimate;
}

/* The chance of so many samples on the longer side, if it is longer by just the least factor.
 * Given their sum, two Poisson counts split binomially, and that tail is the beta distribution's.
 */
static double chance_of(struct estimate longer, struct estimate shorter)
{
	/* Samples are denser early in a run, so one that has none may have met the sparse ones. */
	if (!shorter.seconds)
		shorter.per_sample = fmax(shorter.per_sample, longer.per_sample);
	shorter.seconds += fmax(shorter.unsampled - longer.unsampled, 0);

	double odds = FUNCTION_LEAST_FACTOR * shorter.per_sample / longer.per_sample;
	double many = longer.seconds / longer.per_sample,
	       few = shorter.seconds / shorter.per_sample;

	if (!(many >= 1 && many > odds * few && many <= 2 * MOST_SAMPLES &&
	      few <= 2 * MOST_SAMPLES && isfinite(odds)))
		return 1;
	return fmin(2 * gsl_cdf_beta_P(odds / (1 + odds), many, few + 1), 1);
}

static struct time_change compare_times(const struct scaled_account *runs, const struct pair *pair,
					bool total)
{
	struct estimate before = estimate_of(runs[BEFORE], pair->in[BEFORE], total);
	struct estimate after = estimate_of(runs[AFTER], pair->in[AFTER], total);

	return (struct time_change){
		.before = before.seconds,
		.after = after.seconds,
		.error =
			sqrt(before.seconds * before.per_sample + after.seconds * after.per_sample),
		.p = before.seconds > after.seconds ? chance_of(before, after)
						    : chance_of(after, before),
	};
}

static int compare_chances(const void *a, const void *b)
{
	double left = (*(struct time_change *const *)a)->p,
	       right = (*(struct time_change *const *)b)->p;

	return (left > right) - (left < right);
}

/* Holm's method, which holds however the tests depend on each other. */
static void set_trends(struct function_changes *changes)
{
	g_autoptr(GPtrArray) tests = g_ptr_array_new();

	ARRAY_EACH(change, *changes) {
		g_ptr_array_add(tests, &change->self);
		g_ptr_array_add(tests, &change->total);
	}
	g_ptr_array_sort(tests, compare_chances);
	for (unsigned i = 0; i < tests->len; i++) {
		struct time_change *test = tests->pdata[i];

		if (test->p * (tests->len - i) > FUNCTION_FALSE_ALARM_RATE)
			break;
		test->trend = test->after < test->before ? TREND_FASTER : TREND_SLOWER;
	}
	ARRAY_EACH(change, *changes)
		change->by_total = change->total.trend && change->total.trend != change->self.trend;
}

static int compare_changes(const void *a, const void *b)
{
	const struct function_change *left = a, *right = b;
	const struct time_change *x = function_change_main(left), *y = function_change_main(right);
	double excess = fabs(y->after - y->before) - fabs(x->after - x->before);

	if (!x->trend != !y->trend)
		return x->trend ? -1 : 1;
	if (left->by_total != right->by_total)
		return left->by_total ? 1 : -1;
	return excess ? (excess > 0) - (excess < 0)
		      : g_strcmp0(left->frame->function, right->frame->function);
}

static bool matters(const struct function_time *function)
{
	return function && function->total >= LEAST_SHARE;
}

void functions_compare(struct function_changes *changes, struct scaled_account before,
		       struct scaled_account after)
{
	const struct scaled_account runs[SIDES] = { before, after };
	struct pairs pairs = pair_up(runs);

	ARRAY_EACH(pair, pairs)
		if (matters(pair->in[BEFORE]) || matters(pair->in[AFTER]))
			*ARRAY_ADD(*changes) = (struct function_change){
				.frame = &pair->in[pair->in[AFTER] ? AFTER : BEFORE]->frame,
				.self = compare_times(runs, pair, false),
				.total = compare_times(runs, pair, true),
			};
	ARRAY_FREE(pairs);
	set_trends(changes);
	if (changes->n)
		qsort(changes->at, changes->n, sizeof(*changes->at), compare_changes);
}

const struct time_change *function_change_main(const struct function_change *change)
{
	return change->by_total ? &change->total : &change->self;
}

const char *trend_name(enum trend trend)
{
	return trend == TREND_FASTER ? "faster" : trend == TREND_SLOWER ? "slower" : "same";
}
