/* The runner with outside commands, and both sweeps with kernels that crash or hang. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/sweep/counted.h"
#include "collector/sweep/recorded.h"
#include "collector/workload/runner.h"
#include "collector/workload/warm_memory.h"
#include "tests/support/unit.h"

#define SHELL(script) ((char *[]){ "sh", "-c", (script), NULL })
/* Children in the same group and in a session of their own, which all hold the pipe open. */
#define FAMILY "sleep 999 & setsid sh -c 'sleep 999 & echo started; wait' & "

static char *scratch;

static int enter_scratch(G_GNUC_UNUSED void **state)
{
	scratch = g_dir_make_tmp(NULL, NULL);
	return chdir(scratch);
}

static int leave_scratch(G_GNUC_UNUSED void **state)
{
	int err = workload_run_command(
		&(struct workload){ .command = (char *[]){ "rm", "-r", scratch, NULL } }, NULL);

	g_free(scratch);
	return err;
}

static void a_command_has_its_own_environment_folder_and_input(G_GNUC_UNUSED void **state)
{
	const struct workload workload = {
		.command =
			SHELL("read line; echo \"$line $WORD [$HOME] $PWD\"; echo too >&2; exit 3"),
		.environment = (char *[]){ "WORD=two words", "PATH=/bin", NULL },
		.folder = "/dev",
		.input = "in",
		.output = "out",
		.errors = "out",
	};
	g_autofree char *output = NULL;
	struct run_result result;

	g_file_set_contents("in", "given\n", -1, NULL);
	assert_int_equal(workload_run_command(&workload, &result), 0);
	assert_true(result.status == 3 && !result.signal);
	g_file_get_contents("out", &output, NULL, NULL);
	assert_string_equal(output, "given two words [] /dev\ntoo\n");
	assert_int_equal(workload_run_command(
				 &(struct workload){ .command = SHELL("kill -SEGV 0") }, &result),
			 0);
	assert_true(result.status == 128 + SIGSEGV && result.signal == SIGSEGV);
}

static void a_command_gives_its_times_and_memory(G_GNUC_UNUSED void **state)
{
	struct run_result asleep, busy, large;

	assert_int_equal(
		workload_run_command(&(struct workload){ .command = SHELL("sleep 0.3") }, &asleep),
		0);
	assert_true(asleep.seconds >= 0.3 && asleep.user_seconds + asleep.kernel_seconds < 0.2);
	/* The limit is on CPU time, and it is a grandchild that reaches it. */
	assert_int_equal(
		workload_run_command(
			&(struct workload){
				.command = SHELL("(ulimit -t 1; while :; do :; done); true") },
			&busy),
		0);
	assert_near(busy.user_seconds + busy.kernel_seconds, 1, 0.3);
	assert_int_equal(
		workload_run_command(
			&(struct workload){ .command = SHELL("dd if=/dev/zero bs=200M count=1") },
			&large),
		0);
	assert_in_range(large.peak_bytes >> 20, 200, 220);
	assert_false(large.peak_is_upper_bound);
	assert_true(large.faulted_bytes > asleep.faulted_bytes);
	assert_true(asleep.peak_is_upper_bound || asleep.peak_bytes < 8 << 20);
}

static void warmed_memory_is_used_and_counts_for_no_later_command(G_GNUC_UNUSED void **state)
{
	struct run_result before, after;
	struct rusage used;
	struct workload nothing = { .command = SHELL("") };

	assert_int_equal(workload_run_command(&nothing, &before), 0);
	assert_true(warm_memory(256 << 20) > 0);
	assert_int_equal(workload_run_command(&nothing, &after), 0);
	getrusage(RUSAGE_SELF, &used);
	assert_true(used.ru_maxrss >= 256 << 10);
	assert_true(after.peak_bytes < before.peak_bytes + (64 << 20));
}

static void what_cannot_be_started_is_named(G_GNUC_UNUSED void **state)
{
	assert_int_equal(
		workload_run_command(
			&(struct workload){ .command = (char *[]){ "./absent", NULL } }, NULL),
		-ENOENT);
	assert_non_null(strstr(error_text(), "cannot run ./absent"));
	assert_int_equal(
		workload_run_command(&(struct workload){ .command = SHELL(""), .folder = "absent" },
				     NULL),
		-ENOENT);
	assert_non_null(strstr(error_text(), "cannot enter absent"));
	assert_int_equal(
		workload_run_command(&(struct workload){ .command = SHELL(""), .input = "absent" },
				     NULL),
		-ENOENT);
	assert_non_null(strstr(error_text(), "cannot open absent"));
}

/* Starts the script with its output in a pipe, and returns once the script's children run. */
static struct runner *start_family(char *const *command, double patience, const int ends[2])
{
	g_autofree char *output = g_strdup_printf("/dev/fd/%d", ends[1]);
	struct runner *runner = NULL;
	char line[16];

	assert_int_equal(runner_new(&runner, &(struct workload){ .command = command,
								 .output = output,
								 .patience = patience }),
			 0);
	close(ends[1]);
	runner_begin(runner, NULL, NULL);
	assert_true(read(ends[0], line, sizeof(line)) > 0);
	return runner;
}

/* The pipe ends when the last process that holds it does. */
static void assert_none_left(int fd)
{
	char byte;

	alarm(60);
	assert_int_equal(read(fd, &byte, 1), 0);
	alarm(0);
	close(fd);
}

