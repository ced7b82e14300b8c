#include "workflow/try.h"

#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <sys/eventfd.h>
#include <sys/stat.h>

#include "advisor/remedy_choice.h"
#include "advisor/trials_search.h"
#include "base/clock.h"
#include "base/error.h"
#include "workflow/try_builds.h"
#include "workflow/try_offer.h"
#include "workflow/try_timing.h"

/* "No winner" needs a warning if so much may have been missed. */
#define NOTABLE_SPEEDUP 1.1

struct session {
	const struct try_request *request;
	const struct listener *listener;
	struct trials *trials;
	struct try_runs runs;
	struct try_builds builds;
	unsigned builds_planned; /* until every wanted remedy has been built */
};

static int install_build(void *builds, const struct recipe *recipe)
{
	return try_builds_install(builds, recipe);
}

static int prepare_recipe(void *context, const struct recipe *recipe, double seconds,
			  struct attempt *attempt)
{
	struct session *session = context;

	/* A remedy is tried alone before it is in any other recipe. */
	ARRAY_EACH(remedy, session->trials->remedies)
		if (recipe_has(recipe, remedy) && !trials_find(session->trials, remedy))
			try_offer_locate(remedy, attempt);
	if (attempt->verdict != TRIAL_OPEN)
		return 0;
	return try_builds_make(&session->builds, recipe, seconds, attempt);
}

static int run_recipe(void *context, const struct recipe *recipe, struct attempt *attempt)
{
	return try_timing_run(&((struct session *)context)->runs, recipe, attempt);
}

static double owed_seconds(const struct session *session)
{
	return session->builds.altered ? session->builds.seconds : 0;
}

static double seconds_left(void *context)
{
	const struct session *session = context;

	return session->runs.deadline - clock_seconds() - owed_seconds(session);
}

static double run_seconds(void *context)
{
	return ((const struct session *)context)->runs.run_seconds;
}

static void show_progress(void *context, const char *stage, double runs_left)
{
	const struct session *session = context;
	double building = session->builds.flags_ignored
				  ? 0
				  : session->builds.seconds *
					    fdim(session->builds_planned, session->builds.count);
	double seconds = fmin(runs_left * run_seconds(context) + building, seconds_left(context));

	session->request->progress(stage, seconds + owed_seconds(session));
}

/* A shell's <(...) can be read only once. */
static int check_arguments(char *const *command)
{
	struct stat facts;

	for (; *command; command++)
		if (g_regex_match_simple("^/(dev|proc/self)/fd/(?![012]$)", *command, 0, 0) &&
		    !stat(*command, &facts) && S_ISFIFO(facts.st_mode))
			return error_set(
				-EINVAL,
				"the argument %s is a pipe, which only the first run could use; save it to a file",
				*command);
	return 0;
}

/* With --build, the program may not have been built yet. */
static int record(struct session *session, struct judging *judging, struct advice **advice)
{
	struct try_runs *runs = &session->runs;
	int err = try_timing_record(runs, judging, advice);

	if (!session->request->build)
		return err;
	if (err == -ECHILD || runs->start_status > 0) {
		runs->start_status = -1;
		err = try_builds_begin(&session->builds, NULL);
		if (!err)
			err = try_timing_record(runs, judging, advice);
	}
	runs->install = install_build;
	runs->context = &session->builds;
	return err ? err : try_builds_begin(&session->builds, *advice);
}

static void announce(const struct session *session)
{
	const struct try_request *request = session->request;

	listener_warn(session->listener,
		      "`%s` will run many times%s, with its output hidden; Ctrl-C stops",
		      *request->command, request->build ? " and be built several times" : "");
}

static int choose_remedies(struct session *session)
{
	const struct try_request *request = session->request;
	bool follows_costs = try_offer_follows_costs(request);
	struct judging judging = { 0 };
	struct advice *advice = NULL;
	int err = judging_begin(&judging, &request->judging, session->listener);

	if (!err)
		announce(session);
	if (!err && (follows_costs || request->build))
		err = record(session, &judging, &advice);
	if (!err)
		remedies_choose(&session->trials->remedies,
				&(struct circumstances){ follows_costs ? advice : NULL,
							 session->runs.program.environment,
							 request->build });
	session->builds_planned = session->builds.count;
	ARRAY_EACH(remedy, session->trials->remedies)
		if (remedy->standing == REMEDY_WANTED)
			session->builds_planned +=
				remedy_needs_build(remedy) + remedy->profile_guided;
	advice_free(advice);
	judging_end(&judging);
	/* Each run is a fork of this process, whose pages count towards its peak memory. */
	malloc_trim(0);
	return err;
}

static int search(struct session *session)
{
	const struct stopwatch stopwatch = { session,	   prepare_recipe, run_recipe,
					     seconds_left, run_seconds,	   show_progress };
	int err = choose_remedies(session);

	/* This run gives the output that all others must have, and warms the caches. */
	if (!err)
		err = try_timing_run(&session->runs, &(struct recipe){ 0 }, &(struct attempt){ 0 });
	if (err == -ETIME && !session->runs.longest)
		return error_set(-ETIMEDOUT, "`%s` did not finish once within --budget; raise that",
				 *session->request->command);
	if (try_was_stopped(err)) {
		session->trials->stop = err == -EINTR ? TRIALS_INTERRUPTED : TRIALS_OUT_OF_TIME;
		return 0;
	}
	if (err)
		return err;
	try_runs_keep_stdout_in_memory(&session->runs);
	err = trials_search(session->trials, &stopwatch, g_random_int());
	trials_allow_for_storing(session->trials, try_runs_storing_seconds(&session->runs));
	return err;
}

