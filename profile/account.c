/* The split of a run's time, and its sums by place: hot spots, system calls and waits. */
#include <math.h>

#include "profile/account_private.h"

/* A hot spot names a callee that takes this much of its time. */
#define CALLEE_PART (1.0 / 3)

/* Stacks that have a key in common. */
struct group {
	const struct timed_stack *heaviest;
	double seconds, kernel, standstill, blocked;
};

struct groups {
	ARRAY_FIELDS(struct group);
	struct map by_key;
};

static void group_add(struct groups *groups, uint64_t key, const struct timed_stack *timed)
{
	size_t index = map_get(&groups->by_key, key);

	if (index >= groups->n) {
		index = groups->n;
		ARRAY_ADD(*groups)->heaviest = timed;
		map_put(&groups->by_key, key, index);
	}

	struct group *group = &groups->at[index];

	if (timed->seconds > group->heaviest->seconds)
		group->heaviest = timed;
	group->seconds += timed->seconds;
	group->kernel += timed->stack->kernel;
	group->standstill += timed->standstill;
	group->blocked += timed->stack->blocked;
}

static void groups_clear(struct groups *groups)
{
	ARRAY_FREE(*groups);
	map_clear(&groups->by_key);
}

/* Version 1 has only each region's number of samples. */
static double stack_variance(const struct recording *recording, const struct stack *stack)
{
	const struct region *region = &recording->regions.at[stack->region];

	if (stack->variance > 0 || region->samples <= 0)
		return stack->variance;
	return (stack->running + stack->blocked) * (region->running + region->blocked) /
	       region->samples;
}

struct frame stack_spot(const struct recording *recording, const struct stack *whole,
			const char **inlined)
{
	const struct stack charged = stack_charged(recording, whole), *stack = &charged;
	size_t function, position = stack_place(recording, stack, &function);
	struct frame place = recording->frames.at[stack->frames.at[position]];

	*inlined = position != function && !place.system ? place.function : NULL;
	place.function = recording->frames.at[stack->frames.at[function]].function;
	place.fingerprint = recording->frames.at[stack->frames.at[function]].fingerprint;
	place.start = recording->frames.at[stack->frames.at[function]].start;
	place.inlined = false;
	place.callee = NULL;
	if (place.system) {
		place.file = NULL;
		place.line = place.column = 0;
	}
	return place;
}

/* One line is one place, into however many functions it was inlined. */
uint64_t frame_spot_key(const struct frame *place)
{
	return place->file && place->line ? hash_text(place->line, place->file)
					  : frame_function_key(place);
}

static struct timed_stack time_stack(const struct recording *recording, const struct stack *stack,
				     double standstill)
{
	struct timed_stack timed = {
		.recording = recording,
		.stack = stack,
		.standstill = standstill,
		.seconds = stack->running + standstill,
		.variance = stack_variance(recording, stack),
		.runtime = stack_runtime(recording, stack),
	};

	timed.place = stack_spot(recording, stack, &timed.inlined);
	return timed;
}

/* The kernel's own figure is the one that `time` shows. It leaves open only where the unsampled
 * time was spent. */
static double bounded_kernel_seconds(const struct recording *recording, double running,
				     double kernel)
{
	double reported = recording->user_seconds + recording->kernel_seconds;

	if (reported <= 0)
		return kernel;
	return CLAMP(kernel, recording->kernel_seconds - fmax(reported - running, 0),
		     recording->kernel_seconds + fmax(running - reported, 0));
}

static void split_time(struct account *account, struct timed_stacks *stacks,
		       const struct recording *recording)
{
	g_autofree double *standstill = recording_standstill(recording);
	double running = 0, kernel = 0;

	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];

		running += stack->running;
		kernel += stack->kernel;
		account->blocked += standstill[i];
		if (stack->running + stack->blocked > 0)
			*ARRAY_ADD(*stacks) = time_stack(recording, stack, standstill[i]);
	}
	ARRAY_EACH(region, recording->regions)
		account->samples += region->samples;
	kernel = fmin(bounded_kernel_seconds(recording, running, kernel), running);
	account->user = running - kernel;
	account->kernel = kernel;
	account->unjudged = recording_unsampled_seconds(recording);
	account->unjudged_known = recording->user_seconds + recording->kernel_seconds > 0;
}

static void add_hot_spot(struct account *account, const struct group *group)
{
	const struct timed_stack *timed = group->heaviest;
	const struct recording *recording = timed->recording;
	size_t process = recording->regions.at[timed->stack->region].process;

	*ARRAY_ADD(account->hot_spots) = (struct hot_spot){
		.place = frame_copy(&timed->place),
		.inlined = g_strdup(timed->inlined),
		.process = g_strdup(recording->processes.at[process].name),
		.share = group->seconds / account->seconds,
		.kernel = group->kernel / account->seconds,
		.blocked = group->standstill / account->seconds,
	};
}

