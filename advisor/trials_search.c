#include "advisor/trials_search.h"

#include <errno.h>
#include <math.h>

/* The chance that any useless remedy is called faster. It is divided among the remedies, and among
 * the looks at each; ten looks at growing sums are as much as about four apart. */
#define FALSE_WIN_CHANCE 0.05
#define INDEPENDENT_LOOKS 4
/* At each look in the last stage, which has one candidate. */
#define FINAL_CHANCE 0.005
/* A remedy that is added in error does little harm, and the sum is measured again. */
#define ADDITION_CHANCE 0.05

#define WORTHWHILE_GAIN 0.03
/* A caution or a library to ship, and a profile to keep, must be paid for with this much gain. */
#define BURDEN 0.01
/* Of a budget, at most this much is kept for the last stage. */
#define FINAL_PART 0.4

enum {
	LIKELY_FIRST_ROUNDS = 3,
	MOST_FIRST_ROUNDS = 10,
	MOST_ADDITION_ROUNDS = 10,
	LEAST_FINAL_ROUNDS = 5,
	FEWEST_RUNS = 4, /* for a verdict: two rounds of one candidate */
};

struct search {
	struct trials *trials;
	const struct stopwatch *stopwatch;
	GRand *random;
	size_t wanted;	   /* remedies */
	double final_runs; /* that the budget must have room for */
	unsigned mishaps;  /* runs that went wrong */
};

/* The budget's seconds that are left after so many runs. */
static double spare_seconds(const struct search *search, double runs)
{
	const struct stopwatch *stopwatch = search->stopwatch;

	return stopwatch->seconds_left(stopwatch->context) -
	       runs * stopwatch->run_seconds(stopwatch->context);
}

/* Enters the recipe, unless the budget has no room for it. */
static int enter(struct search *search, struct race *race, struct recipe recipe)
{
	const struct stopwatch *stopwatch = search->stopwatch;
	struct entrant entrant = { .recipe = recipe };
	double entrants = ROUND_MOST_REFERENCES + 1;

	ARRAY_EACH(candidate, race->candidates)
		entrants += candidate->result.verdict == TRIAL_OPEN;

	double runs = entrants * LIKELY_FIRST_ROUNDS + search->final_runs;
	/* The most promising remedy gets whatever there is. */
	bool first = entrants == ROUND_MOST_REFERENCES + 1 && !search->trials->plain.entrant.runs;
	double spare = spare_seconds(search, first ? FEWEST_RUNS : runs);

	stopwatch->progress(stopwatch->context, race->stage, runs);

	int err = spare < 0
			  ? -ETIME
			  : stopwatch->prepare(stopwatch->context, &recipe, spare, &entrant.result);

	if (!err)
		*ARRAY_ADD(race->candidates) = entrant;
	if (err == -ETIME)
		search->trials->stop = TRIALS_OUT_OF_TIME;
	return err == -ETIME ? 0 : err;
}

/* Counts the runs of a later race for the recipe's own trial, and bars it if it went wrong. */
static void book(struct search *search, const struct entrant *entrant)
{
	const struct recipe *recipe = &entrant->recipe;
	struct trial *own = !recipe->n	     ? &search->trials->plain
			    : recipe->n == 1 ? trials_find(search->trials, recipe->at[0])
					     : NULL;

	if (own) {
		struct attempt more = entrant->result;

		/* A remedy's time stays that of the rounds which gave its gain. */
		if (recipe->n)
			more.seconds = own->entrant.result.seconds;
		entrant_add_runs(&own->entrant, &more, entrant->runs);
	}
	if (!entrant->runs || !entrant_is_out(entrant))
		return;
	search->mishaps++;
	/* It may be any one of them that goes wrong now and then. */
	for (size_t i = 0; i < recipe->n; i++) {
		struct trial *member = trials_find(search->trials, recipe->at[i]);

		if (member)
			attempt_settle(&member->entrant.result, entrant->result.verdict, "%s%s",
				       recipe->n > 1 ? "in a combination, " : "",
				       entrant->result.reason);
	}
}

static int hold(struct search *search, struct race *race)
{
	int err = race_run(race, search->stopwatch, search->random);

	book(search, &race->reference);
	ARRAY_EACH(candidate, race->candidates) {
		book(search, candidate);
		if (!err && candidate->result.verdict == TRIAL_OPEN &&
		    !entrant_is_out(&race->reference))
			search->trials->stop = TRIALS_OUT_OF_TIME;
	}
	return err;
}

static struct race final_race(void)
{
	return (struct race){ .stage = "measuring",
			      .least_rounds = LEAST_FINAL_ROUNDS,
			      .most_rounds = MOST_ROUNDS,
			      .chance = FINAL_CHANCE,
			      .worthwhile = LEAST_GAIN,
			      .exact = true };
}

