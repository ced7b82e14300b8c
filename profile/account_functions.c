/* The time of each function, and of the lines of the hot ones. */
#include <stdlib.h>
#include <string.h>

#include "profile/account_private.h"

/* The lines of a function are listed if they take this share of the run. */
#define HOT_SHARE 0.01

struct function_sums {
	double self_variance, total_variance;
	const struct timed_stack *last; /* to add to its total, so that recursion counts once */
};

struct functions {
	struct account *account;
	ARRAY(struct function_sums) sums; /* beside account->functions */
	struct map by_key, by_frame, lines;
};

uint64_t frame_function_key(const struct frame *frame)
{
	const char *slash = frame->module ? strrchr(frame->module, '/') : NULL;
	/* A script's functions lie in a map that is named after the process's id. */
	const char *module = frame->script ? frame->file : slash ? slash + 1 : frame->module;

	uint64_t key = hash_text(frame->script, module);

	if (frame->function || frame->fingerprint)
		return hash_text(key, frame->function ? frame->function : frame->fingerprint);
	/* Code that lies in no file is one lump. */
	return module ? hash_mix(key, frame->start ? frame->start : frame->offset) : key;
}

static size_t function_index(struct functions *functions, const struct frame *frame)
{
	size_t index = map_get(&functions->by_frame, (uintptr_t)frame);

	if (index < functions->sums.n)
		return index;

	uint64_t key = frame_function_key(frame);

	index = map_get(&functions->by_key, key);
	if (index >= functions->sums.n) {
		index = functions->sums.n;
		(void)ARRAY_ADD(functions->sums);
		(void)ARRAY_ADD(functions->account->functions);
		map_put(&functions->by_key, key, index);
	}
	map_put(&functions->by_frame, (uintptr_t)frame, index);

	/* Of its frames, only some have been given their source. */
	struct frame *kept = &functions->account->functions.at[index].frame;

	if (!functions->sums.at[index].last || (frame->file && !kept->file)) {
		frame_clear(kept);
		*kept = frame_copy(frame);
		kept->line = kept->column = 0;
		kept->inlined = false;
		g_clear_pointer(&kept->callee, g_free);
	}
	return index;
}

static void add_times(struct functions *functions, const struct timed_stack *timed)
{
	const struct stack *stack = timed->stack;
	double self = MAX(stack->running - stack->kernel, 0);
	double variance_per_second = timed->variance / (stack->running + stack->blocked);

	for (size_t i = 0; i + stack->borrowed < stack->frames.n; i++) {
		const struct frame *frame = &timed->recording->frames.at[stack->frames.at[i]];

		if (frame->inlined)
			continue;

		size_t index = function_index(functions, frame);
		struct function_time *function = &functions->account->functions.at[index];
		struct function_sums *sums = &functions->sums.at[index];

		if (sums->last == timed)
			continue;
		sums->last = timed;
		function->total += timed->seconds;
		sums->total_variance += timed->seconds * variance_per_second;
		function->self += self;
		sums->self_variance += self * variance_per_second;
		self = 0;
	}
}

static void add_line(struct functions *functions, const struct timed_stack *timed)
{
	const struct frame *place = &timed->place;

	if (timed->runtime || place->system || !place->file || !place->line)
		return;

	size_t owner = map_get(&functions->by_key, frame_function_key(place));

	if (owner == NONE)
		return;

	struct function_time *function = &functions->account->functions.at[owner];
	uint64_t key = hash_text(hash_mix(owner, place->line), place->file);
	size_t index = map_get(&functions->lines, key);

	if (index >= function->lines.n) {
		index = function->lines.n;
		*ARRAY_ADD(function->lines) =
			(struct line_share){ g_strdup(place->file), g_strdup(place->source_hash),
					     place->line, 0 };
		map_put(&functions->lines, key, index);
	}
	function->lines.at[index].share += timed->seconds / functions->account->seconds;
}

static int compare_lines(const void *a, const void *b)
{
	const struct line_share *left = a, *right = b;
	int by_file = strcmp(left->file, right->file);

	return by_file ? by_file : (left->line > right->line) - (left->line < right->line);
}

void function_lines_sort(struct function_time *function)
{
	if (function->lines.n)
		qsort(function->lines.at, function->lines.n, sizeof(struct line_share),
		      compare_lines);
}

void function_lines_clear(struct function_time *function)
{
	ARRAY_EACH(line, function->lines) {
		g_free(line->file);
		g_free(line->source_hash);
	}
	ARRAY_FREE(function->lines);
}

static void finish_function(struct function_time *function, const struct function_sums *sums,
			    double seconds)
{
	double in_lines = 0;

	function->self_samples = equal_samples(function->self, sums->self_variance);
	function->total_samples = equal_samples(function->total, sums->total_variance);
	function->self /= seconds;
	function->total /= seconds;
	ARRAY_EACH(line, function->lines)
		in_lines += line->share;
	if (in_lines >= HOT_SHARE)
		function_lines_sort(function);
	else
		function_lines_clear(function);
}

void account_add_functions(struct account *account, const struct timed_stacks *stacks)
{
	struct functions functions = { .account = account };

	ARRAY_EACH(timed, *stacks) {
		if (timed->seconds <= 0)
			continue;
		add_times(&functions, timed);
		add_line(&functions, timed);
	}
	for (size_t i = 0; i < functions.sums.n; i++)
		finish_function(&account->functions.at[i], &functions.sums.at[i], account->seconds);
	ARRAY_FREE(functions.sums);
	map_clear(&functions.by_key);
	map_clear(&functions.by_frame);
	map_clear(&functions.lines);
}
