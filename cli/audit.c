/* advise audit: do events count what their names say? */
#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "base/wrap.h"
#include "cli/options.h"
#include "cli/output.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "collector/pmu/enumerate.h"
#include "collector/sweep/counted.h"
#include "db/store.h"
#include "trainer/audit.h"
#include "workflow/home.h"
#include "workflow/stored_sweep.h"

enum {
	DETAIL_COLUMN = 12,
};

static const char *const verdicts[] = {
	[AUDIT_NO_CLAIM] = NULL,
	[AUDIT_UNCHECKED] = "unchecked",
	[AUDIT_TRUE] = "true",
	[AUDIT_MISLEADING] = "misleading",
	[AUDIT_UNRELIABLE] = "unreliable",
	[AUDIT_SILENT] = "silent",
};

static enum format format;
static const char *path, *cpu_id;
static bool all;

static json_t *event_json(const struct audit *audit, const struct audited_event *audited)
{
	const struct event *events = audit->sweep->events.at, *event = &events[audited->event];
	bool has_better = audited->better != NONE;
	g_autofree char *counts = audit_text(audit, audited), *selector = pmu_selector(event);
	g_autofree char *better_selector =
		has_better ? pmu_selector(&events[audited->better]) : NULL;
	json_t *weights = audited->explained ? json_object() : json_null();

	for (size_t i = 0; audited->explained && i < audit->n_operations; i++)
		if (audited->weights[i] != 0)
			json_object_set_new(weights, audit->operations[i],
					    json_measure(audited->weights[i]));
	return json_pack("{so so so so so so so so so}", "event", json_text(event->name),
			 "selector", json_text(selector), "claim", json_text(event->claim),
			 "verdict", json_text(verdicts[audited->verdict]), "error",
			 json_measure(audited->error), "counts", json_text(counts), "weights",
			 weights, "better",
			 json_text(has_better ? events[audited->better].name : NULL),
			 "better_selector", json_text(better_selector));
}

static void print_json(FILE *out, const struct audit *audit)
{
	json_t *events = json_array();

	ARRAY_EACH(audited, audit->events)
		json_array_append_new(events, event_json(audit, audited));
	json_print(out,
		   json_pack("{si so sI so}", "schema", 1, "cpu", json_text(audit->sweep->cpu.id),
			     "runs", (json_int_t)audit->rows.n, "events", events));
}

static void print_better(FILE *out, const struct audit *audit, size_t better)
{
	const struct event *event = &audit->sweep->events.at[better];
	g_autofree char *selector = pmu_selector(event);
	g_autofree char *line = selector ? g_strdup_printf("use %s instead (perf stat -e %s)",
							   event->name, selector)
					 : g_strdup_printf("use %s instead", event->name);

	fprintf(out, "%*s", DETAIL_COLUMN, "");
	wrap_print(out, line, DETAIL_COLUMN, DETAIL_COLUMN, 0);
}

static void print_event(FILE *out, const struct audit *audit, const struct audited_event *audited)
{
	const struct event *event = &audit->sweep->events.at[audited->event];
	g_autofree char *counts = audit_text(audit, audited);
	g_autoptr(GString) line = g_string_new(event->name);

	if (event->claim)
		g_string_append_printf(line, " claims %s;", event->claim);
	if (audited->verdict == AUDIT_UNCHECKED)
		g_string_append(line, " no kernel on which it was counted knows their number");
	else if (audited->verdict == AUDIT_SILENT)
		g_string_append(line, " it stays at zero");
	else if (counts)
		g_string_append_printf(line, "%s counts %s", event->claim ? " it" : "", counts);
	else
		g_string_append_printf(line, " it is off by up to %.0f%%", 100 * audited->error);
	fprintf(out, "%-*s", DETAIL_COLUMN, event->claim ? verdicts[audited->verdict] : "no claim");
	wrap_print(out, line->str, DETAIL_COLUMN, DETAIL_COLUMN, wrap_width(out));
	if (audited->better != NONE)
		print_better(out, audit, audited->better);
}

