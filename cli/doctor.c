/* advise doctor: what is in the way of measuring, and how to remove it. */
#include "report/doctor.h"
#include "cli/options.h"
#include "cli/output.h"
#include "workflow/doctor.h"

static enum format format;
static const char *path;

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	struct check_list checks = { 0 };
	struct output output;
	struct cpu cpu;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	doctor_examine(&to_stderr, &cpu, &checks);
	(format == FORMAT_JSON ? doctor_print_json : doctor_print_text)(output.stream, &cpu,
									&checks);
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
		"Tries each way of measuring as the current user, and records a short run of the "
		"shell. It changes no setting, and exits with 0 whatever it finds.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(doctor);
