/* A C++ compiler puts the destructors of a scope's objects on its closing brace, where there is
 * nothing to edit. So the cost of one lock guard or one vector is split over two lines. */
#pragma once

#include "profile/recording.h"

/* Moves the time of a library's destructor from a closing brace to the line that made the object,
 * where the samples leave no doubt which that is. The frames' files must be readable as named. */
void scope_ends_move(struct recording *recording);
