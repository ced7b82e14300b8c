/* From a recording to its advice: the account, the verdicts, the findings and the rest. */
#include "advisor/advice.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "advisor/coverage.h"
#include "advisor/gather.h"
#include "base/error.h"

#define LEAST_NOTED_SHARE 0.005

enum {
	LEAST_RUN_SAMPLES = 25,
};

/* Samples of idle waiting say nothing of the code. */
static double telling_samples(const struct verdict *verdict)
{
	const struct row *row = verdict->row;

	if (verdict_blocks(verdict) || row->running >= row->blocked)
		return row->samples;
	return row->samples * row->running / (row->running + row->blocked);
}

static void weigh_run(struct advice *advice, const struct verdicts *verdicts)
{
	double by_faults = 0, idle = 0;

	ARRAY_EACH(verdict, *verdicts) {
		const struct row *row = verdict->row;

		advice->samples += telling_samples(verdict);
		advice->cpu_seconds += row->running;
		if (verdict_blocks(verdict))
			by_faults += row->blocked;
		else
			idle += verdict->standstill;
	}
	advice->whole = advice->cpu_seconds + by_faults;
	/* A program that mostly waits for others, as a service does, would save CPU and not time.
	 */
	advice->per_cpu_second |= idle > advice->whole;
	advice->whole += advice->per_cpu_second ? 0 : idle;
	advice->too_few_samples = advice->samples < LEAST_RUN_SAMPLES;
}

static double *standstill_by_region(const struct recording *recording)
{
	g_autofree double *by_stack = recording_standstill(recording);
	double *by_region = g_new0(double, recording->regions.n + 1);

	for (size_t i = 0; i < recording->stacks.n; i++)
		by_region[recording->stacks.at[i].region] += by_stack[i];
	return by_region;
}

static void judge_rows(struct verdicts *verdicts, const struct judge *judge,
		       const struct rows *rows)
{
	double *standstill = standstill_by_region(judge->recording);

	ARRAY_EACH(row, *rows) {
		double waited = 0;

		ARRAY_EACH(region, row->regions)
			waited += standstill[*region];
		*ARRAY_ADD(*verdicts) = judge_row(judge, row, waited);
	}
	g_free(standstill);
}

static void verdicts_clear(struct verdicts *verdicts)
{
	ARRAY_EACH(verdict, *verdicts)
		verdict_clear(verdict);
	ARRAY_FREE(*verdicts);
}

static void note_fallback(struct advice *advice, const struct verdicts *verdicts, double running,
			  enum abstention why, const char *words)
{
	double share = 0;

	ARRAY_EACH(verdict, *verdicts)
		share += verdict->fell_back == why ? verdict->row->running / running : 0;
	if (share > LEAST_NOTED_SHARE)
		*ARRAY_ADD(advice->notes) = g_strdup_printf(
			"%.0f%% of the CPU time was judged without hardware counters: %s",
			100 * share, words);
}

static bool used_counters(const struct verdicts *verdicts)
{
	ARRAY_EACH(verdict, *verdicts)
		if (!verdict->abstention && !verdict->fell_back)
			return true;
	return false;
}

static void judge_run(struct advice *advice, const struct judge *judge, const struct rows *rows)
{
	struct verdicts verdicts = { 0 };

	judge_rows(&verdicts, judge, rows);
	note_fallback(advice, &verdicts, judge->running, ABSTENTION_UNCOUNTED,
		      "one or more did not count it");
	note_fallback(advice, &verdicts, judge->running, ABSTENTION_UNFAMILIAR,
		      "their counts are unlike any in training");
	/* The advice is then the plain net's in every way, and can be compared with its other runs.
	 */
	if (judge->without_counters && !used_counters(&verdicts)) {
		judge = judge->without_counters;
		verdicts_clear(&verdicts);
		judge_rows(&verdicts, judge, rows);
	}
	advice->model_id = judge->net ? net_id(judge->net) : 0;
	advice->sources = judge->net ? judge->net->sources : 0;
	weigh_run(advice, &verdicts);
	coverage_begin(advice, judge, &verdicts);
	if (judge->net && !advice->too_few_samples)
		gather_findings(advice, judge, &verdicts);
	advice_sort(advice);
	coverage_settle(advice);
	verdicts_clear(&verdicts);
}

