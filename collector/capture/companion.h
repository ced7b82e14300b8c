/* A small process beside advise that holds nothing of the program's, and ends when advise does. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* A zeroed one is none. */
struct companion {
	pid_t pid;
	int socket; /* the companion reads an end of file once advise has closed it, or died */
};

/* Forks a process called `name` that runs `serve` and exits. It has every signal blocked, and no
 * descriptor but its end of the socket and `kept`, which may be -1. Returns 0 or a negative errno.
 */
int companion_start(struct companion *companion, const char *name, int kept,
		    void (*serve)(int socket, void *context), void *context);

/* Closes the socket. With `wait`, returns once the companion has ended. */
void companion_end(struct companion *companion, bool wait);
