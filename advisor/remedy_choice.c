#include "advisor/remedy_choice.h"

#include <math.h>
#include <string.h>

#include "advisor/help.h"

/* A trial takes a few runs, so it needs little promise. A line in every report needs more. */
#define WORTH_A_TRIAL 0.01
#define WORTH_A_MENTION 0.05
#define WORTH_A_NOTE 0.15
/* Less time than this under a remedy's calls does not tie a cost to them. */
#define LEAST_IN_CALLS 0.005

static GPtrArray *compile(char *const *patterns)
{
	GPtrArray *compiled = g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free);

	for (; *patterns; patterns++)
		g_ptr_array_add(compiled, g_pattern_spec_new(*patterns));
	return compiled;
}

static bool matches(const GPtrArray *patterns, const char *text)
{
	for (size_t i = 0; text && i < patterns->len; i++)
		if (g_pattern_spec_match_string(patterns->pdata[i], text))
			return true;
	return false;
}

static bool lists(char *const *words, const char *word)
{
	return word && g_strv_contains((const char *const *)words, word);
}

static double share_in_calls(const struct remedy *remedy, const struct account *account)
{
	g_autoptr(GPtrArray) patterns = compile(remedy->calls);
	double share = 0, as_called = 0;

	ARRAY_EACH(function, account->functions)
		if (function->total >= LEAST_IN_CALLS &&
		    matches(patterns, function->frame.function))
			share += function->total;
	/* A function that ends in a jump to another is on no stack, yet its caller names it. */
	ARRAY_EACH(spot, account->hot_spots)
		if (spot->share >= LEAST_IN_CALLS && matches(patterns, spot->callee))
			as_called += spot->share;
	return fmin(fmax(share, as_called), 1);
}

static bool is_used(const struct remedy *remedy, const struct account *account)
{
	g_autoptr(GPtrArray) patterns = compile(remedy->uses);

	ARRAY_EACH(function, account->functions)
		if (matches(patterns, function->frame.module) ||
		    matches(patterns, function->frame.function))
			return true;
	return !patterns->len;
}

/* Code without debug information may be in any language. */
static bool suits_language(const struct remedy *remedy, const struct frame *frame)
{
	const char *language = *remedy->languages ? place_language(frame, NULL) : NULL;

	return !language || lists(remedy->languages, language);
}

static bool suits_own_code(const struct remedy *remedy, const struct account *account)
{
	bool has_own = false;

	ARRAY_EACH(spot, account->hot_spots) {
		if (!spot->place.system && suits_language(remedy, &spot->place))
			return true;
		has_own |= !spot->place.system;
	}
	return !has_own;
}

/* A cost that is missed loses its gain, while one that is imagined loses a few runs. */
static double hopeful_cost(const struct remedy *remedy, const struct advice *advice)
{
	double cost = 0;

	ARRAY_EACH(known, advice->costs)
		if (lists(remedy->pathologies, known->pathology))
			cost += (known->cost.expected + known->cost.high) / 2;
	return fmin(cost, 1);
}

static double promise_of(const struct remedy *remedy, const struct advice *advice)
{
	double in_calls = share_in_calls(remedy, advice->account);
	double cost = *remedy->calls && !in_calls ? 0 : hopeful_cost(remedy, advice);

	return remedy->unseen + remedy->removes * fmax(cost, in_calls);
}

static bool has_variable(char *const *patterns, char *const *environment)
{
	g_autoptr(GPtrArray) compiled = compile(patterns);

	for (; *environment; environment++)
		if (matches(compiled, *environment))
			return true;
	return false;
}

static bool only_sets(const struct remedy *remedy)
{
	return *remedy->settings && !*remedy->wrapper && !remedy_needs_build(remedy);
}

static bool is_in_force(const struct remedy *remedy, char *const *environment)
{
	for (char **setting = remedy->settings; *setting; setting++)
		if (!lists(environment, *setting))
			return false;
	return only_sets(remedy);
}

/* On two CPUs, half of the threads are one thread. */
static bool repeats_earlier(const struct remedies *remedies, const struct remedy *remedy)
{
	for (const struct remedy *earlier = remedies->at; earlier < remedy; earlier++)
		if (earlier->standing == REMEDY_WANTED && only_sets(earlier) && only_sets(remedy) &&
		    g_strv_equal((const char *const *)earlier->settings,
				 (const char *const *)remedy->settings))
			return true;
	return false;
}

