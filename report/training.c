#include "report/training.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"

static json_t *trial_to_json(const struct counter_trial *trial)
{
	if (!trial->lineages)
		return json_null();
	return json_pack("{sI so so sb}", "lineages", (json_int_t)trial->lineages, "error_without",
			 json_measure(trial->error_without), "error_with",
			 json_measure(trial->error_with), "used", trial->used);
}

void training_print_json(FILE *out, const struct model *model, const char *path)
{
	json_t *heads = json_array();

	ARRAY_EACH(head, model->nets.at[0].heads)
		json_array_append_new(
			heads,
			json_pack("{so so so so so so so}", "name", json_text(head->pathology),
				  "slowdown", json_measure(head->slowdown ? head->slowdown : NAN),
				  "best_event", json_text(head->best_event), "precision",
				  json_measure(head->unchecked ? NAN : head->precision), "recall",
				  json_measure(head->unchecked ? NAN : head->recall), "not_checked",
				  json_text(head->unchecked), "counter_weight",
				  json_measure(head->counter_weight)));
	json_print(out,
		   json_pack("{si so so so so so}", "schema", 1, "cpu", json_text(model->cpu.id),
			     "cost_error", json_measure(model->nets.at[0].cost_error), "path",
			     json_text(path), "pathologies", heads, "counters",
			     trial_to_json(&model->counter_trial)));
}

static void print_trial(FILE *out, const struct model *model)
{
	const struct counter_trial *trial = &model->counter_trial;

	if (!trial->lineages)
		return;
	fprintf(out,
		"\nOn %zu such lineages, the root mean square error of a region's costs is\n"
		"%.1f points without hardware counters, and %.1f with them.\n",
		trial->lineages, 100 * trial->error_without, 100 * trial->error_with);
	if (trial->used)
		fputs("Advice uses them for the pathologies marked +. The other figures are without them,\n"
		      "unless nothing else shows the pathology.\n",
		      out);
	else
		fputs("That is no clear gain, so a run opens them only with --sources pmu.\n", out);
}

void training_print_text(FILE *out, const struct model *model, const char *path)
{
	g_autofree char *safe_path = text_printable(path);

	fprintf(out, "%-19s %8s %9s %6s  %s\n", "pathology", "slowdown", "precision", "recall",
		"best single event");
	ARRAY_EACH(head, model->nets.at[0].heads) {
		g_autofree char *name = text_printable(head->pathology);
		g_autofree char *remark =
			text_printable(head->unchecked ? head->unchecked : head->best_event);

		fprintf(out, "%-19s%c%7.1fx ", name, head->counter_weight ? '+' : ' ',
			head->slowdown);
		if (head->unchecked)
			fprintf(out, "%9s %6s  not checked: %s\n", "-", "-", remark);
		else
			fprintf(out, "%8.0f%% %5.0f%%  %s\n", 100 * head->precision,
				100 * head->recall, remark);
	}
	fputs("\nSlowdown is the median of a pathology's workloads over their counter-cases.\n"
	      "Precision and recall are per region, on lineages left out of training.\n",
	      out);
	if (!isnan(model->nets.at[0].cost_error))
		fprintf(out, "On those, the median error of a fault's cost is %.1f points.\n",
			100 * model->nets.at[0].cost_error);
	print_trial(out, model);
	fprintf(out, "Saved in %s\n", safe_path);
}

/* NaN if there is no whole. */
static double share(size_t part, size_t whole)
{
	return whole ? (double)part / (double)whole : NAN;
}

void pool_print_json(FILE *out, const struct transfer *transfers, size_t n, const char *path)
{
	json_t *cpus = json_array();

	for (size_t i = 0; i < n; i++) {
		const struct transfer *left = &transfers[i];

		json_array_append_new(
			cpus, json_pack("{so so so}", "cpu", json_text(left->cpu.id), "precision",
					json_measure(share(left->hits, left->hits + left->alarms)),
					"recall", json_measure(share(left->hits, left->present))));
	}
	json_print(out,
		   json_pack("{si so so}", "schema", 1, "path", json_text(path), "cpus", cpus));
}

void pool_print_text(FILE *out, const struct transfer *transfers, size_t n, const char *path)
{
	if (n == 1)
		text_print_line(out, "Fitted to %s alone, so no CPU can be left out.",
				transfers->cpu.id);
	else
		text_print_line(
			out, "Regions of each CPU's kernels, judged by a model of the other CPUs:");
	for (size_t i = 0; i < n && n > 1; i++) {
		const struct transfer *left = &transfers[i];

		text_print_line(out, "  %s: found %zu of %zu faults, with %zu false alarms",
				left->cpu.id, left->hits, left->present, left->alarms);
	}
	text_print_line(out, "Saved in %s", path);
}
