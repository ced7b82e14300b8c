#include "advisor/merge.h"

#include <math.h>
#include <string.h>

#include "advisor/coverage.h"
#include "advisor/identity.h"

enum {
	MOST_NOTES = 20,
};

/* Makes its shares those of a run that is 1 / `factor` times as long. */
static void scale_shares(struct advice *advice, double factor)
{
	advice->abstained_share *= factor;
	ARRAY_EACH(unjudged, advice->unjudged)
		unjudged->share *= factor;
	ARRAY_EACH(known, advice->costs) {
		known->cost = cost_scaled(known->cost, factor);
		known->doubtful *= factor;
		known->noise *= factor;
	}
	ARRAY_EACH(finding, advice->findings) {
		finding->time_share *= factor;
		finding_set_cost(finding, cost_scaled(finding->cost, factor));
		ARRAY_EACH(place, finding->places)
			place->share *= factor;
	}
}

static void add_place(struct finding *sum, struct place *place)
{
	uint64_t key = place_key(&place->frame, place->runtime);

	ARRAY_EACH(known, sum->places)
		if (place_key(&known->frame, known->runtime) == key) {
			known->share += place->share;
			return;
		}
	*ARRAY_ADD(sum->places) = *place;
	*place = (struct place){ 0 };
}

static void add_to_finding(struct finding *sum, struct finding *finding)
{
	double time_share = sum->time_share + finding->time_share;
	struct cost cost = sum->cost;

	if (time_share > 0)
		sum->confidence +=
			(finding->confidence - sum->confidence) * finding->time_share / time_share;
	sum->time_share = time_share;
	cost_add(&cost, finding->cost);
	finding_set_cost(sum, cost);
	ARRAY_EACH(place, finding->places)
		add_place(sum, place);
	finding_sort_places(sum);
}

static void add_finding(struct merge *merge, struct finding *finding, const char *name)
{
	struct advice *all = merge->advice;
	size_t i = 0;

	while (i < all->findings.n && !findings_same(&all->findings.at[i], finding))
		i++;
	if (i < all->findings.n) {
		add_to_finding(&all->findings.at[i], finding);
	} else {
		ARRAY_FREE(finding->regions);
		*ARRAY_ADD(all->findings) = *finding;
		*ARRAY_ADD(merge->last_found) = 0;
		*finding = (struct finding){ 0 };
	}
	if (merge->last_found.at[i] != all->recordings)
		*ARRAY_ADD(all->findings.at[i].found_in) = g_strdup(name);
	merge->last_found.at[i] = all->recordings;
}

/* `part` is the share of the time that `one` has. What only one side's model knows may be
 * anywhere in the other's time. */
static void add_costs(struct advice *all, const struct advice *one, double part)
{
	ARRAY_EACH(sum, all->costs)
		sum->doubtful += part;
	ARRAY_EACH(known, one->costs) {
		size_t before = all->costs.n;
		struct pathology_cost *sum = coverage_of(all, known->pathology);

		sum->doubtful += (all->costs.n > before ? 1 - part : -part) + known->doubtful;
		sum->doubtful = fmax(sum->doubtful, 0);
		cost_add(&sum->cost, known->cost);
		sum->noise = hypot(sum->noise, known->noise);
		sum->uncounted |= known->uncounted;
		if (!sum->only_in)
			sum->only_in = known->only_in;
		if (!sum->unchecked)
			sum->unchecked = g_strdup(known->unchecked);
	}
}

static struct advice *start_from(const struct advice *first)
{
	struct advice *all = g_new(struct advice, 1);

	*all = (struct advice){
		.part = g_strdup(first->part),
		.account = g_new0(struct account, 1),
		.per_cpu_second = true,
		.least_gain = first->least_gain,
		.too_few_samples = true,
		.why_too_few = g_strdup(first->why_too_few),
		.model_cpu = g_strdup(first->model_cpu),
		.model_origin = g_strdup(first->model_origin),
		.model_id = first->model_id,
		.access = first->access,
	};
	ARRAY_EACH(word, first->command)
		*ARRAY_ADD(all->command) = g_strdup(*word);
	return all;
}

static void add_note(struct advice *all, const char *note)
{
	ARRAY_EACH(known, all->notes)
		if (!strcmp(*known, note))
			return;
	if (all->notes.n < MOST_NOTES)
		*ARRAY_ADD(all->notes) = g_strdup(note);
}

static void add_totals(struct advice *all, const struct advice *one)
{
	all->recordings++;
	all->seconds = fmax(all->seconds, one->seconds);
	all->cpu_seconds += one->cpu_seconds;
	all->whole += one->whole;
	all->samples += one->samples;
	all->hidden += one->hidden;
	all->outliving += one->outliving;
	all->lacks_events |= one->lacks_events;
	all->other_cpu |= one->other_cpu;
	all->sources |= one->sources;
	all->access = MIN(all->access, one->access);
	all->too_few_samples &= one->too_few_samples;
	all->per_cpu_second &= one->per_cpu_second || one->too_few_samples;
	account_add(all->account, one->account);
	if (all->exit_status <= 0 && one->exit_status) {
		all->exit_status = one->exit_status;
		all->signal = one->signal;
	}
	if (g_strcmp0(all->model_cpu, one->model_cpu) ||
	    g_strcmp0(all->model_origin, one->model_origin))
		add_note(
			all,
			"the recordings were judged by different models; the first one's is named");
	ARRAY_EACH(note, one->notes)
		add_note(all, *note);
}

void merge_add(struct merge *merge, struct advice *advice, const char *name)
{
	if (!merge->advice)
		merge->advice = start_from(advice);

	struct advice *all = merge->advice;

	add_totals(all, advice);
	merge->too_short += advice->too_few_samples;

	double part = all->whole > 0 ? advice->whole / all->whole : 1;

	scale_shares(all, 1 - part);
	scale_shares(advice, part);
	add_costs(all, advice, part);
	if (advice->too_few_samples)
		coverage_add_unjudged(all, "its recording has too few samples", part);
	else
		ARRAY_EACH(unjudged, advice->unjudged)
			coverage_add_unjudged(all, unjudged->cause, unjudged->share);
	ARRAY_EACH(finding, advice->findings)
		add_finding(merge, finding, name);
	advice_free(advice);
}

struct advice *merge_finish(struct merge *merge)
{
	struct advice *all = merge->advice;

	advice_sort(all);
	coverage_settle(all);
	if (!all->too_few_samples)
		g_clear_pointer(&all->why_too_few, g_free);
	if (merge->too_short && !all->too_few_samples)
		*ARRAY_ADD(all->notes) = g_strdup_printf(
			"%zu of %zu recordings had too few samples and went unjudged",
			merge->too_short, all->recordings);
	ARRAY_FREE(merge->last_found);
	*merge = (struct merge){ 0 };
	return all;
}