/* Why it cannot help, or NULL. */
static const char *unfitness(const struct remedy *remedy, const struct circumstances *circumstances)
{
	const struct advice *advice = circumstances->advice;
	char *const *environment = circumstances->environment;

	if (remedy_needs_build(remedy) && !circumstances->can_build)
		return "it needs --build";
	if (is_in_force(remedy, environment))
		return "it is in force already";
	if (!advice)
		return NULL;
	if ((*remedy->variables && !has_variable(remedy->variables, environment)) ||
	    has_variable(remedy->unless_variables, environment))
		return "it would change nothing in this environment";
	if (advice->too_few_samples)
		return NULL;
	if (!is_used(remedy, advice->account))
		return "the program spends no time in what it tunes";
	return suits_own_code(remedy, advice->account) ? NULL : "it is for other languages";
}

static void weigh(struct remedy *remedy, const struct remedies *remedies,
		  const struct circumstances *circumstances)
{
	const struct advice *advice = circumstances->advice;
	bool costs_known = advice && !advice->too_few_samples;

	remedy->promise = costs_known ? promise_of(remedy, advice) : remedy->unseen;
	remedy->excuse = repeats_earlier(remedies, remedy) ? "it is the same as another here"
							   : unfitness(remedy, circumstances);
	remedy->standing = remedy->excuse ? REMEDY_UNFIT : REMEDY_WANTED;
	if (!remedy->excuse && costs_known && remedy->promise < WORTH_A_TRIAL) {
		remedy->standing = REMEDY_IN_RESERVE;
		remedy->excuse = "what it would save costs too little";
	}
}

void remedies_choose(struct remedies *remedies, const struct circumstances *circumstances)
{
	ARRAY_EACH(remedy, *remedies)
		if (remedy->users_own)
			remedy->promise = 1;
		else if (remedy->standing != REMEDY_UNFIT)
			weigh(remedy, remedies, circumstances);
	SORT_DOWN(*remedies, promise);
}

/* The share of the run that it may save at that finding, or else in its calls. */
static double promise_at(const struct remedy *remedy, const struct finding *finding,
			 const struct account *account)
{
	if (finding && !lists(remedy->pathologies, finding->pathology))
		return 0;
	/* A report cannot tell what the environment was, but for the calls that it led to. */
	if (*remedy->variables && !*remedy->calls)
		return 0;
	if (finding && remedy_needs_build(remedy) &&
	    (finding->place.system || finding->place.script ||
	     !suits_language(remedy, &finding->place)))
		return 0;

	double cost = finding ? finding->cost.expected : 1;

	if (*remedy->calls || !finding)
		cost = fmin(cost, share_in_calls(remedy, account));
	return remedy->removes * cost;
}

static const struct remedy *likeliest(const struct remedies *remedies,
				      const struct finding *finding, const struct advice *advice)
{
	double most = fmax(finding ? WORTH_A_MENTION : WORTH_A_NOTE, advice->least_gain);
	const struct remedy *best = NULL;

	ARRAY_EACH(remedy, *remedies) {
		double promise = promise_at(remedy, finding, advice->account);

		if (promise > most && is_used(remedy, advice->account)) {
			most = promise;
			best = remedy;
		}
	}
	return best;
}

/* Returns the remedy that it names, or NULL, and sets *promise to that one's. */
static const struct remedy *mention_in_help(struct advice *advice, const struct remedies *remedies,
					    double *promise)
{
	ARRAY_EACH(finding, advice->findings) {
		const struct remedy *remedy = likeliest(remedies, finding, advice);

		if (!remedy)
			continue;

		g_autofree char *help = finding->help;

		finding->help = g_strdup_printf("%s; or let `advise try%s` measure %s", help,
						remedy_needs_build(remedy) ? " --build CMD" : "",
						remedy->text);
		*promise = promise_at(remedy, finding, advice->account);
		return remedy;
	}
	return NULL;
}

static void mention(struct advice *advice, const struct remedies *remedies)
{
	double promise = 0;
	const struct remedy *in_help = mention_in_help(advice, remedies, &promise);
	const struct remedy *remedy = likeliest(remedies, NULL, advice);

	if (remedy && remedy != in_help && promise_at(remedy, NULL, advice->account) > promise)
		*ARRAY_ADD(advice->notes) =
			g_strdup_printf("%s may help; `advise try` measures that", remedy->text);
}

void advice_mention_remedy(struct advice *advice)
{
	struct remedies remedies = { 0 };

	if (!advice->too_few_samples && !remedies_add_built_in(&remedies))
		mention(advice, &remedies);
	remedies_clear(&remedies);
}
