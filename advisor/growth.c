#include "advisor/growth.h"

#include <math.h>
#include <string.h>

#include "advisor/identity.h"

/* Standard errors. A run has a handful of costs that are large enough to vary, and all together
 * should pass this by chance in well under 1% of pairs. */
#define SURE_ERRORS 3.0
#define SPEED_DRIFT 1.1 /* of a machine between two runs */
#define LEAST_GROWTH 0.01

enum {
	/* A cost is followed from so many of a pathology's findings, the greatest. */
	MOST_MOVED = 16,
};

/* A cost, or a part of one, in its run. */
struct amount {
	const struct advice *run;
	struct cost cost;
	double noise;
};

bool advices_share_model(const struct advice *a, const struct advice *b)
{
	return a->model_id == b->model_id && a->access == b->access && a->costs.n && b->costs.n;
}

const struct pathology_cost *advice_cost(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(known, advice->costs)
		if (!strcmp(known->pathology, pathology))
			return known;
	return NULL;
}

static bool could_see(const struct advice *run, const char *pathology)
{
	if (run->too_few_samples || run->outliving)
		return false;
	if (advice_found(run, pathology))
		return true;
	ARRAY_EACH(unchecked, run->not_checked)
		if (!strcmp(unchecked->pathology, pathology))
			return unchecked->may_cost > 0;
	ARRAY_EACH(name, run->ruled_out)
		if (!strcmp(*name, pathology))
			return true;
	/* A report that was cut down to its findings says that there are no others. */
	return advice_cost(run, pathology) || !(run->ruled_out.n || run->not_checked.n);
}

static struct cost cost_of_findings(const struct advice *run, const char *pathology)
{
	struct cost sum = { 0 };

	ARRAY_EACH(finding, run->findings)
		if (!strcmp(finding->pathology, pathology))
			cost_add(&sum, finding->cost);
	return sum;
}

/* The first reports have only findings. */
static struct cost whole_cost(const struct advice *run, const char *pathology)
{
	const struct pathology_cost *known = advice_cost(run, pathology);

	return known ? known->cost : cost_of_findings(run, pathology);
}

/* A variance is in proportion to the samples, and so to the part of the cost. */
static struct amount amount_of(const struct advice *run, const char *pathology, struct cost part)
{
	const struct pathology_cost *known = advice_cost(run, pathology);
	double share = CLAMP(part.expected, 0, 1);
	double noise = known && known->noise > 0 && known->cost.expected > 0
			       ? known->noise * sqrt(share / known->cost.expected)
			       : sqrt(share * (1 - share) / fmax(run->samples, 1));

	return (struct amount){ run, part, noise };
}

/* By how much a share of `other` rises in `run` if it keeps its seconds while the rest of the
 * program gets faster. Runs that did not end compare per second watched. */
static double concentration(const struct advice *run, const struct advice *other)
{
	double factor = other->whole / run->whole;

	if (run->exit_status < 0 || other->exit_status < 0)
		factor *= run->seconds / other->seconds;
	return isfinite(factor) && factor > 1 ? factor * fmin(factor, SPEED_DRIFT) : 1;
}

/* It must have grown both as a share, which a slower machine or a larger input leaves alone, and in
 * seconds, which a change elsewhere in the program leaves alone. */
static bool surely_exceeds(struct amount now, struct amount then)
{
	double factor = concentration(now.run, then.run);
	double unseen = fmax(factor * then.run->abstained_share - now.run->abstained_share, 0);
	double unchanged = factor * then.cost.expected + unseen;
	double gap = now.cost.expected - unchanged;
	double error = SURE_ERRORS * hypot(now.noise, factor * then.noise);
	double least_gain = fmax(now.run->least_gain, LEAST_GROWTH);

	if (!advices_share_model(now.run, then.run))
		error = fmax(error, hypot(now.cost.expected - now.cost.low,
					  factor * (then.cost.high - then.cost.expected)));
	/* What taking the growth away would gain, if the rest stays as it is. */
	return gap > error && speedup_of(gap, 1 - unchanged) > 1 + least_gain;
}

static struct growth compare(const struct advice *run, struct cost now, const struct advice *other,
			     struct cost then, const char *pathology)
{
	bool known = could_see(other, pathology);

	return (struct growth){ known,
				known && surely_exceeds(amount_of(run, pathology, now),
							amount_of(other, pathology, then)),
				then.expected };
}

/* The first reports have ranges that are too narrow to hold a cost against. */
static bool has_only_findings(const struct advice *advice)
{
	return !advice->costs.n;
}

struct growth growth_of_cost(const struct advice *run, const char *pathology,
			     const struct advice *other)
{
	struct growth growth = compare(run, whole_cost(run, pathology), other,
				       whole_cost(other, pathology), pathology);

	growth.sure &= !has_only_findings(other) && !has_only_findings(run);
	return growth;
}

/* It may have been renamed, or joined with another. */
static bool is_gone_from(const struct advice *run, const struct finding *earlier)
{
	ARRAY_EACH(finding, run->findings)
		if (findings_same(earlier, finding) || findings_same(finding, earlier))
			return false;
	return true;
}

struct growth growth_of_finding(const struct advice *run, const struct finding *finding,
				const struct advice *other)
{
	const char *pathology = finding->pathology;
	struct cost whole = whole_cost(other, pathology);
	double unplaced = whole.expected - cost_of_findings(other, pathology).expected;
	/* All of the other run's cost that is not known to lie elsewhere. */
	struct cost then = cost_scaled(whole, unplaced > 0 ? unplaced / whole.expected : 0);
	bool listed = false;
	size_t others = 0;

	ARRAY_EACH(earlier, other->findings) {
		if (strcmp(earlier->pathology, pathology) != 0)
			continue;

		bool same = findings_same(earlier, finding);

		listed |= same;
		if (same)
			cost_add(&then, earlier->cost);
		else if (others++ < MOST_MOVED)
			cost_add(&then, cost_scaled(earlier->cost,
						    is_gone_from(run, earlier)
							    ? 1
							    : finding_overlap(earlier, finding)));
	}

	struct growth growth = compare(run, finding->cost, other, then, pathology);

	growth.sure &= !(listed && (has_only_findings(other) || has_only_findings(run)));
	return growth;
}
