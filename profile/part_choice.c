#include "profile/part_choice.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "profile/account_private.h"
#include "profile/names.h"

/* Version 1 counts by region. So much of a part may lie in regions that also ran outside it. */
#define MOST_MIXED_SHARE 0.05

enum {
	SUGGESTIONS = 8,
};

struct suggestion {
	char *name;
	double seconds;
};

struct suggestions {
	ARRAY_FIELDS(struct suggestion);
};

/* Refuses `what`, and names the busiest of the suggestions, which it frees. */
static int refuse_absent(const char *kind, const char *what, struct suggestions *suggestions)
{
	g_autoptr(GString) names = g_string_new(NULL);

	SORT_DOWN(*suggestions, seconds);
	for (size_t i = 0; i < suggestions->n; i++) {
		if (i < SUGGESTIONS)
			g_string_append_printf(names, "%s%s", i ? ", " : "; the busiest are ",
					       suggestions->at[i].name);
		g_free(suggestions->at[i].name);
	}
	ARRAY_FREE(*suggestions);
	return error_set(-ENOENT, "no %s %s was seen in the recording%s", kind, what, names->str);
}

static int refuse_old(const char *what)
{
	return error_set(
		-ENOTSUP,
		"a recording of version 1 cannot tell %s from the rest; record the program again",
		what);
}

static int choose_window(struct part_choice *choice, const struct recording *recording,
			 const struct part *part)
{
	choice->from = fmax(part->from, 0);
	choice->to = part->to > 0 ? part->to : INFINITY;
	if (part->from <= 0 && part->to <= 0)
		return 0;
	if (choice->to <= choice->from)
		return error_set(-EINVAL,
				 "the window from %g s to %g s is empty; its end must come last",
				 part->from, part->to);
	if (choice->from >= recording->seconds)
		return error_set(-ENOENT, "the recording ends at %.3g s; choose a time before that",
				 recording->seconds);
	return recording->moments.n ? 0 : refuse_old("a window of time");
}

static int choose_thread(struct part_choice *choice, const struct recording *recording, int tid)
{
	struct suggestions threads = { 0 };
	bool found = false;

	if (!recording->moments.n)
		return refuse_old("one thread");
	for (size_t i = 0; i < recording->threads.n; i++) {
		choice->threads[i] &= recording->threads.at[i].tid == tid;
		found |= recording->threads.at[i].tid == tid;
	}
	if (found)
		return 0;
	ARRAY_EACH(thread, recording->threads)
		ARRAY_ADD(threads)->name = thread->tid ? g_strdup_printf("%d", thread->tid)
						       : g_strdup("(too many to list)");
	ARRAY_EACH(moment, recording->moments)
		if (moment->thread < threads.n)
			threads.at[moment->thread].seconds += moment->running;

	g_autofree char *wanted = g_strdup_printf("%d", tid);

	return refuse_absent("thread", wanted, &threads);
}

/* With moments, a process id is sought among the threads. */
static bool is_process(const struct recording *recording, const struct process *process,
		       const char *name, int pid)
{
	g_autofree char *last = g_path_get_basename(name);

	return !g_strcmp0(process->name, last) ||
	       (pid && process->pid == pid && !recording->moments.n);
}

static int refuse_process(const struct recording *recording, const char *name)
{
	struct suggestions processes = { 0 };

	ARRAY_EACH(process, recording->processes)
		ARRAY_ADD(processes)->name = g_strdup_printf(
			"%s (%d)", process->name ? process->name : "?", process->pid);
	ARRAY_EACH(region, recording->regions)
		if (region->process < processes.n)
			processes.at[region->process].seconds += region->running;
	return refuse_absent("process", name, &processes);
}

/* Returns whether there is such a process. */
static bool choose_pid(struct part_choice *choice, const struct recording *recording, int pid)
{
	bool found = false;

	for (size_t i = 0; i < recording->threads.n; i++) {
		choice->threads[i] &= recording->threads.at[i].pid == pid;
		found |= recording->threads.at[i].pid == pid;
	}
	return found;
}

