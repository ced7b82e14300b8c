/* From verdicts on rows to findings about the whole program. */
#include "advisor/advice.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "advisor/locate.h"
#include "base/error.h"
#include "base/map.h"

#define SHARE_ERROR 0.2	  /* of a time share: sampling, and work that a fix moves about */
#define WIDEST_RANGE 2.95 /* high over low: a wider one says too little to act on */

enum {
	LEAST_RUN_SAMPLES = 25,
};

struct verdicts {
	struct verdict *at;
	size_t n, room;
	double seconds; /* running, or blocked by a fault */
};

static int compare_verdicts(const void *a, const void *b)
{
	const struct verdict *left = a, *right = b;

	if (left->saved != right->saved)
		return left->saved < right->saved ? 1 : -1;
	return (left->row > right->row) - (left->row < right->row);
}

static int compare_findings(const void *a, const void *b)
{
	const struct finding *left = a, *right = b;
	double gap = right->confidence * (1 - 1 / right->speedup) -
		     left->confidence * (1 - 1 / left->speedup);

	return gap ? (gap > 0) - (gap < 0) : strcmp(left->pathology, right->pathology);
}

void advice_sort(struct advice *advice)
{
	if (advice->findings.n)
		qsort(advice->findings.at, advice->findings.n, sizeof(struct finding),
		      compare_findings);
}

double speedup_of(double saved, double seconds)
{
	return seconds / fmax(seconds - saved, seconds / 200);
}

static void set_payoff(struct finding *finding, const struct verdict *sum, double seconds)
{
	double middle = speedup_of(sum->saved, seconds);
	double below = log(middle / speedup_of(sum->saved_low * (1 - SHARE_ERROR), seconds));
	double above = log(speedup_of(sum->saved_high + SHARE_ERROR * fmin(sum->saved_high,
									   seconds - sum->seconds),
				      seconds) /
			   middle);
	double narrowing = fmin(1, log(WIDEST_RANGE) / fmax(below + above, 1e-9));

	finding->confidence = sum->confidence / sum->seconds;
	finding->time_share = sum->seconds / seconds;
	finding->speedup = middle;
	finding->speedup_low = middle / exp(below * narrowing);
	finding->speedup_high = middle * exp(above * narrowing);
}

/* Makes one finding of a verdict and of the lesser ones that belong with it: those of the same
 * pathology in adjoining code, those too small to be shown alone, and for a fault that blocks, all:
 * waker and waiter have one cause. They lose their heads. */
static struct finding gather_finding(const struct judge *judge, struct verdicts *verdicts,
				     size_t first, double least_gain)
{
	const struct verdict lead = verdicts->at[first];
	struct finding finding = {
		.pathology = g_strdup(lead.head->pathology),
		.headline = g_strdup(lead.head->headline),
		.help = g_strdup(lead.head->help),
	};
	struct verdict sum = { 0 };
	struct map functions = { 0 };

	ARRAY_EACH(evidence, lead.evidence) {
		struct evidence *copy = ARRAY_ADD(finding.evidence);

		*copy = *evidence;
		copy->event = g_strdup(evidence->event);
		copy->unit = g_strdup(evidence->unit);
	}
	for (struct verdict *at = verdicts->at + first; at < verdicts->at + verdicts->n; at++) {
		if (at->head != lead.head || at->row->process != lead.row->process ||
		    (!lead.head->blocks &&
		     speedup_of(at->saved, verdicts->seconds) >= 1 + least_gain &&
		     !verdicts_adjoin(judge, &lead, at)))
			continue;
		if (!finding.process || finding.place.system)
			finding_locate(&finding, judge, at);
		sum.confidence += at->confidence * at->seconds;
		sum.seconds += at->seconds;
		sum.saved += at->saved;
		sum.saved_low += at->saved_low;
		sum.saved_high += at->saved_high;
		ARRAY_EACH(region, at->row->regions) {
			*ARRAY_ADD(finding.regions) = *region;
			map_put(&functions, judge->recording->regions.at[*region].function_offset,
				0);
		}
		at->head = NULL;
	}
	finding.functions = functions.n;
	map_clear(&functions);
	set_payoff(&finding, &sum, verdicts->seconds);
	return finding;
}