static void add_hot_spots(struct account *account, const struct timed_stacks *stacks)
{
	struct groups places = { 0 }, calls = { 0 };

	ARRAY_EACH(timed, *stacks) {
		if (timed->runtime || timed->seconds <= 0)
			continue;

		g_autofree char *callee = stack_callee(timed->recording, timed->stack);

		group_add(&places, frame_spot_key(&timed->place), timed);
		if (callee)
			group_add(&calls, hash_text(frame_spot_key(&timed->place), callee), timed);
	}
	ARRAY_EACH(group, places)
		add_hot_spot(account, group);
	SORT_DOWN(calls, seconds);
	ARRAY_EACH(call, calls) {
		const struct timed_stack *timed = call->heaviest;
		size_t index = map_get(&places.by_key, frame_spot_key(&timed->place));

		g_assert(index < account->hot_spots.n);

		struct hot_spot *spot = &account->hot_spots.at[index];

		if (!spot->callee && call->seconds >= CALLEE_PART * spot->share * account->seconds)
			spot->callee = stack_callee(timed->recording, timed->stack);
	}
	groups_clear(&places);
	groups_clear(&calls);
}

static void add_runtimes(struct account *account, const struct timed_stacks *stacks)
{
	struct groups groups = { 0 };

	ARRAY_EACH(timed, *stacks)
		if (timed->runtime && timed->seconds > 0)
			group_add(&groups, hash_text(0, timed->runtime), timed);
	ARRAY_EACH(group, groups)
		*ARRAY_ADD(account->runtimes) =
			(struct runtime_time){ g_strdup(group->heaviest->runtime),
					       group->seconds / account->seconds };
	groups_clear(&groups);
}

static void add_system_calls(struct account *account, const struct timed_stacks *stacks)
{
	struct groups groups = { 0 };

	ARRAY_EACH(timed, *stacks)
		if (timed->stack->system_call && timed->stack->kernel + timed->standstill > 0)
			group_add(&groups,
				  system_call_key(timed->stack->system_call, &timed->place), timed);
	ARRAY_EACH(group, groups)
		*ARRAY_ADD(account->system_calls) = (struct system_call_time){
			.name = g_strdup(group->heaviest->stack->system_call),
			.caller = frame_copy(&group->heaviest->place),
			.share = group->kernel / account->seconds,
			.blocked = group->standstill / account->seconds,
		};
	groups_clear(&groups);
}

static void add_waits(struct account *account, const struct timed_stacks *stacks)
{
	struct groups groups = { 0 };

	ARRAY_EACH(timed, *stacks)
		if (timed->stack->blocked > 0)
			group_add(&groups, wait_key(timed->stack->wait, &timed->place), timed);
	ARRAY_EACH(group, groups)
		*ARRAY_ADD(account->waits) = (struct wait_time){
			.kind = group->heaviest->stack->wait,
			.system_call = g_strdup(group->heaviest->stack->system_call),
			.place = frame_copy(&group->heaviest->place),
			.seconds = group->blocked,
			.share = group->standstill / account->seconds,
		};
	groups_clear(&groups);
}

void account_sort(struct account *account)
{
	SORT_DOWN(account->hot_spots, share);
	SORT_DOWN(account->runtimes, share);
	SORT_DOWN(account->functions, total);
	SORT_DOWN(account->functions, self);
	SORT_DOWN(account->system_calls, blocked);
	SORT_DOWN(account->system_calls, share);
	SORT_DOWN(account->waits, seconds);
	SORT_DOWN(account->waits, share);
}

struct account *account_new(const struct recording *recording)
{
	struct account *account = g_new0(struct account, 1);
	struct timed_stacks stacks = { 0 };

	split_time(account, &stacks, recording);
	account->seconds = account->user + account->kernel + account->blocked + account->unjudged;
	if (account->seconds > 0) {
		account->user /= account->seconds;
		account->kernel /= account->seconds;
		account->blocked /= account->seconds;
		account->unjudged /= account->seconds;
		add_hot_spots(account, &stacks);
		add_runtimes(account, &stacks);
		add_system_calls(account, &stacks);
		add_waits(account, &stacks);
		account_add_functions(account, &stacks);
		account_sort(account);
	}
	ARRAY_FREE(stacks);
	return account;
}

void hot_spot_clear(struct hot_spot *spot)
{
	frame_clear(&spot->place);
	g_free(spot->inlined);
	g_free(spot->callee);
	g_free(spot->process);
}

void account_free(struct account *account)
{
	if (!account)
		return;
	ARRAY_EACH(spot, account->hot_spots)
		hot_spot_clear(spot);
	ARRAY_EACH(runtime, account->runtimes)
		g_free(runtime->name);
	ARRAY_EACH(function, account->functions) {
		frame_clear(&function->frame);
		function_lines_clear(function);
	}
	ARRAY_EACH(call, account->system_calls) {
		g_free(call->name);
		frame_clear(&call->caller);
	}
	ARRAY_EACH(wait, account->waits) {
		g_free(wait->system_call);
		frame_clear(&wait->place);
	}
	ARRAY_FREE(account->hot_spots);
	ARRAY_FREE(account->runtimes);
	ARRAY_FREE(account->functions);
	ARRAY_FREE(account->system_calls);
	ARRAY_FREE(account->waits);
	g_free(account);
}
