/* Chooses the moments of a part, and sums them into a new recording. */
#include <math.h>

#include "profile/part_choice.h"

/* How much of each thing of the whole recording lies in the part. */
struct cut {
	const struct recording *whole;
	const struct part_choice *choice;
	struct recording *part;
	size_t *stack_at, *region_at; /* their new indexes, or NONE */
};

bool part_is_whole(const struct part *part)
{
	return part->from <= 0 && part->to <= 0 && !part->thread && !part->process &&
	       !part->function;
}

static size_t *no_indexes(size_t n)
{
	size_t *indexes = g_new(size_t, n + 1);

	for (size_t i = 0; i < n; i++)
		indexes[i] = NONE;
	return indexes;
}

static float *floats_copy(const float *floats, size_t n)
{
	return floats ? g_memdup2(floats, n * sizeof(float)) : NULL;
}

static struct recording *copy_description(const struct recording *whole)
{
	struct recording *part = g_new(struct recording, 1);

	*part = (struct recording){ .arguments_kept = whole->arguments_kept,
				    .exit_status = whole->exit_status,
				    .signal = whole->signal,
				    .attached = whole->attached,
				    .cpu = whole->cpu,
				    .cpus = whole->cpus,
				    .access = whole->access,
				    .sources = whole->sources,
				    .why_unsampled = g_strdup(whole->why_unsampled) };
	ARRAY_EACH(word, whole->command)
		*ARRAY_ADD(part->command) = g_strdup(*word);
	ARRAY_EACH(note, whole->notes)
		*ARRAY_ADD(part->notes) = g_strdup(*note);
	ARRAY_EACH(event, whole->events)
		event_table_add(&part->events, event);
	ARRAY_EACH(process, whole->processes)
		*ARRAY_ADD(part->processes) = (struct process){ g_strdup(process->name),
								process->pid, process->instances };
	ARRAY_EACH(frame, whole->frames)
		*ARRAY_ADD(part->frames) = frame_copy(frame);
	return part;
}

/* These two add it with no time if it is new. */
static size_t region_in_part(struct cut *cut, size_t index)
{
	const struct region *old = &cut->whole->regions.at[index];
	size_t n = cut->whole->events.n;

	if (cut->region_at[index] >= cut->part->regions.n) {
		cut->region_at[index] = cut->part->regions.n;
		*ARRAY_ADD(cut->part->regions) = (struct region){
			.process = old->process,
			.function_offset = old->function_offset,
			.counts = g_new0(float, n + 1),
			.errors = floats_copy(old->errors, n),
			.counted = floats_copy(old->counted, n),
		};
	}
	return cut->region_at[index];
}

static size_t stack_in_part(struct cut *cut, size_t index)
{
	const struct stack *old = &cut->whole->stacks.at[index];

	if (cut->stack_at[index] >= cut->part->stacks.n) {
		struct stack stack = { .region = region_in_part(cut, old->region),
				       .system_call = g_strdup(old->system_call),
				       .wait = old->wait,
				       .borrowed = old->borrowed,
				       .just_called = old->just_called };

		ARRAY_EACH(frame, old->frames)
			*ARRAY_ADD(stack.frames) = *frame;
		cut->stack_at[index] = cut->part->stacks.n;
		*ARRAY_ADD(cut->part->stacks) = stack;
	}
	return cut->stack_at[index];
}

/* Adds that `share` of a moment to its stack and region, and returns it as the part has it. */
static struct moment add_share(struct cut *cut, const struct moment *old, double share)
{
	struct moment moment = { .stack = stack_in_part(cut, old->stack),
				 .thread = old->thread,
				 .running = share * old->running,
				 .blocked = share * old->blocked,
				 .kernel = share * old->kernel,
				 .samples = share * old->samples,
				 .variance = share * old->variance };
	struct stack *stack = &cut->part->stacks.at[moment.stack];

	g_assert(stack->region < cut->part->regions.n && cut->part->regions.at);

	struct region *region = &cut->part->regions.at[stack->region];

	stack->running += moment.running;
	stack->blocked += moment.blocked;
	stack->kernel += moment.kernel;
	stack->variance += moment.variance;
	region->running += moment.running;
	region->blocked += moment.blocked;
	region->samples += moment.samples;
	ARRAY_EACH(count, old->counts) {
		*ARRAY_ADD(moment.counts) =
			(struct count){ count->event, (float)share * count->amount };
		region->counts[count->event] += (float)share * count->amount;
	}
	return moment;
}

/* Seconds from the part's start, and within it. */
static double part_time(const struct cut *cut, double time)
{
	return CLAMP(time, cut->choice->from, cut->choice->to) - cut->choice->from;
}

static void cut_moments(struct cut *cut)
{
	const struct part_choice *choice = cut->choice;

	ARRAY_EACH(old, cut->whole->moments) {
		double start = part_time(cut, old->start), end = part_time(cut, old->end);
		double share = old->end > old->start
				       ? (end - start) / (old->end - old->start)
				       : old->end >= choice->from && old->end < choice->to;

		if (share <= 0 || !choice->stacks[old->stack] || !choice->threads[old->thread])
			continue;

		struct moment moment = add_share(cut, old, share);

		moment.start = start;
		moment.end = end;
		*ARRAY_ADD(cut->part->moments) = moment;
	}
}

