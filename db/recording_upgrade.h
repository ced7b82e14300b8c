/* What a recording of version 1 holds in another form. */
#pragma once

#include "profile/recording.h"

/* Fills in its stacks' kernel time and kinds of wait, and where its nameless functions start, as
 * far as its regions tell. */
void recording_upgrade(struct recording *recording);