static void write_lines(struct trial *trial, const struct program *program)
{
	if (trial->entrant.result.verdict == TRIAL_UNAVAILABLE)
		return;
	trial->build_line = recipe_build_line(&trial->entrant.recipe, program);
	trial->run_line = recipe_run_line(&trial->entrant.recipe, program);
}

static void note(struct trials *trials, bool applies, const char *text)
{
	if (applies)
		*ARRAY_ADD(trials->notes) = g_strdup(text);
}

/* Where the winner has huge pages, and a wait for them could take half of its gain. */
static void note_cold_memory(const struct session *session)
{
	struct trials *trials = session->trials;
	const struct attempt *best = &trials->best.entrant.result;
	const struct try_runs *runs = &session->runs;
	double wait = gsl_rstat_max(runs->warmings) - gsl_rstat_min(runs->warmings);

	if (trials->best.entrant.recipe.n &&
	    best->peak.in_small_pages < MIN(best->peak.bytes, runs->fresh_bytes) / 2 &&
	    wait > (trials->beside.seconds - best->seconds) / 2)
		*ARRAY_ADD(trials->notes) = g_strdup_printf(
			"the gain is for runs that follow each other; this machine was up to %.0f ms slower to supply that many huge pages, as some VMs are after a pause",
			wait * 1e3);
}

static void note_noise(struct trials *trials)
{
	double hidden = trials_hidden_speedup(trials);

	if (hidden >= NOTABLE_SPEEDUP)
		*ARRAY_ADD(trials->notes) = g_strdup_printf(
			"the times vary enough to hide a speed-up of %.2fx; try again on a quieter machine, or with a longer run",
			hidden);
}

static void write_notes(const struct session *session)
{
	const struct try_builds *builds = &session->builds;
	const struct try_runs *runs = &session->runs;
	struct trials *trials = session->trials;
	bool won = trials->best.entrant.recipe.n;
	struct stat kept;

	if (!try_timing_can_compare(runs))
		*ARRAY_ADD(trials->notes) = g_strdup_printf(
			"plain runs differ from each other in %s, so the output could not be compared; give --check CMD to decide",
			try_outputs_varying(&runs->outputs));
	note(trials, builds->flags_ignored || (builds->flags_tried && !builds->flags_work),
	     builds->flags_ignored
		     ? "the build ignored the flags; it must start clean (make clean, cmake --fresh) and read CFLAGS and the like, as in --build 'make clean all CFLAGS=\"$CFLAGS\"'"
		     : "no build changed the program: the build ignored the flags, or has them already");
	note(trials,
	     won && builds->original.n == builds->plain.n &&
		     !snapshot_same(&builds->original, &builds->plain),
	     "--build does not give the very program that was there; gains are over what it gives");
	note(trials,
	     won && runs->input.kind == REPLAY_STREAM && !stat(runs->input.path, &kept) &&
		     kept.st_size,
	     "the program's stdin was a stream, which the line does not supply");
	note_cold_memory(session);
	note_noise(trials);
	note(trials, runs->cut_short && runs->outputs.files.n,
	     "the last run was stopped, so the files that it writes may be incomplete");
}

static void sum_up(struct session *session)
{
	struct trials *trials = session->trials;

	ARRAY_EACH(trial, trials->singles)
		write_lines(trial, &session->runs.program);
	write_lines(&trials->plain, &session->runs.program);
	write_lines(&trials->best, &session->runs.program);
	write_notes(session);
	trials->runs = session->runs.count;
	trials->output_compared =
		session->runs.outputs.known && try_timing_can_compare(&session->runs);
}

/* A failure here is told beside the result, or beside the error that came first. */
static void restore_tree(struct session *session)
{
	g_autofree char *first_error = g_strdup(error_text());
	eventfd_t requests;

	if (!eventfd_read(session->request->stop_fd, &requests) && session->builds.altered)
		listener_warn(session->listener,
			      "building the program as it was; another Ctrl-C skips that");
	if (try_builds_end(&session->builds))
		listener_warn(session->listener, "%s", error_text());
	error_set(0, "%s", first_error);
}

int try_remedies(const struct try_request *request, const struct listener *listener,
		 struct trials *trials, int *exit_status)
{
	struct session session = { request, listener, .trials = trials };
	double started = clock_seconds();
	int err = try_runs_begin(&session.runs, request);

	session.builds.runs = &session.runs;
	if (!err)
		err = check_arguments(request->command);
	if (!err)
		err = try_offer_read(&trials->remedies, request);
	if (!err)
		err = search(&session);
	if (!err)
		sum_up(&session);
	restore_tree(&session);
	trials->builds = session.builds.count;
	trials->seconds = clock_seconds() - started;
	*exit_status = session.runs.start_status;
	try_runs_end(&session.runs);
	return err;
}
