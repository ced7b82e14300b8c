/* advise audit: do events count what their names say? */
#include "workflow/audit.h"
#include "cli/options.h"
#include "cli/output.h"
#include "report/audit.h"

static enum format format;
static const char *path, *cpu_id;
static bool all;

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	struct audit_result result = { 0 };
	struct output output;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	err = audit_stored_sweep(cpu_id, &result, &to_stderr);
	if (!err)
		(format == FORMAT_JSON ? audit_print_json : audit_print_text)(
			output.stream,
			&(struct audit_report){ result.audit, result.selectors.at, all });
	audit_result_clear(&result);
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
