#include "workflow/doctor.h"

#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/diagnosis.h"
#include "collector/host.h"
#include "workflow/home.h"
#include "workflow/measuring.h"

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
			  (struct check){ "data", CHECK_LIMITED, "unwritable",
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
			  (struct check){ "coverage", CHECK_LIMITED, .cause = "not-checked" },
			  "%s not checked: %s", names->str, first->unchecked);
	}
}

/* Records a moment's work of the shell just as `advise PROGRAM` would. NULL if that fails. */
static struct recording *record_trial(enum access level)
{
	char *const command[] = { "/bin/sh", "-c",
				  "i=0; while [ $i -lt 50000 ]; do i=$((i + 1)); done", NULL };
	const struct measuring_request measuring = { .command = command, .access = level };
	const struct judging_request request = { .sources = SOURCE_ALL };
	struct judging judging = { 0 };
	struct recording *recording = NULL;
	int status;

	/* With no listener, since check_model() says what is wrong with a model. */
	if (!judging_begin(&judging, &request, NULL))
		measuring_run(&measuring, &judging, false, &recording, &status);
	judging_end(&judging);
	return recording;
}

/* Returns the level that a run gets. */
static enum access check_run(const struct host_facts *facts, struct check_list *checks)
{
	enum access level = host_facts_access(facts);
	struct recording *recording = record_trial(level);

	if (!recording) {
		check_add(checks, (struct check){ "run", CHECK_BLOCKED, .cause = "failed" },
			  "a trial run failed: %s", error_text());
		return level;
	}
	diagnose_run(facts, recording, checks);
	level = recording->access;
	recording_free(recording);
	return level;
}

static void check_model(enum access level, const struct cpu *cpu, const struct listener *listener,
			struct check_list *checks)
{
	struct check check = { "model", CHECK_LIMITED, .fix = "`advise train`" };
	struct model_chooser *chooser = NULL;
	struct model_choice choice;

	if (model_chooser_new(&chooser, NULL, listener) ||
	    model_choose(chooser, cpu, SOURCE_ALL, level, &choice)) {
		check.status = CHECK_BLOCKED;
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
	if (check.status != CHECK_BLOCKED)
		check_coverage(model_net(choice.model, choice.sources, level), checks);
	model_chooser_free(chooser);
}

void doctor_examine(const struct listener *listener, struct cpu *cpu, struct check_list *checks)
{
	struct host_facts facts;

	host_cpu(cpu);
	host_facts_gather(&facts);
	diagnose(&facts, checks);

	enum access level = check_run(&facts, checks);

	check_home(checks);
	check_model(level, cpu, listener, checks);
}
