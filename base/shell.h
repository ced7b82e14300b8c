/* Lines for a POSIX shell. */
#pragma once

#include <glib.h>

/* Appends `word` so that a shell gives it back unchanged, in quotes only if it needs them. What is
 * appended is valid UTF-8, and has no control character but newlines. */
void shell_append_word(GString *line, const char *word);

/* The same for "NAME=value", which stays an assignment. */
void shell_append_setting(GString *line, const char *setting);

/* The length of NAME in "NAME=value"; 0 if the text is no such assignment. */
size_t shell_setting_name(const char *text);
