#include "workflow/try_runs.h"

#include <errno.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/workload/ending.h"
#include "workflow/measuring.h"

/* A run hangs once it takes this many times the plain one's longest, and some seconds more. */
#define REMEDY_PATIENCE 5
#define COMMAND_PATIENCE 30
#define TRAINING_PATIENCE 100
#define EXTRA_PATIENCE_SECONDS 3
/* Of the latest run in the estimate of the next. */
#define LATEST_WEIGHT 0.3

enum {
	OPEN_FOLDERS = 8,
	STATUS_NOT_RUNNABLE = 126,
	STATUS_NOT_FOUND = 127,
};

/* One run of the program. */
struct run {
	const struct recipe *recipe;
	double patience;
	struct judging *judging; /* to record it, or NULL */

	int failure; /* of the run itself: a negative errno, whose words are in error_text() */
	struct run_result result;
	struct recording *recording;
};

static const struct recipe as_it_is = { 0 };

bool try_was_stopped(int err)
{
	return err == -EINTR || err == -ETIME;
}

int try_runs_begin(struct try_runs *runs, const struct try_request *request)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *made = g_dir_make_tmp("advise-try-XXXXXX", &error);

	*runs = (struct try_runs){
		.request = request,
		.program = { request->command, g_get_environ(), .build = request->build,
			     .prepare = request->prepare },
		.deadline = request->budget ? clock_seconds() + request->budget : INFINITY,
		.start_status = -1,
	};
	if (!made)
		return error_set(-EIO, "%s; set TMPDIR to a folder that you can write",
				 error->message);
	runs->folder = g_canonicalize_filename(made, NULL);
	runs->outputs.out.path = g_build_filename(runs->folder, "stdout", NULL);
	runs->outputs.errors.path = g_build_filename(runs->folder, "stderr", NULL);
	runs->log = g_build_filename(runs->folder, "log", NULL);
	runs->input = replay_of_stdin(runs->folder);
	runs->program.input = runs->input.kind == REPLAY_FILE ? runs->input.path : NULL;
	return 0;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *facts,
			G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
	remove(path);
	return 0;
}

