#include "advisor/policy.h"

#include <string.h>

#include "advisor/identity.h"

#define MOST_UNJUDGED 0.2

/* NULL stands for a pathology that no rule names. */
static enum level level_of(const struct policy *policy, const char *pathology)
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
		if (level_of(policy, rule->pathology) == LEVEL_DENY)
			return true;
	return level_of(policy, NULL) == LEVEL_DENY;
}

static bool denies_by_name(const struct policy *policy, const char *pathology)
{
	ARRAY_EACH(rule, policy->rules)
		if (rule->level == LEVEL_DENY && !g_strcmp0(rule->pathology, pathology))
			return level_of(policy, pathology) == LEVEL_DENY;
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

static bool is_known(const struct advice *baseline, const struct finding *finding)
{
	ARRAY_EACH(known, baseline->findings)
		if (findings_same(known, finding))
			return true;
	return false;
}

static void warn_of_addresses(const struct advice *baseline, struct advice *advice,
			      const struct finding *denied)
{
	ARRAY_EACH(known, baseline->findings)
		if (!denied->place.function && finding_known_by_address(known) &&
		    !strcmp(known->pathology, denied->pathology)) {
			*ARRAY_ADD(advice->warnings) = g_strdup_printf(
				"the baseline knows %s in stripped code by its address alone; if a rebuild has moved it, write the baseline anew",
				known->pathology);
			return;
		}
}

size_t policy_apply(const struct policy *policy, struct advice *advice)
{
	size_t kept = 0, denied = 0;

	g_clear_pointer(&advice->inconclusive, g_free);
	ARRAY_FREE_TEXTS(advice->warnings);
	if (denies_any(policy))
		check_coverage(policy, advice);
	ARRAY_EACH(finding, advice->findings) {
		finding->in_baseline = policy->baseline && is_known(policy->baseline, finding);
		finding->level = level_of(policy, finding->pathology);
		if (finding->level == LEVEL_DENY && finding->in_baseline)
			finding->level = LEVEL_WARN;
		if (finding->level == LEVEL_DENY && policy->baseline)
			warn_of_addresses(policy->baseline, advice, finding);
		denied += finding->level == LEVEL_DENY;
		if (finding->level == LEVEL_ALLOW)
			finding_clear(finding);
		else
			advice->findings.at[kept++] = *finding;
	}
	advice->allowed += advice->findings.n - kept;
	advice->findings.n = kept;
	return denied;
}

void policy_clear(struct policy *policy)
{
	ARRAY_FREE(policy->rules);
	advice_free(policy->baseline);
	policy->baseline = NULL;
}
