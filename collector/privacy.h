/* Recordings are passed around, so they keep no more of the user's than a report needs. */
#pragma once

#include "profile/recording.h"

/* Sets recording->command from `command`, which ends in NULL. Unless recording->arguments_kept, it
 * is the program alone, and no file that an argument names is named. Paths under the working folder
 * become relative to it. */
void recording_make_private(struct recording *recording, char *const *command);
