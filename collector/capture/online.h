/* The CPUs that a program can be running on. */
#pragma once

#include <sched.h>
#include <stdbool.h>

struct online {
	int fd; /* of the kernel's list */
	cpu_set_t cpus;
};

/* False if they are unknown, or too many to list. Either way, online_close() follows. */
bool online_open(struct online *online);
void online_close(struct online *online);

/* Whether a CPU has come online since. */
bool online_has_grown(const struct online *online);
