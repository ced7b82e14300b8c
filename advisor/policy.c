#include "advisor/policy.h"

#include <string.h>

#include "advisor/identity.h"

static enum level level_of(const struct policy *policy, const struct finding *finding)
{
	enum level level = policy->baseline ? LEVEL_DENY : LEVEL_WARN;

	ARRAY_EACH(rule, policy->rules)
		if (!rule->pathology || !strcmp(rule->pathology, finding->pathology))
			level = rule->level;
	return level == LEVEL_DENY && finding->in_baseline ? LEVEL_WARN : level;
}

static bool is_known(const struct advice *baseline, const struct finding *finding)
{
	ARRAY_EACH(known, baseline->findings)
		if (findings_same(known, finding))
			return true;
	return false;
}

size_t policy_apply(const struct policy *policy, struct advice *advice)
{
	size_t kept = 0, denied = 0;

	ARRAY_EACH(finding, advice->findings) {
		finding->in_baseline = policy->baseline && is_known(policy->baseline, finding);
		finding->level = level_of(policy, finding);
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
