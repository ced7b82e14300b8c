#include "advisor/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "advisor/identity.h"

enum {
	MOST_NOTES = 20,
};

/* All in seconds; `confidence` is weighted by `spent`. */
struct merged_sums {
	double spent, confidence;
	double saved, saved_low, saved_high;
	size_t last_recording;
};

static bool has_text(char *const *texts, size_t n, const char *text)
{
	for (size_t i = 0; i < n; i++)
		if (!strcmp(texts[i], text))
			return true;
	return false;
}

static void add_finding(struct merge *merge, struct finding *finding, double weight,
			const char *name)
{
	struct advice *all = merge->advice;
	const struct finding fresh = *finding;
	size_t i = 0;

	while (i < all->findings.n && !findings_same(&all->findings.at[i], finding))
		i++;
	if (i == all->findings.n) {
		ARRAY_FREE(finding->regions);
		*ARRAY_ADD(all->findings) = *finding;
		*ARRAY_ADD(merge->sums) = (struct merged_sums){ 0 };
		*finding = (struct finding){ 0 };
	}

	struct merged_sums *sums = &merge->sums.at[i];

	sums->spent += weight * fresh.time_share;
	sums->confidence += weight * fresh.time_share * fresh.confidence;
	sums->saved += weight * (1 - 1 / fresh.speedup);
	sums->saved_low += weight * (1 - 1 / fresh.speedup_low);
	sums->saved_high += weight * (1 - 1 / fresh.speedup_high);
	if (sums->last_recording != all->recordings)
		*ARRAY_ADD(all->findings.at[i].found_in) = g_strdup(name);
	sums->last_recording = all->recordings;
}

static void add_coverage(struct advice *all, const struct advice *one)
{
	ARRAY_EACH(name, one->ruled_out)
		if (!has_text(all->ruled_out.at, all->ruled_out.n, *name))
			*ARRAY_ADD(all->ruled_out) = g_strdup(*name);
	ARRAY_EACH(unchecked, one->not_checked)
		if (!advice_unchecked(all, unchecked->pathology))
			*ARRAY_ADD(all->not_checked) =
				(struct unchecked){ g_strdup(unchecked->pathology),
						    g_strdup(unchecked->reason) };
}

static void forget_unchecked(struct advice *all)
{
	ARRAY_EACH(unchecked, all->not_checked) {
		g_free(unchecked->pathology);
		g_free(unchecked->reason);
	}
	ARRAY_FREE(all->not_checked);
}

static struct advice *start_from(const struct advice *first)
{
	struct advice *all = g_new(struct advice, 1);

	*all = (struct advice){
		.per_cpu_second = true,
		.too_few_samples = true,
		.model_cpu = g_strdup(first->model_cpu),
		.model_origin = g_strdup(first->model_origin),
		.access = first->access,
	};
	ARRAY_EACH(word, first->command)
		*ARRAY_ADD(all->command) = g_strdup(*word);
	return all;
}

static void add_note(struct advice *all, const char *note)
{
	if (all->notes.n < MOST_NOTES && !has_text(all->notes.at, all->notes.n, note))
		*ARRAY_ADD(all->notes) = g_strdup(note);
}

static void add_totals(struct advice *all, const struct advice *one)
{
	all->recordings++;
	all->seconds = fmax(all->seconds, one->seconds);
	all->cpu_seconds += one->cpu_seconds;
	all->samples += one->samples;
	all->hidden += one->hidden;
	all->sources |= one->sources;
	all->access = MIN(all->access, one->access);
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
	double weight = advice->per_cpu_second ? advice->cpu_seconds
					       : fmax(advice->cpu_seconds, advice->seconds);

	add_totals(all, advice);
	merge->unjudged += advice->too_few_samples;
	if (!advice->too_few_samples) {
		if (all->too_few_samples)
			forget_unchecked(all);
		all->too_few_samples = false;
		all->per_cpu_second &= advice->per_cpu_second;
		all->abstained_share += advice->abstained_share * weight;
		merge->weight += weight;
		ARRAY_EACH(finding, advice->findings)
			add_finding(merge, finding, weight, name);
	}
	if (advice->too_few_samples == all->too_few_samples)
		add_coverage(all, advice);
	advice_free(advice);
}

/* What one recording has is neither ruled out nor unchecked. */
static void settle_coverage(struct advice *all)
{
	size_t kept = 0;

	ARRAY_EACH(name, all->ruled_out)
		if (advice_found(all, *name) || advice_unchecked(all, *name))
			g_free(*name);
		else
			all->ruled_out.at[kept++] = *name;
	all->ruled_out.n = kept;
	kept = 0;
	ARRAY_EACH(unchecked, all->not_checked)
		if (advice_found(all, unchecked->pathology)) {
			g_free(unchecked->pathology);
			g_free(unchecked->reason);
		} else {
			all->not_checked.at[kept++] = *unchecked;
		}
	all->not_checked.n = kept;
}

struct advice *merge_finish(struct merge *merge)
{
	struct advice *all = merge->advice;

	for (size_t i = 0; i < merge->sums.n; i++) {
		const struct merged_sums *sums = &merge->sums.at[i];
		struct finding *finding = &all->findings.at[i];

		finding->confidence = sums->confidence / sums->spent;
		finding->time_share = sums->spent / merge->weight;
		finding->speedup = speedup_of(sums->saved, merge->weight);
		finding->speedup_low = speedup_of(sums->saved_low, merge->weight);
		finding->speedup_high = speedup_of(sums->saved_high, merge->weight);
	}
	advice_sort(all);
	settle_coverage(all);
	if (merge->weight > 0)
		all->abstained_share /= merge->weight;
	if (merge->unjudged && !all->too_few_samples)
		*ARRAY_ADD(all->notes) = g_strdup_printf(
			"%zu of %zu recordings had too few samples and went unjudged",
			merge->unjudged, all->recordings);
	ARRAY_FREE(merge->sums);
	*merge = (struct merge){ 0 };
	return all;
}
