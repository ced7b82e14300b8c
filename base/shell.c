#include "base/shell.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define PLAIN_CHARACTERS NAME_CHARACTERS "+,-./:=@%"

/* The bytes of the character at `text` if it can be shown as it is; else 0. */
static size_t showable_bytes(const char *text)
{
	gunichar character = g_utf8_get_char_validated(text, -1);

	if (character != '\n' && !(g_unichar_validate(character) && g_unichar_isprint(character)))
		return 0;
	return g_utf8_next_char(text) - text;
}

static void append_quoted(GString *line, const char *word)
{
	g_string_append_c(line, '\'');
	for (const char *at = word; *at;) {
		size_t bytes = showable_bytes(at);

		if (*at == '\'')
			g_string_append(line, "'\\''");
		else if (bytes)
			g_string_append_len(line, at, (gssize)bytes);
		else /* dash has no $'...' */
			g_string_append_printf(line, "'\"$(printf '\\%03o')\"'", (guchar)*at);
		at += MAX(bytes, 1);
	}
	g_string_append_c(line, '\'');
}

void shell_append_word(GString *line, const char *word)
{
	/* A first word could be taken for an assignment, and zsh expands a leading `=`. */
	if (*word && *word != '=' && !word[strspn(word, PLAIN_CHARACTERS)] &&
	    !shell_setting_name(word))
		g_string_append(line, word);
	else
		append_quoted(line, word);
}

void shell_append_setting(GString *line, const char *setting)
{
	const char *value = setting + shell_setting_name(setting) + 1;

	g_string_append_len(line, setting, value - setting);
	if (*value)
		shell_append_word(line, value);
}

size_t shell_setting_name(const char *text)
{
	size_t length = strspn(text, NAME_CHARACTERS);

	return text[length] == '=' && !g_ascii_isdigit(*text) ? length : 0;
}
