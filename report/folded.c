#include "report/folded.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "profile/account.h"
#include "profile/names.h"
#include "report/profile_names.h"

#define MICROSECONDS 1e6

/* The format has no escapes, and a line that starts with '#' is a comment. */
static char *folded_name(const char *name)
{
	char *text = g_strdelimit(text_printable(name && *name ? name : "?"), ";", ':');

	if (*text == '#' || *text == ' ')
		*text = '_';
	return text;
}

static void add_line(GTree *lines, const char *stack, const char *leaf, double seconds)
{
	if (seconds <= 0)
		return;

	char *line = g_strjoin(";", stack, leaf, NULL);
	double *sum = g_tree_lookup(lines, line);

	if (sum) {
		*sum += seconds;
		g_free(line);
	} else {
		g_tree_insert(lines, line, g_memdup2(&seconds, sizeof(seconds)));
	}
}

static void add_recording(GTree *lines, const struct recording *recording)
{
	double *standstill = recording_standstill(recording);
	char **names = g_new0(char *, recording->frames.n + 1);

	for (size_t i = 0; i < recording->frames.n; i++) {
		g_autofree char *name = frame_name(&recording->frames.at[i]);

		names[i] = folded_name(name);
	}
	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];
		size_t process = recording->regions.at[stack->region].process;
		g_autofree char *root = folded_name(recording->processes.at[process].name);
		g_autoptr(GString) text = g_string_new(root);

		for (size_t k = stack->frames.n - stack->borrowed; k-- > 0;)
			g_string_append(g_string_append_c(text, ';'), names[stack->frames.at[k]]);
		add_line(lines, text->str, NULL, stack->running - stack->kernel);
		add_line(lines, text->str, KERNEL_FRAME, stack->kernel);
		add_line(lines, text->str, WAITING_FRAME, standstill[i]);
	}
	texts_free(names, recording->frames.n);
	g_free(names);
	g_free(standstill);
}

static int compare_lines(const void *a, const void *b, void *unused)
{
	(void)unused;
	return strcmp(a, b);
}

static gboolean print_line(void *line, void *seconds, void *stream)
{
	double microseconds = round(*(const double *)seconds * MICROSECONDS);

	if (microseconds > 0)
		fprintf(stream, "%s %.0f\n", (const char *)line, microseconds);
	return FALSE;
}

void report_folded(FILE *stream, const struct recording *const *recordings, size_t n)
{
	g_autoptr(GTree) lines = g_tree_new_full(compare_lines, NULL, g_free, g_free);

	for (size_t i = 0; i < n; i++)
		add_recording(lines, recordings[i]);
	g_tree_foreach(lines, print_line, stream);
}
