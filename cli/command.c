#include "cli/command.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/progress.h"
#include "base/suggest.h"

extern const struct command *const __start_advise_commands[];
extern const struct command *const __stop_advise_commands[];

static void print_warning(void *context, const char *text)
{
	(void)context;
	error_print("%s", text);
}

static void draw_progress(G_GNUC_UNUSED void *context, const char *stage, size_t done, size_t total)
{
	static struct progress bar;

	if (done)
		progress_step(&bar);
	else
		bar = progress_start(stage, total);
}

const struct listener to_stderr = { .warn = print_warning, .progress = draw_progress };

static int compare_commands(const void *a, const void *b)
{
	return strcmp((*(const struct command *const *)a)->name,
		      (*(const struct command *const *)b)->name);
}

const struct command *const *command_list(size_t *n)
{
	static const struct command **sorted;
	size_t bytes = (uintptr_t)__stop_advise_commands - (uintptr_t)__start_advise_commands;

	*n = bytes / sizeof(void *);
	if (!sorted) {
		sorted = g_memdup2(__start_advise_commands, bytes);
		qsort(sorted, *n, sizeof(void *), compare_commands);
	}
	return sorted;
}

const struct command *command_find(const char *name)
{
	size_t n;
	const struct command *const *all = command_list(&n);

	for (size_t i = 0; i < n; i++)
		if (!g_ascii_strcasecmp(all[i]->name, name))
			return all[i];
	return NULL;
}

const char *command_nearest(const char *word)
{
	struct suggestion suggestion = { .word = word };
	size_t n;
	const struct command *const *all = command_list(&n);

	for (size_t i = 0; i < n; i++)
		suggestion_offer(&suggestion, all[i]->name);
	return suggestion.best;
}

bool command_takes(const struct command *command, const char *operand)
{
	return command->operands && strstr(command->operands, operand);
}
