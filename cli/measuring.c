#include "cli/measuring.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/host.h"
#include "collector/recorder.h"

struct measuring measuring = { .access = ACCESS_KERNEL };

int measuring_check(char *const *command)
{
	if (*command && measuring.pid)
		return error_set(-EINVAL, "both -p and a program were given; leave one out");
	if (!*command && !measuring.pid)
		return error_set(
			-EINVAL,
			"name a program to run, or a process with -p PID; see `advise --help`");
	return 0;
}

static void announce(void *context)
{
	(void)context;
	if (measuring.pid && !measuring.duration && isatty(STDERR_FILENO))
		error_print("watching process %u; press Ctrl-C to finish", measuring.pid);
}

static int report_failed_start(const char *program, int status)
{
	bool not_in_path = status == EXIT_NOT_FOUND && !strchr(program, '/');
	const char *meant = not_in_path ? command_nearest(program) : NULL;

	if (not_in_path && g_file_test(program, G_FILE_TEST_IS_REGULAR))
		error_print("`%s` is not in PATH; write `./%s` for the one in this folder", program,
			    program);
	else if (meant && !command_find(program))
		error_print(
			"`%s` is neither a command nor a program in PATH; did you mean `advise %s`?",
			program, meant);
	else
		error_print("%s", error_text());
	return status;
}

/* The chooser keeps what it has read. Any failure comes again when the choice is made in earnest.
 */
static void read_model(void *cpu)
{
	model_choose(advising.chooser, cpu, advising.sources, measuring.access,
		     &(struct model_choice){ 0 });
}

/* The level that the run will get. */
static enum access find_access(struct cpu *cpu)
{
	if (measuring.access == ACCESS_TIMER)
		return ACCESS_TIMER;
	capture_warm_up_during(read_model, cpu);

	enum access permitted = capture_best_access();

	return MIN(measuring.access, permitted);
}

int measuring_run(struct recording **out, char *const *command, bool needs_model)
{
	struct recorder_options options = {
		.capture = { .command = *command ? command : NULL,
			     .pid = (pid_t)measuring.pid,
			     .access = measuring.access,
			     .duration = measuring.duration,
			     .until_fd = -1 },
		.sources = advising.sources,
		.ready = announce,
	};
	struct event_table regrouped = { 0 };
	struct model_choice choice;
	struct cpu cpu;
	int status = -1;

	host_cpu(&cpu);

	int err =
		model_choose(advising.chooser, &cpu, advising.sources, find_access(&cpu), &choice);

	if (err && needs_model)
		return err;
	if (!err && (choice.sources & SOURCE_PMU))
		options.counters = &choice.model->events;
	if (options.counters && (measuring.plan.no_group || measuring.plan.no_merge)) {
		ARRAY_EACH(event, *options.counters)
			event_table_add(&regrouped, event);
		pmu_regroup(&regrouped, &measuring.plan);
		options.counters = &regrouped;
	}
	err = recorder_run(&options, out, &status);
	event_table_clear(&regrouped);
	if (err && *command && (status == EXIT_NOT_RUNNABLE || status == EXIT_NOT_FOUND))
		return report_failed_start(*command, status);
	return err;
}
