#include "collector/capture/companion.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Whoever reads the program's output waits for every holder of the pipe. */
static void close_all_but(int one, int other)
{
	int last = MAX(one, other);

	for (int fd = 0; fd < last; fd++)
		if (fd != one && fd != other)
			close(fd);
	closefrom(last + 1);
}

int companion_start(struct companion *companion, const char *name, int kept,
		    void (*serve)(int socket, void *context), void *context)
{
	sigset_t all, mask;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return -errno;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	pid_t pid = fork();
	int err = pid < 0 ? -errno : 0;

	if (!pid) {
		prctl(PR_SET_NAME, name);
		close_all_but(ends[1], kept);
		serve(ends[1], context);
		_exit(0);
	}
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	close(ends[1]);
	if (err)
		close(ends[0]);
	else
		*companion = (struct companion){ pid, ends[0] };
	return err;
}

void companion_end(struct companion *companion, bool wait)
{
	if (!companion->pid)
		return;
	shutdown(companion->socket, SHUT_RDWR);
	close(companion->socket);
	kill(companion->pid, SIGCONT);
	TEMP_FAILURE_RETRY(waitpid(companion->pid, NULL, wait ? 0 : WNOHANG));
	companion->pid = 0;
}
