#include "collector/capture/witness.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/socket.h>
#include <unistd.h>

#define ANSWER_MILLISECONDS 2000

/* `pkill -f` must find the witness exactly when it finds the program. */
static void drop_own_words(const char *program)
{
	uintptr_t first = (uintptr_t)program_invocation_name, end = (uintptr_t)program;

	if (first < end && end < getauxval(AT_EXECFN))
		memset(program_invocation_name, 0, end - first);
}

static void serve(int socket, void *program)
{
	uint8_t number;

	drop_own_words(program);
	while (read(socket, &number, 1) == 1) {
		uint8_t count = 0;
		sigset_t asked;

		sigemptyset(&asked);
		sigaddset(&asked, number);
		while (count < UINT8_MAX && sigtimedwait(&asked, NULL, &(struct timespec){ 0 }) > 0)
			count++;
		send(socket, &count, 1, MSG_NOSIGNAL);
	}
}

int witness_start(struct companion *witness, char *const *command)
{
	return companion_start(witness, "signal-witness", -1, serve, command[0]);
}

unsigned witness_count(const struct companion *witness, int signal)
{
	struct pollfd answer = { .fd = witness->socket, .events = POLLIN };
	uint8_t number = (uint8_t)signal, count = 0;

	if (!witness->pid)
		return 0;
	/* SIGSTOP to the group and SIGCONT to us alone would have left it stopped. */
	kill(witness->pid, SIGCONT);
	if (send(witness->socket, &number, 1, MSG_NOSIGNAL) != 1 ||
	    TEMP_FAILURE_RETRY(poll(&answer, 1, ANSWER_MILLISECONDS)) != 1 ||
	    read(witness->socket, &count, 1) != 1)
		return 0;
	return count;
}