/* Version 1 has no moments, so whole stacks are taken. */
static void cut_stacks(struct cut *cut)
{
	for (size_t i = 0; i < cut->whole->stacks.n; i++) {
		const struct stack *stack = &cut->whole->stacks.at[i];
		const struct region *region = &cut->whole->regions.at[stack->region];
		double seconds = stack->running + stack->blocked;

		if (!cut->choice->stacks[i] || seconds <= 0)
			continue;

		const struct moment all = {
			.stack = i,
			.running = stack->running,
			.blocked = stack->blocked,
			.kernel = stack->kernel,
			.variance = stack->variance,
			.samples = region->samples * seconds /
				   fmax(region->running + region->blocked, seconds),
		};

		add_share(cut, &all, 1);
	}
}

static void cut_threads(struct cut *cut, bool by_function)
{
	for (size_t i = 0; i < cut->whole->threads.n; i++) {
		struct thread_span thread = cut->whole->threads.at[i];
		/* Nobody knows when it was under a function, beyond the moments themselves. */
		bool has_span = cut->choice->threads[i] && !by_function;

		thread.first = has_span ? part_time(cut, thread.first) : 0;
		thread.last = has_span ? part_time(cut, thread.last) : 0;
		*ARRAY_ADD(cut->part->threads) = thread;
	}
}

/* By new region and event, what its moments count. */
static double *counts_in_moments(const struct recording *whole, const size_t *region_at, size_t n)
{
	double *counts = g_new0(double, n * whole->events.n + 1);

	ARRAY_EACH(moment, whole->moments) {
		size_t region = region_at[whole->stacks.at[moment->stack].region];

		ARRAY_EACH(count, moment->counts)
			if (region != NONE)
				counts[region * whole->events.n + count->event] += count->amount;
	}
	return counts;
}

/* Counts that lie in no moment are shared by time: all those of version 1, and a counter's
 * overflows where no sample of time landed. A count that is missing stays so. */
static void add_timeless_counts(struct cut *cut)
{
	const struct recording *whole = cut->whole;
	double *timed = counts_in_moments(whole, cut->region_at, cut->part->regions.n);

	for (size_t i = 0; i < whole->regions.n; i++) {
		if (cut->region_at[i] == NONE)
			continue;

		const struct region *old = &whole->regions.at[i];
		struct region *region = &cut->part->regions.at[cut->region_at[i]];
		double seconds = region->running + region->blocked;
		double share =
			seconds > 0 ? seconds / fmax(old->running + old->blocked, seconds) : 0;

		for (size_t e = 0; e < whole->events.n; e++) {
			double rest =
				old->counts[e] - timed[cut->region_at[i] * whole->events.n + e];

			if (isnan(rest) || fabs(rest) > COUNT_ROUNDING * fabsf(old->counts[e]))
				region->counts[e] += (float)(share * rest);
			if (region->errors)
				region->errors[e] *= (float)sqrt(share);
		}
	}
	g_free(timed);
}

static void cut_clues(struct cut *cut)
{
	for (size_t i = 0; i < cut->whole->regions.n; i++)
		ARRAY_EACH(old, cut->whole->regions.at[i].clues) {
			if (cut->region_at[i] == NONE || !cut->choice->stacks[old->stack])
				continue;

			struct clue clue = { old->event, stack_in_part(cut, old->stack),
					     g_strdup(old->object), g_strdup(old->detail) };

			*ARRAY_ADD(cut->part->regions.at[cut->region_at[i]].clues) = clue;
		}
}

static void cut_phases(struct cut *cut)
{
	g_autoptr(GHashTable) left_out = g_hash_table_new(NULL, NULL);

	for (size_t i = 0; i < cut->whole->threads.n; i++)
		if (!cut->choice->threads[i])
			g_hash_table_add(left_out, GINT_TO_POINTER(cut->whole->threads.at[i].tid));
	ARRAY_EACH(old, cut->whole->phases) {
		struct phase phase = *old;

		phase.region = cut->region_at[old->region];
		phase.start = part_time(cut, old->start);
		phase.seconds = part_time(cut, old->start + old->seconds) - phase.start;
		if (phase.region != NONE && phase.seconds > 0 &&
		    !g_hash_table_contains(left_out, GINT_TO_POINTER(phase.tid)))
			*ARRAY_ADD(cut->part->phases) = phase;
	}
}

int recording_part(struct recording **out, const struct recording *recording,
		   const struct part *part)
{
	struct part_choice choice;
	int err = part_choose(&choice, recording, part);

	if (err)
		return err;

	size_t *stack_at = no_indexes(recording->stacks.n);
	size_t *region_at = no_indexes(recording->regions.n);
	struct cut cut = { recording, &choice, copy_description(recording), stack_at, region_at };

	if (recording->moments.n)
		cut_moments(&cut);
	else
		cut_stacks(&cut);
	cut_threads(&cut, part->function);
	add_timeless_counts(&cut);
	cut_clues(&cut);
	cut_phases(&cut);
	err = part_describe(cut.part, recording, part);
	if (err)
		recording_free(cut.part);
	else
		*out = cut.part;
	g_free(region_at);
	g_free(stack_at);
	part_choice_clear(&choice);
	return err;
}