static void add_findings(struct advice *advice, const struct judge *judge, double least_gain)
{
	struct rows rows = rows_of(judge->recording);
	struct verdicts verdicts = { .seconds = rows.running };
	double abstained = 0;
	bool withheld = false;

	ARRAY_EACH(row, rows) {
		struct verdict verdict = judge_row(judge, row);

		abstained += verdict.abstains || verdict.withheld ? row->running : 0;
		withheld |= verdict.withheld;
		advice->samples +=
			verdict.head || row->running >= row->blocked
				? row->samples
				: row->samples * row->running / (row->running + row->blocked);
		if (verdict.head && verdict.seconds > 0) {
			verdicts.seconds += verdict.seconds - row->running;
			*ARRAY_ADD(verdicts) = verdict;
		} else {
			verdict_clear(&verdict);
		}
	}
	advice->cpu_seconds = rows.running;
	/* A program that mostly waits for others, as a service does, would save CPU and not time.
	 */
	advice->per_cpu_second |=
		verdicts.seconds < advice->seconds / 2 && rows.blocked > advice->seconds / 2;
	advice->abstained_share = abstained ? abstained / verdicts.seconds : 0;
	advice->too_few_samples = advice->samples < LEAST_RUN_SAMPLES;
	if (withheld)
		*ARRAY_ADD(advice->notes) = g_strdup(
			"a finding was withheld because counting errors could have caused it; a longer run will settle it");
	if (verdicts.n)
		qsort(verdicts.at, verdicts.n, sizeof(*verdicts.at), compare_verdicts);
	for (size_t i = 0; i < verdicts.n; i++) {
		if (verdicts.at[i].head && !advice->too_few_samples) {
			struct finding finding = gather_finding(judge, &verdicts, i, least_gain);

			if (finding.speedup >= 1 + least_gain) {
				*ARRAY_ADD(advice->findings) = finding;
			} else {
				advice->hidden++;
				finding_clear(&finding);
			}
		}
		verdict_clear(&verdicts.at[i]);
	}
	advice_sort(advice);
	ARRAY_FREE(verdicts);
	rows_clear(&rows);
}

const char *advice_unchecked(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(unchecked, advice->not_checked)
		if (!strcmp(unchecked->pathology, pathology))
			return unchecked->reason;
	return NULL;
}

bool advice_found(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(finding, advice->findings)
		if (!strcmp(finding->pathology, pathology))
			return true;
	return false;
}

static void account_for_the_rest(struct advice *advice, const struct net *net)
{
	const char *blind = advice->too_few_samples ? "too few samples"
			    : advice->abstained_share > 0.5
				    ? "most of the run is unlike the code that the model knows"
				    : NULL;

	ARRAY_EACH(head, net->heads) {
		const char *reason = head->unchecked ? head->unchecked : blind;

		if (advice_found(advice, head->pathology))
			continue;
		if (reason)
			*ARRAY_ADD(advice->not_checked) =
				(struct unchecked){ g_strdup(head->pathology), g_strdup(reason) };
		else
			*ARRAY_ADD(advice->ruled_out) = g_strdup(head->pathology);
	}
}

int advice_new(struct advice **out, const struct recording *recording, const struct model *model,
	       const struct advice_options *options)
{
	const struct judge judge = { recording, model,
				     model_net(model, recording->sources & options->sources,
					       recording->access) };

	if (!judge.net)
		return error_set(
			-ENOENT,
			"the model was not trained for these sources at access level \"%s\"; run `advise train`, or allow more with --sources",
			access_name(recording->access));

	struct advice *advice = g_new(struct advice, 1);

	*advice = (struct advice){
		.exit_status = recording->exit_status,
		.signal = recording->signal,
		.seconds = recording->seconds,
		.per_cpu_second = recording->attached,
		.recordings = 1,
		.model_cpu = g_strdup(model->cpu.name),
		.model_origin = g_strdup(options->model_origin),
		.sources = judge.net->sources,
		.access = recording->access,
	};
	ARRAY_EACH(word, recording->command)
		*ARRAY_ADD(advice->command) = g_strdup(*word);
	ARRAY_EACH(note, recording->notes)
		*ARRAY_ADD(advice->notes) = g_strdup(*note);
	add_findings(advice, &judge, options->least_gain);
	account_for_the_rest(advice, judge.net);
	*out = advice;
	return 0;
}

void finding_clear(struct finding *finding)
{
	g_free(finding->pathology);
	g_free(finding->headline);
	g_free(finding->help);
	g_free(finding->process);
	g_free(finding->inlined);
	g_free(finding->object);
	g_free(finding->detail);
	frame_clear(&finding->place);
	ARRAY_FREE_TEXTS(finding->stack);
	ARRAY_FREE_TEXTS(finding->found_in);
	ARRAY_EACH(evidence, finding->evidence) {
		g_free(evidence->event);
		g_free(evidence->unit);
	}
	ARRAY_FREE(finding->evidence);
	ARRAY_FREE(finding->regions);
}

void advice_free(struct advice *advice)
{
	if (!advice)
		return;
	ARRAY_EACH(finding, advice->findings)
		finding_clear(finding);
	ARRAY_FREE(advice->findings);
	ARRAY_EACH(unchecked, advice->not_checked) {
		g_free(unchecked->pathology);
		g_free(unchecked->reason);
	}
	ARRAY_FREE(advice->not_checked);
	ARRAY_FREE_TEXTS(advice->command);
	ARRAY_FREE_TEXTS(advice->ruled_out);
	ARRAY_FREE_TEXTS(advice->notes);
	ARRAY_FREE_TEXTS(advice->warnings);
	g_free(advice->inconclusive);
	g_free(advice->model_cpu);
	g_free(advice->model_origin);
	g_free(advice);
}
