/* The files that a command's tables name. */
#pragma once

#include "cli/command.h"

/* After parsing: refuses an output that is one of the command's inputs. Returns 0 or -EINVAL. */
int command_check_files(const struct command *command, char *const *operands);
