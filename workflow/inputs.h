/* Keeps a command's output from replacing one of its inputs. Two paths are one file if they lead to
 * the same inode, or name the same place for a file that does not exist yet. A device or a pipe is
 * never replaced, so it passes. Every int result is 0 or -EINVAL. */
#pragma once

#include "profile/recording.h"

/* `role` says what the input is: "the baseline". */
int inputs_check_file(const char *output, const char *input, const char *role);

/* The program, its interpreter, every file that its arguments name, and its stdin. */
int inputs_check_command(const char *output, char *const *command);
/* Its executable, every file that its arguments name, and those that it has open. */
int inputs_check_process(const char *output, unsigned pid);
/* The executables, libraries and sources that the run turned out to use. */
int inputs_check_recording(const char *output, const struct recording *recording);

/* In the data folder. */
int inputs_check_database(const char *output);
int inputs_check_installed_models(const char *output);
