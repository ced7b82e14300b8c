/* What a recording of version 1 holds in another form. */
#pragma once

#include "profile/recording.h"

/* Fills in its stacks' kernel time and kinds of wait, as far as their regions' counts tell them. */
void recording_upgrade(struct recording *recording);
