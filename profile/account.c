/* The split of a run's time, and its sums by place: hot spots, system calls and waits. */
#include <math.h>

#include "profile/account_parts.h"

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

int compare_down_at(const void *a, const void *b, void *offset)
{
	double left = G_STRUCT_MEMBER(double, a, GPOINTER_TO_SIZE(offset));
	double right = G_STRUCT_MEMBER(double, b, GPOINTER_TO_SIZE(offset));

	return (left < right) - (left > right);
}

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

static struct timed_stack time_stack(const struct recording *recording, const struct stack *stack,
				     double standstill)
{
	struct stack own = *stack;
	size_t function, place;

	own.frames.n -= stack->borrowed;
	place = stack_place(recording, &own, &function);
	return (struct timed_stack){
		.recording = recording,
		.stack = stack,
		.standstill = standstill,
		.seconds = stack->running + standstill,
		.variance = stack_variance(recording, stack),
		.place = &recording->frames.at[stack->frames.at[place]],
		.function = &recording->frames.at[stack->frames.at[function]],
		.runtime = stack_runtime(recording, stack),
	};
}

/* Without samples from inside the kernel, the kernel's own figure is the better one. It leaves
 * open only where the unsampled time was spent. */
static double bounded_kernel_seconds(const struct recording *recording, double running,
				     double kernel)
{
	double reported = recording->user_seconds + recording->kernel_seconds;

	if (recording->access == ACCESS_KERNEL || reported <= 0)
		return kernel;
	return CLAMP(kernel, recording->kernel_seconds - fmax(reported - running, 0),
		     recording->kernel_seconds + fmax(running - reported, 0));
}

static void add_recording(struct account *account, struct timed_stacks *stacks,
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
	account->user += running - kernel;
	account->kernel += kernel;
	account->unjudged += recording_unsampled_seconds(recording);
	account->unjudged_known &= recording->user_seconds + recording->kernel_seconds > 0;
}

/* One line is one place, into however many functions it was inlined. A library's line is none. */
static uint64_t place_key(const struct timed_stack *timed)
{
	const struct frame *place = timed->place;

	if (place->system || !place->file || !place->line)
		return frame_function_key(timed->function);
	return hash_text(place->line, place->file);
}

static struct frame place_copy(const struct timed_stack *timed)
{
	struct frame view = *timed->place;

	view.function = timed->function->function;
	view.inlined = false;
	view.callee = NULL;
	if (view.system) {
		view.file = NULL;
		view.line = view.column = 0;
	}
	return frame_copy(&view);
}

static void add_hot_spot(struct account *account, const struct group *group)
{
	const struct timed_stack *timed = group->heaviest;
	const struct recording *recording = timed->recording;
	size_t process = recording->regions.at[timed->stack->region].process;
	bool inlined = timed->place != timed->function && !timed->place->system;

	*ARRAY_ADD(account->hot_spots) = (struct hot_spot){
		.place = place_copy(timed),
		.inlined = inlined ? g_strdup(timed->place->function) : NULL,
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

		group_add(&places, place_key(timed), timed);
		if (callee)
			group_add(&calls, hash_text(place_key(timed), callee), timed);
	}
	ARRAY_EACH(group, places)
		add_hot_spot(account, group);
	SORT_DOWN(calls, seconds);
	ARRAY_EACH(call, calls) {
		const struct timed_stack *timed = call->heaviest;
		struct hot_spot *spot =
			&account->hot_spots.at[map_get(&places.by_key, place_key(timed))];

		if (!spot->callee && call->seconds >= CALLEE_PART * spot->share * account->seconds)
			spot->callee = stack_callee(timed->recording, timed->stack);
	}
	SORT_DOWN(account->hot_spots, share);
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
	SORT_DOWN(account->runtimes, share);
	groups_clear(&groups);
}

static void add_system_calls(struct account *account, const struct timed_stacks *stacks)
{
	struct groups groups = { 0 };

	ARRAY_EACH(timed, *stacks)
		if (timed->stack->system_call && timed->seconds > 0)
			group_add(&groups,
				  hash_text(frame_function_key(timed->function),
					    timed->stack->system_call),
				  timed);
	ARRAY_EACH(group, groups)
		*ARRAY_ADD(account->system_calls) = (struct system_call_time){
			.name = g_strdup(group->heaviest->stack->system_call),
			.caller = place_copy(group->heaviest),
			.share = group->seconds / account->seconds,
			.blocked = group->standstill / account->seconds,
		};
	SORT_DOWN(account->system_calls, share);
	groups_clear(&groups);
}

static void add_waits(struct account *account, const struct timed_stacks *stacks)
{
	struct groups groups = { 0 };

	ARRAY_EACH(timed, *stacks)
		if (timed->stack->blocked > 0)
			group_add(&groups, hash_mix(place_key(timed), timed->stack->wait), timed);
	ARRAY_EACH(group, groups)
		*ARRAY_ADD(account->waits) = (struct wait_time){
			.kind = group->heaviest->stack->wait,
			.system_call = g_strdup(group->heaviest->stack->system_call),
			.place = place_copy(group->heaviest),
			.seconds = group->blocked,
			.share = group->standstill / account->seconds,
		};
	SORT_DOWN(account->waits, seconds);
	SORT_DOWN(account->waits, share);
	groups_clear(&groups);
}

struct account *account_new(const struct recording *const *recordings, size_t n)
{
	struct account *account = g_new0(struct account, 1);
	struct timed_stacks stacks = { 0 };

	account->unjudged_known = n > 0;
	for (size_t i = 0; i < n; i++)
		add_recording(account, &stacks, recordings[i]);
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
	}
	ARRAY_FREE(stacks);
	return account;
}

void account_free(struct account *account)
{
	if (!account)
		return;
	ARRAY_EACH(spot, account->hot_spots) {
		frame_clear(&spot->place);
		g_free(spot->inlined);
		g_free(spot->callee);
		g_free(spot->process);
	}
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