static bool is_due(const struct search *search, const struct remedy *remedy)
{
	if (remedy->standing == REMEDY_UNFIT || trials_find(search->trials, remedy))
		return false;
	ARRAY_EACH(trial, search->trials->singles)
		if (trial->entrant.result.verdict == TRIAL_FASTER &&
		    remedies_are_rivals(trial->entrant.recipe.at[0], remedy))
			return true;
	return remedy->standing == REMEDY_WANTED;
}

/* Races those that are due and fit the budget against the plain program. */
static int try_alone(struct search *search, struct race race)
{
	struct trials *trials = search->trials;
	int err = 0;

	ARRAY_EACH(remedy, trials->remedies)
		if (!err && is_due(search, remedy))
			err = enter(search, &race, (struct recipe){ { remedy }, 1 });
	if (!err)
		err = hold(search, &race);
	ARRAY_EACH(candidate, race.candidates)
		if (candidate->runs || candidate->result.verdict != TRIAL_OPEN)
			ARRAY_ADD(trials->singles)->entrant = *candidate;
	ARRAY_FREE(race.candidates);
	return err;
}

static int try_each_alone(struct search *search)
{
	const struct race race = {
		.stage = "trying remedies",
		.least_rounds = 2,
		.most_rounds = MOST_FIRST_ROUNDS,
		.chance = FALSE_WIN_CHANCE / INDEPENDENT_LOOKS / (double)MAX(search->wanted, 1),
		.worthwhile = WORTHWHILE_GAIN,
		.runs_after = search->final_runs,
	};
	size_t tried;
	int err;

	do {
		tried = search->trials->singles.n;
		search->trials->stop = TRIALS_FINISHED;
		err = try_alone(search, race);
	} while (!err && search->trials->singles.n > tried);
	ARRAY_EACH(trial, search->trials->singles)
		if (trial->entrant.result.verdict == TRIAL_OPEN)
			search->trials->stop = TRIALS_OUT_OF_TIME;
	return err;
}

/* The gain that is likely at least, less what the user must put up with for it. */
static double worth_of(const struct entrant *entrant)
{
	double worth = gain_quantile(&entrant->gain, 0.25);

	for (size_t i = 0; i < entrant->recipe.n; i++) {
		const struct remedy *remedy = entrant->recipe.at[i];

		worth -=
			BURDEN * ((remedy->caution || *remedy->libraries) + remedy->profile_guided);
	}
	return worth;
}

/* A sure winner beats an unsure one. */
static bool beats(const struct entrant *entrant, const struct entrant *other)
{
	bool sure = entrant->result.verdict == TRIAL_FASTER;

	if (!entrant_is_promising(entrant) || !other)
		return entrant_is_promising(entrant);
	if (sure != (other->result.verdict == TRIAL_FASTER))
		return sure;
	return worth_of(entrant) > worth_of(other);
}

static const struct entrant *best_alone(const struct search *search)
{
	const struct entrant *best = NULL;

	ARRAY_EACH(trial, search->trials->singles)
		if (beats(&trial->entrant, best))
			best = &trial->entrant;
	return best;
}

/* Whether it may improve on the recipe: beside its remedies, or in place of one that it may beat.
 */
static bool may_add(const struct search *search, const struct entrant *single,
		    const struct recipe *recipe)
{
	const struct remedy *remedy = single->recipe.at[0];

	if (!entrant_is_promising(single) || recipe_has(recipe, remedy))
		return false;
	for (size_t i = 0; i < recipe->n; i++) {
		const struct gain *rival =
			&trials_find(search->trials, recipe->at[i])->entrant.gain;

		if (remedies_are_rivals(recipe->at[i], remedy) &&
		    single->gain.mean + 2 * hypot(single->gain.error, rival->error) < rival->mean)
			return false;
	}
	return true;
}

/* Races the recipe against itself with each further remedy, and takes the best that adds something.
 * `spent` has the remedies that have had their turn. Returns 1 if the recipe has changed. */
static int add_one(struct search *search, struct recipe *recipe, GHashTable *spent)
{
	struct race race = { .stage = "combining winners",
			     .least_rounds = 2,
			     .most_rounds = MOST_ADDITION_ROUNDS,
			     .chance = ADDITION_CHANCE,
			     .worthwhile = WORTHWHILE_GAIN,
			     .runs_after = search->final_runs,
			     .reference.recipe = *recipe };
	const struct entrant *best = NULL;
	unsigned mishaps = search->mishaps;
	int err = 0;

	ARRAY_EACH(trial, search->trials->singles) {
		const struct remedy *remedy = trial->entrant.recipe.at[0];

		if (!err && !g_hash_table_contains(spent, remedy) &&
		    may_add(search, &trial->entrant, recipe))
			err = enter(search, &race, recipe_with(recipe, remedy));
	}
	if (!err)
		err = hold(search, &race);
	ARRAY_EACH(candidate, race.candidates)
		best = beats(candidate, best) ? candidate : best;
	ARRAY_EACH(candidate, race.candidates)
		if (candidate == best || !entrant_is_promising(candidate))
			g_hash_table_add(spent, (void *)entrant_newest_remedy(candidate));

	bool changes = best && search->mishaps == mishaps;

	if (changes)
		*recipe = best->recipe;
	ARRAY_FREE(race.candidates);
	return err ? err : changes;
}