/* A thread of another executable must not count as busy in the part. */
static void keep_threads_of_stacks(struct part_choice *choice, const struct recording *recording)
{
	bool *used = g_new0(bool, recording->threads.n + 1);

	ARRAY_EACH(moment, recording->moments)
		used[moment->thread] |= choice->stacks[moment->stack];
	for (size_t i = 0; i < recording->threads.n; i++)
		choice->threads[i] &= used[i];
	g_free(used);
}

static int choose_process(struct part_choice *choice, const struct recording *recording,
			  const char *name)
{
	gint64 pid = 0;
	bool found = false;

	g_ascii_string_to_signed(name, 10, 1, G_MAXINT, &pid, NULL);
	ARRAY_EACH(process, recording->processes) {
		if (pid && process->pid == pid && !recording->moments.n && process->instances > 1)
			return refuse_old("one of several processes of an executable");
		found |= is_process(recording, process, name, (int)pid);
	}
	if (!found)
		return pid && choose_pid(choice, recording, (int)pid)
			       ? 0
			       : refuse_process(recording, name);
	for (size_t i = 0; i < recording->stacks.n; i++) {
		size_t process = recording->regions.at[recording->stacks.at[i].region].process;

		choice->stacks[i] &=
			is_process(recording, &recording->processes.at[process], name, (int)pid);
	}
	keep_threads_of_stacks(choice, recording);
	return 0;
}

/* From 0 for not at all: the name in full or as reports show it is better than its last part. */
static int likeness(const struct frame *frame, const char *wanted)
{
	g_autofree char *name = frame_name(frame);
	size_t before = strlen(name) - MIN(strlen(name), strlen(wanted));

	if (!g_strcmp0(frame->function, wanted) || !strcmp(name, wanted))
		return 2;
	return before && !strcmp(name + before, wanted) && strchr(":./", name[before - 1]);
}

static int refuse_function(const struct recording *recording, const char *name)
{
	struct account *account = account_new(recording);
	struct suggestions functions = { 0 };

	ARRAY_EACH(function, account->functions)
		if (!function->frame.system)
			*ARRAY_ADD(functions) = (struct suggestion){ frame_name(&function->frame),
								     function->total };
	account_free(account);
	return refuse_absent("function", name, &functions);
}

/* The share of the chosen stacks' time whose counts are mixed with those of others. */
static double mixed_share(const struct part_choice *choice, const struct recording *recording)
{
	double *chosen = g_new0(double, recording->regions.n + 1);
	double all = 0, mixed = 0;

	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];

		chosen[stack->region] += choice->stacks[i] ? stack->running + stack->blocked : 0;
	}
	for (size_t i = 0; i < recording->regions.n; i++) {
		double seconds =
			recording->regions.at[i].running + recording->regions.at[i].blocked;

		all += chosen[i];
		mixed += seconds > 0 ? chosen[i] * (1 - chosen[i] / seconds) : 0;
	}
	g_free(chosen);
	return all > 0 ? mixed / all : 0;
}

static int choose_function(struct part_choice *choice, const struct recording *recording,
			   const char *name)
{
	int *alike = g_new(int, recording->frames.n + 1);
	int best = 0;

	for (size_t i = 0; i < recording->frames.n; i++) {
		alike[i] = likeness(&recording->frames.at[i], name);
		best = MAX(best, alike[i]);
	}
	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];
		bool under = false;

		for (size_t k = 0; k + stack->borrowed < stack->frames.n; k++)
			under |= alike[stack->frames.at[k]] == best;
		choice->stacks[i] &= under;
	}
	g_free(alike);
	if (!best)
		return refuse_function(recording, name);
	if (!recording->moments.n && mixed_share(choice, recording) > MOST_MIXED_SHARE)
		return refuse_old("the events under that function");
	return 0;
}

static bool *all_true(size_t n)
{
	return memset(g_new(bool, n + 1), true, n + 1);
}