void try_runs_end(struct try_runs *runs)
{
	if (runs->folder)
		nftw(runs->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
	replay_clear(&runs->input);
	g_strfreev(runs->program.environment);
	g_free(runs->folder);
	g_free(runs->log);
	try_outputs_clear(&runs->outputs);
}

static int check_stop(const struct try_runs *runs)
{
	if (poll(&(struct pollfd){ runs->request->stop_fd, .events = POLLIN }, 1, 0) > 0)
		return error_set(-EINTR, "it was interrupted");
	if (clock_seconds() >= runs->deadline)
		return error_set(-ETIME, "the budget has run out");
	return 0;
}

static int execute(struct try_runs *runs, struct workload *workload, struct run *run)
{
	const struct measuring_request measuring = { .command = workload->command,
						     .workload = workload,
						     .result = &run->result,
						     .access = ACCESS_KERNEL };
	int unused, err = check_stop(runs);

	if (err)
		return err;
	workload->stop_fd = runs->request->stop_fd;
	workload->patience = fmax(fmin(run->patience, runs->deadline - clock_seconds()), DBL_MIN);
	/* A file that is emptied, and not made anew, is flushed to the disk when it is closed. */
	unlink(workload->output);
	unlink(workload->errors);
	err = run->judging ? measuring_run(&measuring, run->judging, true, &run->recording, &unused)
			   : workload_run_command(workload, &run->result);

	int stopped = err ? check_stop(runs) : 0;

	if (err == -ETIMEDOUT && !stopped)
		return error_set(err, "it had not finished after %.3g s, and was stopped",
				 run->patience);
	return stopped ? stopped : err;
}

static int run_shell(struct try_runs *runs, struct workload workload, const char *line,
		     double seconds)
{
	struct run run = { .patience = seconds };

	workload.command = (char *[]){ "sh", "-c", (char *)line, NULL };
	workload.output = workload.errors = runs->log;

	int err = execute(runs, &workload, &run);

	if (err)
		return try_was_stopped(err) ? err : -ECHILD;
	return run_check_status(&run.result, runs->log);
}

int try_runs_shell(struct try_runs *runs, const char *line, double seconds)
{
	return run_shell(runs, (struct workload){ 0 }, line, seconds);
}

static int prepare(struct try_runs *runs)
{
	const char *line = runs->request->prepare;
	int err = line ? try_runs_shell(runs, line, INFINITY) : 0;

	return err == -ECHILD ? error_set(-EINVAL, "--prepare failed: %s", error_text()) : err;
}

/* Another command is started by a shell, so the program must be too. */
static char **words_for(const struct try_runs *runs, const struct recipe *recipe)
{
	if (!runs->request->against.n || (recipe->n && recipe->at[0]->command))
		return recipe_words(recipe, &runs->program);

	g_autofree char *line = recipe_run_line(
		recipe, &(struct program){ runs->program.command,
					   .environment = runs->program.environment });

	return g_strdupv((char *[]){ "sh", "-c", line, NULL });
}

static int start_program(struct try_runs *runs, struct run *run)
{
	g_auto(GStrv) words = words_for(runs, run->recipe);
	g_auto(GStrv) environment = recipe_environment(run->recipe, &runs->program);
	struct workload workload = { .command = words,
				     .environment = environment,
				     .output = runs->outputs.out.path,
				     .errors = runs->outputs.errors.path };
	int err = check_stop(runs);

	if (!err)
		err = replay_begin(&runs->input, &workload);
	if (err)
		return err;
	runs->count++;
	run->failure = execute(runs, &workload, run);
	runs->cut_short = run->failure;
	err = replay_end(&runs->input);
	return try_was_stopped(run->failure) ? run->failure : err;
}

static double patience_for(const struct try_runs *runs, const struct recipe *recipe)
{
	if (runs->request->timeout)
		return runs->request->timeout;
	if (!recipe->n)
		return INFINITY;
	return runs->longest * (recipe->at[0]->command ? COMMAND_PATIENCE : REMEDY_PATIENCE) +
	       EXTRA_PATIENCE_SECONDS;
}

/* A run of the plain program that goes wrong ends all. */
static int check_plain(struct try_runs *runs, const struct run *run)
{
	const char *name = *runs->program.command;
	const struct run_result *result = &run->result;
	bool accepted = runs->request->ignore_failure && !result->signal;

	if (run->failure == -ENOTTY)
		return error_set(
			-ENOTTY,
			"`%s` waits for input from the terminal, which cannot be repeated for each run; give it a file or a pipe, or add </dev/null",
			name);
	if (run->failure == -ETIMEDOUT)
		return error_set(-ETIMEDOUT, "`%s` did not finish in %g s; raise --timeout", name,
				 run->patience);
	if (run->failure == -ENOENT || run->failure == -EACCES || run->failure == -ENOEXEC)
		runs->start_status =
			run->failure == -ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
	if (run->failure)
		return run->failure;
	if (runs->outputs.known ? result->status == runs->status : !result->status || accepted)
		return 0;
	if (!run_check_status(result, runs->outputs.errors.path))
		error_set(0, "it exited with status 0");
	return error_set(
		-ECHILD, "`%s` failed%s: %s; %s", name,
		runs->longest ? " when it was run again" : "", error_text(),
		runs->longest ? "if it needs its files reset, add --prepare CMD"
		: result->signal
			? "only a program that works can be timed"
			: "fix that, or add --ignore-failure if that status is its answer");
}

static void learn_seconds(struct try_runs *runs, double started)
{
	double seconds = clock_seconds() - started;

	runs->run_seconds +=
		(seconds - runs->run_seconds) * (runs->run_seconds ? LATEST_WEIGHT : 1);
}

int try_runs_record(struct try_runs *runs, struct judging *judging, struct advice **advice)
{
	struct run run = { &as_it_is, patience_for(runs, &as_it_is), .judging = judging };
	int err = prepare(runs);

	if (!err)
		err = start_program(runs, &run);
	if (!err)
		err = check_plain(runs, &run);
	if (!err) {
		runs->longest = run.result.seconds;
		err = judging_advise(judging, run.recording, advice);
	}
	recording_free(run.recording);
	return err;
}

static int run_for_output(struct try_runs *runs, struct run *run)
{
	int err = runs->install ? runs->install(runs->context, run->recipe) : 0;
	double started = clock_seconds();

	if (!err)
		err = prepare(runs);
	if (err)
		return err;
	try_outputs_watch(&runs->outputs, runs->program.command);
	err = start_program(runs, run);
	if (err || run->failure)
		return err;
	if (run->recipe->n)
		try_outputs_read(&runs->outputs);
	learn_seconds(runs, started);
	return 0;
}

/* -ECHILD if --check rejects the last run. */
static int check_output(struct try_runs *runs)
{
	const char *line = runs->request->check;

	return line ? run_shell(runs, (struct workload){ .input = runs->outputs.out.path }, line,
				INFINITY)
		    : 0;
}

static struct attempt attempt_of(const struct run *run)
{
	return (struct attempt){ .seconds = fmax(run->result.seconds, DBL_MIN),
				 .peak = { run->result.peak_bytes,
					   run->result.peak_is_upper_bound } };
}

static int time_plain(struct try_runs *runs, struct attempt *attempt)
{
	struct run run = { &as_it_is, .patience = patience_for(runs, &as_it_is) };
	int err = run_for_output(runs, &run);

	if (!err)
		err = check_plain(runs, &run);
	if (err)
		return err;
	try_outputs_learn(&runs->outputs, runs->program.command);
	runs->status = run.result.status;
	runs->longest = fmax(runs->longest, run.result.seconds);
	*attempt = attempt_of(&run);
	err = check_output(runs);
	if (err == -ECHILD)
		return error_set(
			-EINVAL,
			"--check rejects the program as it is: %s; it reads the output on its stdin",
			error_text());
	return err;
}

bool try_runs_can_compare(const struct try_runs *runs)
{
	return runs->request->check || !try_outputs_varying(&runs->outputs);
}

static int judge_ending(struct try_runs *runs, const struct run *run, struct attempt *attempt)
{
	if (run->failure) {
		attempt_settle(attempt, TRIAL_FAILED, "%s", error_text());
		return 0;
	}
	if (run->result.status != runs->status) {
		attempt_settle(attempt, run->result.signal ? TRIAL_FAILED : TRIAL_DIFFERS, "%s",
			       run_check_status(&run->result, runs->outputs.errors.path)
				       ? error_text()
				       : "it exited with status 0");
		return 0;
	}

	int err = check_output(runs);

	if (err != -ECHILD)
		return err;
	attempt_settle(attempt, TRIAL_DIFFERS, "--check rejects its output: %s", error_text());
	return 0;
}

static bool needs_comparison(const struct recipe *recipe)
{
	for (size_t i = 0; i < recipe->n; i++)
		if (recipe->at[i]->needs_comparison)
			return true;
	return false;
}

static enum comparison comparison_for(const struct try_runs *runs, const struct recipe *recipe)
{
	/* Another command has its own name in its messages. */
	return runs->request->check	? COMPARE_ANSWER
	       : recipe->at[0]->command ? COMPARE_WITHOUT_STDERR
					: COMPARE_ALL;
}

static int time_remedies(struct try_runs *runs, const struct recipe *recipe,
			 struct attempt *attempt)
{
	struct run run = { recipe, .patience = patience_for(runs, recipe) };
	enum comparison comparison = comparison_for(runs, recipe);
	int err = run_for_output(runs, &run);

	*attempt = attempt_of(&run);
	if (!err)
		err = judge_ending(runs, &run, attempt);
	if (err)
		return err;

	g_autofree char *suspicion = try_outputs_difference(&runs->outputs, comparison);

	/* The program itself may have changed its answer by now. This run shows that, and also
	 * replaces what the bad one has written. */
	if (attempt->verdict != TRIAL_OPEN || suspicion)
		err = time_plain(runs, &(struct attempt){ 0 });
	if (err || attempt->verdict != TRIAL_OPEN)
		return err;

	g_autofree char *difference = try_outputs_difference(&runs->outputs, comparison);

	if (difference)
		attempt_settle(attempt, TRIAL_DIFFERS, "%s", difference);
	else if (needs_comparison(recipe) && !try_runs_can_compare(runs))
		attempt_settle(attempt, TRIAL_UNAVAILABLE,
			       "it can change the output, which varies; give --check CMD");
	return 0;
}

int try_runs_time(struct try_runs *runs, const struct recipe *recipe, struct attempt *attempt)
{
	return recipe->n ? time_remedies(runs, recipe, attempt) : time_plain(runs, attempt);
}

int try_runs_train(struct try_runs *runs)
{
	struct run run = { &as_it_is,
			   .patience = TRAINING_PATIENCE * runs->longest + EXTRA_PATIENCE_SECONDS };
	int err = prepare(runs);

	if (!err)
		err = start_program(runs, &run);
	if (err || run.failure)
		return err ? err : -ECHILD;
	return run.result.status == runs->status
		       ? 0
		       : run_check_status(&run.result, runs->outputs.errors.path);
}
