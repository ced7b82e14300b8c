#include "advisor/policy.h"

#include <string.h>

#include "advisor/growth.h"
#include "advisor/identity.h"

#define MOST_UNJUDGED 0.2

/* NULL stands for a pathology that no rule names. */
enum level policy_level(const struct policy *policy, const char *pathology)
{
	enum level level = policy->baseline ? LEVEL_DENY : LEVEL_WARN;

	ARRAY_EACH(rule, policy->rules)
		if (!rule->pathology || !g_strcmp0(rule->pathology, pathology))
			level = rule->level;
	return level;
}

static bool denies_any(const struct policy *policy)
{
	ARRAY_EACH(rule, policy->rules)
		if (policy_level(policy, rule->pathology) == LEVEL_DENY)
			return true;
	return policy_level(policy, NULL) == LEVEL_DENY;
}

static bool denies_by_name(const struct policy *policy, const char *pathology)
{
	ARRAY_EACH(rule, policy->rules)
		if (rule->level == LEVEL_DENY && !g_strcmp0(rule->pathology, pathology))
			return policy_level(policy, pathology) == LEVEL_DENY;
	return false;
}

static char *why_inconclusive(const struct advice *advice)
{
	if (advice->too_few_samples)
		return g_strdup("the run had too few samples to pass or fail");
	if (advice->outliving)
		return g_strdup(
			"a process was still at work when the program ended, so the run can neither pass nor fail");
	if (advice->abstained_share > MOST_UNJUDGED)
		return g_strdup_printf(
			"%.0f%% of the run went unjudged, so it can neither pass nor fail",
			100 * advice->abstained_share);
	return NULL;
}

bool advice_is_conclusive(const struct advice *advice)
{
	g_autofree char *why = why_inconclusive(advice);

	return !why;
}

static void check_coverage(const struct policy *policy, struct advice *advice)
{
	advice->inconclusive = why_inconclusive(advice);
	ARRAY_EACH(unchecked, advice->not_checked)
		if (!advice->too_few_samples && denies_by_name(policy, unchecked->pathology))
			*ARRAY_ADD(advice->warnings) =
				g_strdup_printf("%s is denied, but was not checked: %s",
						unchecked->pathology, unchecked->reason);
}

/* Takes the text over. */
static void warn_once(struct advice *advice, char *text)
{
	ARRAY_EACH(warning, advice->warnings)
		if (!strcmp(*warning, text)) {
			g_free(text);
			return;
		}
	*ARRAY_ADD(advice->warnings) = text;
}

static void warn_of_addresses(const struct advice *baseline, struct advice *advice,
			      const struct finding *denied)
{
	ARRAY_EACH(known, baseline->findings)
		if (!denied->place.function && finding_known_by_address(known) &&
		    !strcmp(known->pathology, denied->pathology)) {
			warn_once(
				advice,
				g_strdup_printf(
					"the baseline knows %s in stripped code by its address alone; if a rebuild has moved it, write the baseline anew",
					known->pathology));
			return;
		}
}

static void note_blind_baseline(const struct advice *baseline, struct advice *advice,
				const char *pathology)
{
	if (!baseline->too_few_samples && !baseline->outliving)
		warn_once(
			advice,
			g_strdup_printf(
				"%s was not checked in the baseline, so it cannot fail; write the baseline anew",
				pathology));
	else if (!advice->inconclusive)
		advice->inconclusive = g_strdup(
			"the baseline's own run could not be judged, so this one can neither pass nor fail; write the baseline anew");
}

static void hold_against(const struct advice *baseline, struct advice *advice,
			 struct finding *finding)
{
	struct growth growth = growth_of_finding(advice, finding, baseline);

	finding->in_baseline = growth.known && !growth.sure;
	finding->baseline = growth.other;
	if (finding->level != LEVEL_DENY)
		return;
	if (!growth.known)
		note_blind_baseline(baseline, advice, finding->pathology);
	if (!growth.sure) {
		finding->level = LEVEL_WARN;
		return;
	}
	warn_of_addresses(baseline, advice, finding);
	if (!advices_share_model(baseline, advice))
		warn_once(
			advice,
			g_strdup(
				"the baseline was judged by another model or at another level of access; if the program has not changed, write it anew"));
}

static bool has_denied_finding(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(finding, advice->findings)
		if (finding->level == LEVEL_DENY && !strcmp(finding->pathology, pathology))
			return true;
	return false;
}

/* A cost can grow by being spread, or while the net's range is too wide for a finding. */
static size_t level_costs(const struct policy *policy, struct advice *advice)
{
	size_t denied = 0;

	ARRAY_EACH(known, advice->costs) {
		struct growth growth = { 0 };

		if (policy->baseline && !has_denied_finding(advice, known->pathology))
			growth = growth_of_cost(advice, known->pathology, policy->baseline);
		known->baseline = growth.other;
		known->level = policy_level(policy, known->pathology);
		if (known->level == LEVEL_DENY && !growth.sure)
			known->level = LEVEL_WARN;
		denied += known->level == LEVEL_DENY;
	}
	return denied;
}

static void remove_allowed(struct advice *advice)
{
	size_t kept = 0;

	ARRAY_EACH(finding, advice->findings)
		if (finding->level == LEVEL_ALLOW)
			finding_clear(finding);
		else
			advice->findings.at[kept++] = *finding;
	advice->allowed += advice->findings.n - kept;
	advice->findings.n = kept;
}

size_t policy_apply(const struct policy *policy, struct advice *advice)
{
	size_t denied = 0;

	g_clear_pointer(&advice->inconclusive, g_free);
	ARRAY_FREE_TEXTS(advice->warnings);
	if (denies_any(policy))
		check_coverage(policy, advice);
	ARRAY_EACH(finding, advice->findings) {
		finding->in_baseline = false;
		finding->level = policy_level(policy, finding->pathology);
		if (policy->baseline)
			hold_against(policy->baseline, advice, finding);
		denied += finding->level == LEVEL_DENY;
	}
	denied += level_costs(policy, advice);
	remove_allowed(advice);
	return denied;
}

void policy_clear(struct policy *policy)
{
	ARRAY_FREE(policy->rules);
	advice_free(policy->baseline);
	policy->baseline = NULL;
}
