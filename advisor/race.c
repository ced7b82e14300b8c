#include "advisor/race.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* With this many candidates or more, a second run of the reference pays for itself. */
#define CROWD 3
/* A gain of fewer standard errors than this, after all rounds, would not win. */
#define DETECTABLE_ERRORS 2.5
/* An exact range reaches no further than this part of the gain, within those bounds. */
#define EXACT_PART 0.25
#define EXACT_LEAST 0.03
#define EXACT_MOST 0.12
/* The rounds that an open candidate is expected to need yet. */
#define LIKELY_ROUNDS 2

void attempt_settle(struct attempt *attempt, enum trial_verdict verdict, const char *format, ...)
{
	va_list arguments;

	attempt->verdict = verdict;
	va_start(arguments, format);
	g_vsnprintf(attempt->reason, sizeof(attempt->reason), format, arguments);
	va_end(arguments);
}

static bool is_open(const struct entrant *entrant)
{
	return entrant->result.verdict == TRIAL_OPEN;
}

bool entrant_is_out(const struct entrant *entrant)
{
	return entrant->result.verdict >= TRIAL_DIFFERS;
}

bool entrant_is_promising(const struct entrant *entrant)
{
	return entrant->result.verdict == TRIAL_FASTER ||
	       (!entrant_is_out(entrant) && entrant->gain.rounds > 1 &&
		entrant->gain.mean >= LEAST_GAIN && gain_quantile(&entrant->gain, 0.1) > 0);
}

void entrant_add_runs(struct entrant *sum, const struct attempt *more, unsigned runs)
{
	if (!runs)
		return;
	sum->runs += runs;
	sum->result.seconds += (more->seconds - sum->result.seconds) * runs / sum->runs;
	if (more->peak.bytes > sum->result.peak.bytes)
		sum->result.peak = more->peak;
}

const struct remedy *entrant_newest_remedy(const struct entrant *candidate)
{
	return candidate->recipe.at[candidate->recipe.n - 1];
}

/* A remedy is of no use unless it beats its rivals. But one that seems to gain is not to be called
 * the same, and another command is measured for its own sake. */
static double gain_to_beat(const struct entrant *candidate, const struct race *race)
{
	const struct remedy *remedy = entrant_newest_remedy(candidate);
	double gain = race->worthwhile;

	if (remedy->command || candidate->gain.mean > fmax(gain, candidate->gain.error))
		return gain;
	ARRAY_EACH(other, race->candidates)
		if (other != candidate && other->result.verdict == TRIAL_FASTER &&
		    remedies_are_rivals(entrant_newest_remedy(other), remedy))
			gain = fmax(gain, gain_quantile(&other->gain, 0.05));
	return gain;
}

/* Once another has won by more, a candidate need only show whether it deserves a turn beside that
 * one. */
static size_t most_rounds_for(const struct entrant *candidate, const struct race *race)
{
	ARRAY_EACH(other, race->candidates)
		if (other->result.verdict == TRIAL_FASTER &&
		    other->gain.mean > candidate->gain.mean &&
		    !entrant_newest_remedy(candidate)->command)
			return race->most_rounds / 2;
	return race->most_rounds;
}

static enum trial_verdict verdict_on(const struct entrant *candidate, const struct race *race,
				     bool last)
{
	const struct gain *gain = &candidate->gain;
	struct speedup range = gain_speedup_in_turns(gain);
	double rounds = (double)gain->rounds, most = (double)race->most_rounds;
	bool won =
		gain->mean >= LEAST_GAIN && range.low > 1 && gain_quantile(gain, race->chance) > 0;
	bool lost = range.high < 1;
	bool narrow = gain_quantile(gain, 0.975) - gain->mean <=
		      CLAMP(EXACT_PART * fabs(gain->mean), EXACT_LEAST, EXACT_MOST);
	double detectable = DETECTABLE_ERRORS * gain->error * sqrt(rounds / most);

	if (gain->rounds < 2 || (gain->rounds < race->least_rounds && !(last && (won || lost))))
		return TRIAL_OPEN;
	if ((won || lost) && race->exact && !narrow && !last && rounds < most / 2)
		return TRIAL_OPEN;
	if (won || lost)
		return won ? TRIAL_FASTER : TRIAL_SLOWER;

	double needed = gain_to_beat(candidate, race);
	bool hopeless = gain_quantile(gain, 0.9) < fmax(needed, detectable) &&
			gain_undisturbed(candidate->rounds, gain->rounds) < needed;

	return hopeless || gain->rounds >= most_rounds_for(candidate, race) ? TRIAL_SAME
									    : TRIAL_OPEN;
}

