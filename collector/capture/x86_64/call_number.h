/* Which system call a sample is in. The kernel has overwritten the number, so the code must tell.
 */
#pragma once

#include "collector/sample.h"

/* For a sample right behind a system call. -1 if it cannot be told. */
long call_number_of(const struct sample *sample);
