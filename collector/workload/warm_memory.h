/* A VM may hand free huge pages back to its host, two seconds after their last use (Linux's free
 * page reporting). Whoever touches them next waits for the host. */
#pragma once

#include <stddef.h>

/* Uses and frees that many bytes of huge pages, which the next program is then likely to get.
 * Returns the seconds that it took. */
double warm_memory(size_t bytes);
