/* --help, from a command's tables. */
#pragma once

#include <stdio.h>

#include "cli/command.h"

void help_print(FILE *stream, const struct command *command);

/* "advise report [OPTION...] FILE...". The caller g_free()s it. */
char *help_usage(const struct command *command);
/* Its summary and description, a paragraph a line. The caller g_free()s it. */
char *help_about(const struct command *command);
/* "-o, --output FILE". The caller g_free()s it. */
char *help_option_form(const struct command_option *option);
/* Its help, with its choices. The caller g_free()s it. */
char *help_option_text(const struct command_option *option);