static bool is_timed(const struct entrant *entrant)
{
	return entrant->n_rounds && !entrant_is_out(entrant);
}

/* Of a single round. It is the candidates' median, which one burst does not move. */
static double common_error(const struct race *race)
{
	ARRAY(double) errors = { 0 };

	ARRAY_EACH(candidate, race->candidates)
		if (is_timed(candidate))
			*ARRAY_ADD(errors) = gain_of(candidate->rounds, candidate->n_rounds).error *
					     sqrt((double)candidate->n_rounds);

	double median = gsl_stats_median(errors.at, 1, errors.n);

	ARRAY_FREE(errors);
	return median;
}

/* A few runs can agree by chance. So no candidate is taken to be steadier than the others show the
 * machine to be, and one that was settled too soon comes back. */
static void judge(struct race *race, bool last)
{
	double common = common_error(race);

	ARRAY_EACH(candidate, race->candidates)
		if (is_timed(candidate)) {
			struct gain *gain = &candidate->gain;

			*gain = gain_of(candidate->rounds, candidate->n_rounds);
			gain->error = fmax(gain->error, common / sqrt((double)gain->rounds));
		}
	/* Twice, since a verdict depends on which of the others have won. */
	for (int pass = 0; pass < 2; pass++)
		ARRAY_EACH(candidate, race->candidates)
			if (is_timed(candidate))
				candidate->result.verdict = verdict_on(candidate, race, last);
}

struct order {
	ARRAY_FIELDS(struct entrant *);
};

/* The runs of one round, shuffled; none once the race is over. */
static void draw_order(struct order *order, struct race *race, GRand *random)
{
	order->n = 0;
	ARRAY_EACH(candidate, race->candidates)
		if (is_open(candidate) && is_open(&race->reference))
			*ARRAY_ADD(*order) = candidate;
	for (size_t left = order->n >= CROWD ? ROUND_MOST_REFERENCES : !!order->n; left; left--)
		*ARRAY_ADD(*order) = &race->reference;
	for (size_t i = order->n; i > 1; i--) {
		size_t other = (size_t)g_rand_int_range(random, 0, (gint32)i);
		struct entrant *moved = order->at[other];

		order->at[other] = order->at[i - 1];
		order->at[i - 1] = moved;
	}
}

static int run_once(struct entrant *entrant, const struct stopwatch *stopwatch, double *seconds)
{
	struct attempt attempt = { 0 };
	int err = stopwatch->run(stopwatch->context, &entrant->recipe, &attempt);

	if (err)
		return err;
	entrant_add_runs(entrant, &attempt, 1);
	if (attempt.verdict != TRIAL_OPEN)
		entrant->result = attempt;
	*seconds = attempt.seconds;
	return 0;
}

static int run_round(struct race *race, const struct order *order, size_t number,
		     const struct stopwatch *stopwatch)
{
	double rounds_left = fmax((double)race->least_rounds - (double)number, LIKELY_ROUNDS);
	struct round round = { 0 };

	for (size_t i = 0; i < order->n; i++) {
		struct entrant *entrant = order->at[i];

		stopwatch->progress(stopwatch->context, race->stage,
				    rounds_left * (double)order->n - (double)i + race->runs_after);

		int err = run_once(entrant, stopwatch,
				   entrant == &race->reference
					   ? &round.references[round.n_references++]
					   : &entrant->rounds[entrant->n_rounds].candidate);

		if (err || !is_open(&race->reference))
			return err;
	}
	ARRAY_EACH(candidate, race->candidates)
		if (is_open(candidate)) {
			round.candidate = candidate->rounds[candidate->n_rounds].candidate;
			candidate->rounds[candidate->n_rounds++] = round;
		}
	judge(race, false);
	return 0;
}

int race_run(struct race *race, const struct stopwatch *stopwatch, GRand *random)
{
	struct order order = { 0 };
	int err = 0;

	for (size_t number = 0; !err; number++) {
		draw_order(&order, race, random);

		/* A verdict takes two rounds, so those come before any later stage. */
		double runs = (double)order.n + (number < 2 ? 0 : race->runs_after);

		if (!order.n || runs * stopwatch->run_seconds(stopwatch->context) >
					stopwatch->seconds_left(stopwatch->context))
			break;
		err = run_round(race, &order, number, stopwatch);
	}
	judge(race, true);
	ARRAY_FREE(order);
	return err;
}