static void judge_recording(struct advice *advice, const struct recording *recording,
			    const struct model *model, const struct net *net)
{
	struct rows rows = rows_of(recording);
	struct judge judge = { recording, model, net, .running = fmax(rows.running, DBL_MIN) };
	struct judge plain = judge;

	plain.net = net && (net->sources & SOURCE_PMU)
			    ? model_net(model, net->sources & ~SOURCE_PMU, recording->access)
			    : NULL;
	judge.predictor = net ? predictor_new(net, NONE) : NULL;
	plain.predictor = plain.net ? predictor_new(plain.net, NONE) : NULL;
	judge.without_counters = plain.net ? &plain : NULL;
	judge_run(advice, &judge, &rows);
	predictor_free(plain.predictor);
	predictor_free(judge.predictor);
	rows_clear(&rows);
}

unsigned advice_sources(const struct recording *recording, unsigned wanted)
{
	return wanted == SOURCE_PMU ? wanted : wanted & recording->sources;
}

int advice_new(struct advice **out, const struct recording *recording, const struct model *model,
	       const struct advice_options *options)
{
	unsigned sources = advice_sources(recording, options->sources);
	const struct net *net = model ? model_net(model, sources, recording->access) : NULL;

	if (model && !net)
		return error_set(
			-ENOENT,
			"the model was not trained for these sources at access level \"%s\"; run `advise train`, or allow more with --sources",
			access_name(recording->access));

	struct advice *advice = g_new(struct advice, 1);

	*advice = (struct advice){
		.part = g_strdup(recording->part),
		.exit_status = recording->exit_status,
		.signal = recording->signal,
		.seconds = recording->seconds,
		.cpu_seconds = recording_unsampled_seconds(recording),
		.recordings = 1,
		.account = account_new(recording),
		.per_cpu_second = recording->attached,
		.least_gain = options->least_gain,
		.model_cpu = model ? g_strdup(model->cpu.name) : NULL,
		.model_origin = model ? g_strdup(options->model_origin) : NULL,
		.other_cpu = options->other_cpu,
		.access = recording->access,
		.outliving = recording->outliving,
	};
	ARRAY_EACH(word, recording->command)
		if (!advice->command.n || recording->arguments_kept || options->keep_arguments)
			*ARRAY_ADD(advice->command) = g_strdup(*word);
	ARRAY_EACH(note, recording->notes)
		*ARRAY_ADD(advice->notes) = g_strdup(*note);
	if (model && model->migrated)
		*ARRAY_ADD(advice->notes) = g_strdup(
			"the model is from version 0.1.0, and knows fewer faults less well; `advise train --quick` fits a better one");
	judge_recording(advice, recording, model, net);
	*out = advice;
	return 0;
}

static int compare_findings(const void *a, const void *b)
{
	const struct finding *left = a, *right = b;
	double gap =
		right->confidence * right->cost.expected - left->confidence * left->cost.expected;

	return gap ? (gap > 0) - (gap < 0) : strcmp(left->pathology, right->pathology);
}

void advice_sort(struct advice *advice)
{
	if (advice->findings.n)
		qsort(advice->findings.at, advice->findings.n, sizeof(struct finding),
		      compare_findings);
}

bool advice_found(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(finding, advice->findings)
		if (!strcmp(finding->pathology, pathology))
			return true;
	return false;
}

double advice_explained(const struct advice *advice)
{
	double explained = 0;

	ARRAY_EACH(finding, advice->findings)
		explained += finding->cost.expected;
	return fmin(explained, 1);
}

const struct finding *advice_finding_at(const struct advice *advice, const struct frame *frame,
					const char *runtime)
{
	const struct finding *costliest = NULL;
	double most = 0;

	ARRAY_EACH(finding, advice->findings) {
		double share = finding_share_at(finding, frame, runtime);

		if (share > most) {
			most = share;
			costliest = finding;
		}
	}
	return costliest;
}

static const struct unchecked *find_unchecked(const struct advice *advice, const char *pathology)
{
	ARRAY_EACH(unchecked, advice->not_checked)
		if (!strcmp(unchecked->pathology, pathology))
			return unchecked;
	return NULL;
}

const char *advice_unchecked(const struct advice *advice, const char *pathology)
{
	const struct unchecked *unchecked = find_unchecked(advice, pathology);

	return unchecked ? unchecked->reason : NULL;
}

void advice_free(struct advice *advice)
{
	if (!advice)
		return;
	ARRAY_EACH(finding, advice->findings)
		finding_clear(finding);
	ARRAY_FREE(advice->findings);
	coverage_clear(advice);
	account_free(advice->account);
	ARRAY_FREE_TEXTS(advice->command);
	ARRAY_FREE_TEXTS(advice->notes);
	ARRAY_FREE_TEXTS(advice->warnings);
	g_free(advice->part);
	g_free(advice->inconclusive);
	g_free(advice->model_cpu);
	g_free(advice->model_origin);
	g_free(advice);
}