static int combine(struct search *search, struct recipe *recipe)
{
	g_autoptr(GHashTable) spent = g_hash_table_new(NULL, NULL);
	int status = 1;

	g_hash_table_add(spent, (void *)recipe->at[0]);
	for (size_t i = 0; status > 0 && i < search->trials->singles.n; i++)
		status = add_one(search, recipe, spent);
	return MIN(status, 0);
}

static void adopt(struct trials *trials, const struct entrant *winner, const struct entrant *plain)
{
	trials->best.entrant = *winner;
	trials->beside = plain->result;
	trials->confirmed = true;
}

static int confirm(struct search *search, const struct recipe *recipe)
{
	struct trials *trials = search->trials;
	struct race race = final_race();
	struct entrant *fresh = ARRAY_ADD(race.candidates);

	fresh->recipe = *recipe;

	int err = hold(search, &race);
	enum trial_verdict verdict = fresh->result.verdict;

	/* The earlier rounds have watched the machine for longer. */
	ARRAY_EACH(trial, trials->singles)
		fresh->gain.unrest = fmax(fresh->gain.unrest, trial->entrant.gain.unrest);
	if (verdict == TRIAL_FASTER)
		adopt(trials, fresh, &race.reference);
	trials->fell_short = verdict == TRIAL_SAME || verdict == TRIAL_SLOWER;
	if (recipe->n == 1 && (verdict == TRIAL_FASTER || trials->fell_short)) {
		struct entrant *own = &trials_find(trials, recipe->at[0])->entrant;

		trials->fell_short &= own->result.verdict == TRIAL_FASTER;
		own->result.verdict = verdict;
		own->result.seconds = fresh->result.seconds;
		own->gain = fresh->gain;
	}
	ARRAY_FREE(race.candidates);
	return err;
}

/* An unsteady choice must not cost the user a sure gain. Each one that falls short loses its
 * verdict. */
static int confirm_or_settle_for_less(struct search *search, const struct recipe *choice)
{
	const struct trials *trials = search->trials;
	unsigned mishaps = search->mishaps;
	int err = confirm(search, choice);

	while (!err && !trials->confirmed && !trials->stop && search->mishaps == mishaps) {
		const struct entrant *next = best_alone(search);

		if (!next || next->result.verdict != TRIAL_FASTER)
			break;
		err = confirm(search, &next->recipe);
	}
	return err;
}

/* Starts again without any remedy that goes wrong on the way. */
static int choose_and_confirm(struct search *search)
{
	for (const struct entrant *leader; (leader = best_alone(search));) {
		struct recipe recipe = leader->recipe;
		unsigned mishaps = search->mishaps;
		int err = combine(search, &recipe);

		if (!err && search->mishaps == mishaps)
			err = confirm_or_settle_for_less(search, &recipe);
		if (err || search->mishaps == mishaps)
			return err;
	}
	return 0;
}

/* With one remedy and no rival there is no choice, so its first race is its last. */
static bool has_no_choice(const struct search *search)
{
	ARRAY_EACH(remedy, search->trials->remedies)
		if (remedy->standing == REMEDY_IN_RESERVE)
			return false;
	return search->wanted == 1;
}

static int search_all(struct search *search)
{
	struct trials *trials = search->trials;
	int err;

	if (has_no_choice(search)) {
		err = try_alone(search, final_race());
		if (trials->singles.n && trials->singles.at->entrant.result.verdict == TRIAL_FASTER)
			adopt(trials, &trials->singles.at->entrant, &trials->plain.entrant);
		return err;
	}
	err = try_each_alone(search);
	if (!err)
		err = choose_and_confirm(search);

	const struct entrant *leader = best_alone(search);

	/* Stopped before the last stage could tell. */
	if (!trials->confirmed && !trials->fell_short && (err || trials->stop) && leader &&
	    leader->result.verdict == TRIAL_FASTER) {
		trials->best.entrant = *leader;
		trials->beside = trials->plain.entrant.result;
	}
	return err;
}

int trials_search(struct trials *trials, const struct stopwatch *stopwatch, uint32_t seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	struct search search = { trials, stopwatch, .random = random };

	ARRAY_EACH(remedy, trials->remedies)
		search.wanted += remedy->standing == REMEDY_WANTED;
	search.final_runs = fmin(2 * LEAST_FINAL_ROUNDS + 2,
				 FINAL_PART * stopwatch->seconds_left(stopwatch->context) /
					 stopwatch->run_seconds(stopwatch->context));

	int err = search_all(&search);

	trials_sort(trials);
	if (err != -EINTR && err != -ETIME)
		return err;
	trials->stop = err == -EINTR ? TRIALS_INTERRUPTED : TRIALS_OUT_OF_TIME;
	return 0;
}