int part_choose(struct part_choice *choice, const struct recording *recording,
		const struct part *part)
{
	if (!recording->stacks.n)
		return error_set(-ENOENT, "the recording has no samples, so it has no parts");
	*choice = (struct part_choice){ .stacks = all_true(recording->stacks.n),
					.threads = all_true(recording->threads.n) };

	int err = choose_window(choice, recording, part);

	if (!err && part->thread)
		err = choose_thread(choice, recording, part->thread);
	if (!err && part->process)
		err = choose_process(choice, recording, part->process);
	if (!err && part->function)
		err = choose_function(choice, recording, part->function);
	if (err)
		part_choice_clear(choice);
	return err;
}

void part_choice_clear(struct part_choice *choice)
{
	g_free(choice->stacks);
	g_free(choice->threads);
}

static char *part_words(const struct recording *whole, const struct part *part)
{
	GString *words = g_string_new(NULL);

	if (whole->part)
		g_string_append_printf(words, ", %s", whole->part);
	if (part->from > 0 || part->to > 0)
		g_string_append_printf(words, ", %.4g s to %.4g s", fmax(part->from, 0),
				       part->to > 0 ? fmin(part->to, whole->seconds)
						    : whole->seconds);
	if (part->process)
		g_string_append_printf(words, ", process %s", part->process);
	if (part->thread)
		g_string_append_printf(words, ", thread %d", part->thread);
	if (part->function)
		g_string_append_printf(words, ", under %s", part->function);
	if (!words->len)
		return g_string_free(words, TRUE);
	return g_string_free(g_string_erase(words, 0, strlen(", ")), FALSE);
}

/* The time for which any moment lasts. */
static double covered_seconds(const struct recording *recording)
{
	ARRAY(struct moment) latest_first = {
		g_memdup2(recording->moments.at, recording->moments.n * sizeof(struct moment)),
		recording->moments.n, recording->moments.n
	};
	double seconds = 0, reached = INFINITY;

	SORT_DOWN(latest_first, end);
	ARRAY_EACH(moment, latest_first) {
		seconds += fmax(fmin(moment->end, reached) - moment->start, 0);
		reached = fmin(reached, moment->start);
	}
	ARRAY_FREE(latest_first);
	return seconds;
}

/* The wall time that the part took. Moments leave gaps and reach a little too far, so the time of
 * its threads is a bound. */
static double part_seconds(const struct recording *cut, const struct recording *whole,
			   const struct part *part, double thread_seconds)
{
	double window = (part->to > 0 ? fmin(part->to, whole->seconds) : whole->seconds) -
			fmax(part->from, 0);

	if (!part->thread && !part->process && !part->function)
		return window;
	return fmin(fmin(window, thread_seconds), cut->moments.n ? covered_seconds(cut) : INFINITY);
}

int part_describe(struct recording *cut, const struct recording *whole, const struct part *part)
{
	double running = 0, kernel = 0, blocked = 0, whole_running = 0;

	cut->part = part_words(whole, part);
	ARRAY_EACH(stack, cut->stacks) {
		running += stack->running;
		kernel += stack->kernel;
		blocked += stack->blocked;
	}
	if (running + blocked <= 0)
		return error_set(-ENOENT, "no sample lies in that part (%s); choose a wider one",
				 cut->part ? cut->part : "all");
	cut->seconds = part_seconds(cut, whole, part, running + blocked);
	ARRAY_EACH(stack, whole->stacks)
		whole_running += stack->running;

	double share = whole_running > 0 ? running / whole_running : 1;

	cut->queued_seconds = share * whole->queued_seconds;
	if (!cut->moments.n)
		cut->seconds = fmin(cut->seconds + cut->queued_seconds, whole->seconds);
	if (part->thread || part->process || whole->user_seconds + whole->kernel_seconds <= 0)
		return 0;

	/* Time without samples may lie anywhere, so every part has its share of it. */
	cut->kernel_seconds = kernel;
	cut->user_seconds = running - kernel + share * recording_unsampled_seconds(whole);
	cut->outliving = part->to > 0 && part->to < whole->seconds ? 0 : whole->outliving;
	return 0;
}