static void a_command_that_hangs_is_stopped_with_all_its_children(G_GNUC_UNUSED void **state)
{
	char *const *command = SHELL("trap '' TERM; " FAMILY "wait");
	int ends[2];

	assert_int_equal(pipe(ends), 0);

	struct runner *runner = start_family(command, 2, ends);

	assert_int_equal(runner_wait(runner, NULL), -ETIMEDOUT);
	assert_non_null(strstr(error_text(), "sh did not finish in 2 s"));
	assert_none_left(ends[0]);
	runner_free(runner);
}

static void nothing_outlives_a_command_or_its_killed_caller(G_GNUC_UNUSED void **state)
{
	char *const *command = SHELL(FAMILY "wait");
	int ends[2];

	assert_int_equal(pipe(ends), 0);

	struct runner *runner = start_family(command, 0, ends);

	kill(runner_pid(runner), SIGKILL);
	assert_int_equal(runner_wait(runner, NULL), 0);
	assert_none_left(ends[0]);
	runner_free(runner);
	assert_int_equal(pipe(ends), 0);

	pid_t caller = fork();

	if (!caller) {
		setpgid(0, 0);
		start_family(command, 0, ends);
		kill(0, SIGKILL);
	}
	close(ends[1]);
	assert_int_equal(waitpid(caller, NULL, 0), caller);
	assert_none_left(ends[0]);
}

static void *set_up(const struct kernel_params *params)
{
	return params->allocate(params, 1);
}

static void *exit_in_set_up(G_GNUC_UNUSED const struct kernel_params *params)
{
	_exit(0);
}

static void work(G_GNUC_UNUSED void *state, uint64_t n)
{
	for (uint64_t i = 0; i < n * 1000; i++)
		KERNEL_KEEP(i);
}

static void hang(G_GNUC_UNUSED void *state, G_GNUC_UNUSED uint64_t n)
{
	pause();
}

/* In the recorded sweep, only once it has been timed and the recorder is attached. */
static void crash_later(void *state, uint64_t n)
{
	work(state, n);
	if (clock() > CLOCKS_PER_SEC / 25 || getenv("CRASH_AT_ONCE"))
		raise(SIGKILL);
}

static const struct pathology words = { .name = "unruly" };
static const struct kernel_family families[] = {
	{ "sound", set_up, work, .fast = work },
	{ "exits", exit_in_set_up, work, .fast = work },
	{ "hangs", set_up, hang, .fast = work },
	{ "crashes", set_up, crash_later, .fast = work },
};
KERNEL_REGISTER(words, families);

static bool never_done(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *unit)
{
	return false;
}

static int note_unit(void *log, const char *unit, G_GNUC_UNUSED const struct event_table *events,
		     G_GNUC_UNUSED const struct measurement *rows, G_GNUC_UNUSED size_t n)
{
	g_string_append_printf(log, "stored %s\n", unit);
	return 0;
}

static void note_warning(void *log, const char *text)
{
	g_string_append_printf(log, "%s\n", text);
}

static void assert_skipped(const char *log)
{
	assert_true(g_regex_match_simple("stored .*/sound/", log, 0, 0));
	assert_false(g_regex_match_simple("stored .*/(exits|hangs|crashes)/", log, 0, 0));
	assert_non_null(
		strstr(log, "unruly/exits did not finish (it called exit); it is left out"));
	assert_non_null(strstr(log, "unruly/hangs did not finish in 3 s"));
	assert_non_null(strstr(log, "unruly/crashes did not finish (Killed)"));
}

static void the_counted_sweep_skips_kernels_that_fail(G_GNUC_UNUSED void **state)
{
	g_autoptr(GString) log = g_string_new(NULL);
	const struct listener listener = { .warn = note_warning, .context = log };
	const struct counted_options options = { SOURCE_OS, ACCESS_TIMER, .pathology = "unruly",
						 .patience = 3, .listener = &listener };

	setenv("CRASH_AT_ONCE", "", 1);
	assert_int_equal(
		sweep_counted(&options, &(struct sweep_sink){ log, never_done, note_unit }), 0);
	unsetenv("CRASH_AT_ONCE");
	assert_skipped(log->str);
}

static void the_recorded_sweep_skips_kernels_that_fail(G_GNUC_UNUSED void **state)
{
	g_autoptr(GString) log = g_string_new(NULL);
	const struct listener listener = { .warn = note_warning, .context = log };
	const struct recorded_options options = { .sources = SOURCE_OS,
						  .access = ACCESS_TIMER,
						  .variants = 2,
						  .only = "unruly",
						  .patience = 3,
						  .listener = &listener };

	if (sweep_recorded(&options, &(struct sweep_sink){ log, never_done, note_unit }))
		fail_msg("%s", error_text());
	assert_skipped(log->str);
	assert_ptr_equal(strstr(log->str, "unruly/hangs"), g_strrstr(log->str, "unruly/hangs"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_command_has_its_own_environment_folder_and_input),
		cmocka_unit_test(a_command_gives_its_times_and_memory),
		cmocka_unit_test(warmed_memory_is_used_and_counts_for_no_later_command),
		cmocka_unit_test(what_cannot_be_started_is_named),
		cmocka_unit_test(a_command_that_hangs_is_stopped_with_all_its_children),
		cmocka_unit_test(nothing_outlives_a_command_or_its_killed_caller),
		cmocka_unit_test(the_counted_sweep_skips_kernels_that_fail),
		cmocka_unit_test(the_recorded_sweep_skips_kernels_that_fail),
	};

	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
