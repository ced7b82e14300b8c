#include "collector/privacy.h"

#include <stdlib.h>
#include <string.h>

/* A shorter name would be found in too many others by chance. */
#define SHORTEST_SECRET 4

/* Cuts the folder off each path in the text that starts with it. */
static void cut_folder(char *text, const char *folder)
{
	size_t length = folder ? strlen(folder) : 0;

	if (length <= strlen("/")) /* system files would lie in it too */
		return;
	for (char *at = text; at && (at = strstr(at, folder)); at++)
		if (at[length] == '/' && at[length + 1] && (at == text || strchr(" (\"`", at[-1])))
			memmove(at, at + length + 1, strlen(at + length + 1) + 1);
}

static void make_relative(struct recording *recording, const char *folder)
{
	if (recording->command.n && g_path_is_absolute(recording->command.at[0])) {
		g_autofree char *program = recording->command.at[0];

		cut_folder(program, folder);
		recording->command.at[0] = g_strconcat(*program == '/' ? "" : "./", program, NULL);
	}
	ARRAY_EACH(frame, recording->frames) {
		cut_folder(frame->file, folder);
		cut_folder(frame->module, folder);
		if (frame->script)
			cut_folder(frame->function, folder);
	}
	ARRAY_EACH(region, recording->regions)
		ARRAY_EACH(clue, region->clues) {
			cut_folder(clue->object, folder);
			cut_folder(clue->detail, folder);
		}
	ARRAY_EACH(note, recording->notes)
		cut_folder(*note, folder);
}

/* Whether the argument names the file, or a word of it went into the file's path. */
static bool gives_away(const char *path, const char *argument)
{
	g_autofree char *name = g_path_get_basename(path);
	g_auto(GStrv) words = g_strsplit_set(argument, "=:,@ ", -1);

	if (strlen(name) >= SHORTEST_SECRET && strstr(argument, name))
		return true;
	for (char **word = words; *word; word++) {
		g_autofree char *last = g_path_get_basename(*word);

		if (!strcmp(last, name) || (strlen(last) >= SHORTEST_SECRET && strstr(path, last)))
			return true;
	}
	return false;
}

/* A clue names the file that a call reads or writes, or that is mapped. */
static void hide_named_file(struct clue *clue, char *const *command, const char *folder)
{
	if (!clue->object || !g_path_is_absolute(clue->object))
		return;
	cut_folder(clue->object, folder);
	for (size_t i = 1; command[i]; i++)
		if (gives_away(clue->object, command[i])) {
			g_free(clue->object);
			clue->object = g_strdup_printf("a file named by argument %zu", i);
			return;
		}
}

void recording_make_private(struct recording *recording, char *const *command)
{
	/* A compiler writes the folder as the shell has it, and the kernel without its links. */
	g_autofree char *as_entered = g_get_current_dir();
	g_autofree char *without_links = realpath(".", NULL);

	for (size_t i = 0; command[i] && (!i || recording->arguments_kept); i++)
		*ARRAY_ADD(recording->command) = g_strdup(command[i]);
	if (command[0] && !recording->arguments_kept)
		ARRAY_EACH(region, recording->regions)
			ARRAY_EACH(clue, region->clues)
				hide_named_file(clue, command, without_links);
	make_relative(recording, as_entered);
	make_relative(recording, without_links);
}
