#include "workflow/try_timing.h"

#include <errno.h>
#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/workload/ending.h"
#include "collector/workload/warm_memory.h"

/* A run hangs once it takes this many times the plain one's longest, and some seconds more. */
#define REMEDY_PATIENCE 5
#define COMMAND_PATIENCE 30
#define TRAINING_PATIENCE 100
#define EXTRA_PATIENCE_SECONDS 3
/* Of the latest run in the estimate of the next. */
#define LATEST_WEIGHT 0.3

enum {
	STATUS_NOT_RUNNABLE = 126,
	STATUS_NOT_FOUND = 127,
	/* Huge pages round each heap up, and free ones lie in the lists of other CPUs. */
	WARMED_TIMES = 2,
	WARMED_MORE_BYTES = 32 << 20,
	MOST_WARMED_BYTES = 1 << 30,
};

static const struct recipe as_it_is = { 0 };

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
static int check_plain(struct try_runs *runs, const struct try_run *run)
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

int try_timing_record(struct try_runs *runs, struct judging *judging, struct advice **advice)
{
	struct try_run run = { &as_it_is, patience_for(runs, &as_it_is), .judging = judging };
	int err = try_runs_prepare(runs);

	if (!err)
		err = try_runs_start(runs, &run);
	if (!err)
		err = check_plain(runs, &run);
	if (!err) {
		runs->longest = run.result.seconds;
		err = judging_advise(judging, run.recording, advice);
	}
	recording_free(run.recording);
	return err;
}

/* Each run is to find memory as a run of its own kind leaves it, whichever came before. */
static void warm_up(struct try_runs *runs)
{
	if (!runs->fresh_bytes)
		return;

	size_t bytes = MIN(WARMED_TIMES * runs->fresh_bytes + WARMED_MORE_BYTES, MOST_WARMED_BYTES);

	gsl_rstat_add(warm_memory(bytes) * fmin(1, (double)runs->fresh_bytes / (double)bytes),
		      runs->warmings);
}

static int run_for_output(struct try_runs *runs, struct try_run *run)
{
	int err = runs->install ? runs->install(runs->context, run->recipe) : 0;
	double started = clock_seconds();

	if (!err)
		err = try_runs_prepare(runs);
	if (err)
		return err;
	warm_up(runs);
	try_outputs_watch(&runs->outputs, runs->program.command);
	err = try_runs_start(runs, run);
	if (err || run->failure)
		return err;
	if (run->recipe->n)
		try_outputs_read(&runs->outputs);
	learn_seconds(runs, started);
	return 0;
}

static struct attempt attempt_of(const struct try_run *run)
{
	return (struct attempt){ .seconds = fmax(run->result.seconds, DBL_MIN),
				 .peak = {
					 run->result.peak_bytes, run->result.peak_is_upper_bound,
					 MIN(run->result.peak_bytes, run->result.faulted_bytes) } };
}

static int time_plain(struct try_runs *runs, struct attempt *attempt)
{
	struct try_run run = { &as_it_is, .patience = patience_for(runs, &as_it_is) };
	int err = run_for_output(runs, &run);

	if (!err)
		err = check_plain(runs, &run);
	if (err)
		return err;
	try_outputs_learn(&runs->outputs, runs->program.command);
	runs->status = run.result.status;
	runs->longest = fmax(runs->longest, run.result.seconds);
	*attempt = attempt_of(&run);
	if (!runs->fresh_bytes)
		runs->fresh_bytes = attempt->peak.in_small_pages;
	err = try_runs_check(runs);
	if (err == -ECHILD)
		return error_set(
			-EINVAL,
			"--check rejects the program as it is: %s; it reads the output on its stdin",
			error_text());
	return err;
}

bool try_timing_can_compare(const struct try_runs *runs)
{
	return runs->request->check || !try_outputs_varying(&runs->outputs);
}

static int judge_ending(struct try_runs *runs, const struct try_run *run, struct attempt *attempt)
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

	int err = try_runs_check(runs);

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
	struct try_run run = { recipe, .patience = patience_for(runs, recipe) };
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
	else if (needs_comparison(recipe) && !try_timing_can_compare(runs))
		attempt_settle(attempt, TRIAL_UNAVAILABLE,
			       "it can change the output, which varies; give --check CMD");
	return 0;
}

int try_timing_run(struct try_runs *runs, const struct recipe *recipe, struct attempt *attempt)
{
	return recipe->n ? time_remedies(runs, recipe, attempt) : time_plain(runs, attempt);
}

int try_timing_train(struct try_runs *runs)
{
	struct try_run run = { &as_it_is, .patience = TRAINING_PATIENCE * runs->longest +
						      EXTRA_PATIENCE_SECONDS };
	int err = try_runs_prepare(runs);

	if (!err)
		err = try_runs_start(runs, &run);
	if (err || run.failure)
		return err ? err : -ECHILD;
	return run.result.status == runs->status
		       ? 0
		       : run_check_status(&run.result, runs->outputs.errors.path);
}