static void print_text(FILE *out, const struct audit *audit)
{
	g_autoptr(GString) summary = g_string_new(NULL);
	size_t checked = 0, held = 0, unshown = 0;
	bool hardware = false;

	ARRAY_EACH(audited, audit->events) {
		if (all || audited->verdict != AUDIT_NO_CLAIM)
			print_event(out, audit, audited);
		else
			unshown++;
		checked += !isnan(audited->error);
		held += audited->verdict == AUDIT_TRUE;
	}
	ARRAY_EACH(event, audit->sweep->events)
		hardware |= event->source == SOURCE_PMU;
	g_string_printf(
		summary,
		"%zu of %zu checked events count what their names say, in %zu runs of kernels "
		"with known operations on %s.",
		held, checked, audit->rows.n, audit->sweep->cpu.name);
	if (unshown)
		g_string_append_printf(summary, " --all shows what %zu more count%s.", unshown,
				       unshown == 1 ? "s" : "");
	if (!hardware)
		g_string_append(summary,
				" No hardware event could be counted; see `advise doctor`.");
	fputc('\n', out);
	wrap_print(out, summary->str, 0, 0, wrap_width(out));
}

/* A second's work, which a later `advise collect` does not repeat. */
static int count_known_kernels(void)
{
	const struct counted_options options = { SOURCE_ALL, capture_best_access(),
						 .known_only = true, .listener = &to_stderr };
	g_autofree char *database = home_path(HOME_DATABASE);
	struct store *store = NULL;
	int err = home_prepare(database);

	if (!err)
		err = store_open(&store, database, STORE_WRITE);
	for (size_t type = 0; !err && type < host_core_types(); type++) {
		struct sweep_sink sink;
		struct cpu cpu;

		if (host_pin_core_type(type))
			continue;
		host_cpu(&cpu);
		err = store_sink(store, &cpu, &sink);
		if (!err)
			err = sweep_counted(&options, &sink);
	}
	host_pin_core_type(HOST_ANY_CORE);
	store_close(store);
	return err;
}

static int read_or_count(struct sweep **sweep)
{
	int err = stored_sweep_read(cpu_id, sweep);

	if (!cpu_id && (err == -ENOENT || (!err && !audit_possible(*sweep)))) {
		g_clear_pointer(sweep, sweep_free);
		err = count_known_kernels();
		if (!err)
			err = stored_sweep_read(NULL, sweep);
	}
	if (!err && !audit_possible(*sweep))
		err = error_set(-ENODATA,
				"the sweep of %s has too few kernels with known operations; "
				"run `advise collect` on that CPU",
				(*sweep)->cpu.id);
	return err;
}

static int run(int n_operands, char **operands)
{
	struct sweep *sweep = NULL;
	struct output output;
	int err = output_open(&output, path, stdout);

	(void)n_operands;
	(void)operands;
	if (err)
		return err;
	err = read_or_count(&sweep);
	if (!err) {
		struct audit *audit = audit_new(sweep);

		(format == FORMAT_JSON ? print_json : print_text)(output.stream, audit);
		audit_free(audit);
	}
	sweep_free(sweep);
	return output_close(&output, err);
}

static const struct command_option options[] = {
	OPTION_FLAG("all", all, "also say what the events count whose names claim nothing"),
	OPTION_CPU(cpu_id),
	OPTION_FORMAT(format),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise audit", "check the generic event names of this CPU" },
	{ "advise audit --all", "find the raw events that count loads, stores or branches" },
	{ 0 },
};

static const struct command audit = {
	.name = "audit",
	.summary = "check whether events count what their names say",
	.description =
		"It fits each event to kernels whose instructions, loads, stores, branches, faults and "
		"system calls are known exactly. If the stored sweep lacks them, it runs them first.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(audit);
