/* advise doctor: what is in the way of measuring, and how to remove it. */
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/json.h"
#include "base/wrap.h"
#include "cli/options.h"
#include "cli/output.h"
#include "collector/diagnosis.h"
#include "collector/host.h"
#include "workflow/home.h"
#include "workflow/model_choice.h"

enum {
	FINDING_COLUMN = 22,
};

static const char *const verdicts[] = { "ok", "limited", "blocked" };

static enum format format;
static const char *path;

static void check_home(struct check_list *checks)
{
	g_autofree char *home = home_path(NULL);
	g_autofree char *existing = g_strdup(home);

	while (!g_file_test(existing, G_FILE_TEST_EXISTS) && strlen(existing) > 1) {
		char *parent = g_path_get_dirname(existing);

		g_free(existing);
		existing = parent;
	}
	if (g_file_test(existing, G_FILE_TEST_IS_DIR) && !access(existing, W_OK | X_OK))
		check_add(checks, (struct check){ .name = "data" }, "%s can be written", home);
	else
		check_add(checks,
			  (struct check){ "data", VERDICT_LIMITED, "unwritable",
					  .fix = "set ADVISE_HOME to a folder of your own" },
			  "%s cannot be written, so nothing can be trained or imported", home);
}

/* The pathologies that a report counts as not checked, with one line for each reason. */
static void check_coverage(const struct net *net, struct check_list *checks)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	ARRAY_EACH(first, net->heads) {
		if (!first->unchecked || !g_hash_table_add(seen, first->unchecked))
			continue;

		g_autoptr(GString) names = g_string_new(NULL);

		ARRAY_EACH(head, net->heads)
			if (!g_strcmp0(head->unchecked, first->unchecked))
				g_string_append_printf(names, "%s%s", names->len ? ", " : "",
						       head->pathology);
		check_add(checks,
			  (struct check){ "coverage", VERDICT_LIMITED, .cause = "not-checked" },
			  "%s not checked: %s", names->str, first->unchecked);
	}
}

static void check_model(const struct host_facts *facts, const struct cpu *cpu,
			struct check_list *checks)
{
	enum access level = facts->user_sampling     ? ACCESS_TIMER
			    : facts->kernel_sampling ? ACCESS_USER
						     : ACCESS_KERNEL;
	struct check check = { "model", VERDICT_LIMITED, .fix = "`advise train`" };
	struct model_chooser *chooser = NULL;
	struct model_choice choice;

	if (model_chooser_new(&chooser, NULL, &to_stderr) ||
	    model_choose(chooser, cpu, SOURCE_ALL, level, &choice)) {
		check.verdict = VERDICT_BLOCKED;
		check.cause = "no-model";
		check_add(checks, check, "%s", error_text());
	} else if (choice.other_cpu) {
		check.cause = "other-cpu";
		check_add(checks, check, "the %s model serves, which was made on another CPU",
			  choice.origin);
	} else {
		check_add(checks, (struct check){ .name = "model" },
			  "the %s model serves, which was made on this kind of CPU", choice.origin);
	}
	if (check.verdict != VERDICT_BLOCKED)
		check_coverage(model_net(choice.model, choice.sources, level), checks);
	model_chooser_free(chooser);
}

static void print_json(FILE *stream, const struct cpu *cpu, const struct check_list *checks)
{
	json_t *array = json_array();

	ARRAY_EACH(check, *checks)
		json_array_append_new(array, json_pack("{ss ss so so so}", "name", check->name,
						       "status", verdicts[check->verdict], "cause",
						       json_text(check->cause), "finding",
						       json_text(check->finding), "fix",
						       json_text(check->fix)));
	json_print(stream, json_pack("{si so so}", "schema", 1, "cpu", json_text(cpu->id), "checks",
				     array));
}

static void print_text(FILE *stream, const struct cpu *cpu, const struct check_list *checks)
{
	size_t width = wrap_width(stream);

	fprintf(stream, "%s (%s)\n\n", cpu->name, cpu->id);
	ARRAY_EACH(check, *checks) {
		fprintf(stream, "%-8s %-12s ", verdicts[check->verdict], check->name);
		wrap_print(stream, check->finding, FINDING_COLUMN, FINDING_COLUMN, width);
		if (!check->fix)
			continue;
		fprintf(stream, "%*s", FINDING_COLUMN, "fix: ");
		wrap_print(stream, check->fix, FINDING_COLUMN, FINDING_COLUMN, width);
	}
}

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	struct check_list checks = { 0 };
	struct host_facts facts;
	struct output output;
	struct cpu cpu;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	host_cpu(&cpu);
	host_facts_gather(&facts);
	diagnose(&facts, &checks);
	check_home(&checks);
	check_model(&facts, &cpu, &checks);
	(format == FORMAT_JSON ? print_json : print_text)(output.stream, &cpu, &checks);
	check_list_clear(&checks);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FORMAT(format),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise doctor", "see what can be measured here, and how to get more" },
	{ 0 },
};

static const struct command doctor = {
	.name = "doctor",
	.summary = "say what is in the way of measuring, and the fix",
	.description =
		"Tries each way of measuring as the current user. It changes no setting, and "
		"exits with 0 whatever it finds.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(doctor);
