#include "collector/capture/relay.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "collector/capture/procfs.h"

static const int relayed[] = {
	SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGTSTP
};
#define ENDING_SIGNALS 3 /* the first ones */

static struct sigaction previous[G_N_ELEMENTS(relayed)];
static size_t n_handled;
static unsigned times_seen_stopped;
static volatile sig_atomic_t child_pid, leads_session, asked_to_end, asked_to_stop,
	stop_was_relayed;

static void on_signal(int number, siginfo_t *info, void *context)
{
	int saved_errno = errno;
	/* The terminal signals the whole group, but tells only a session's leader of a hang-up. */
	bool child_has_it = info->si_code == SI_KERNEL
				    ? number != SIGALRM && !(number == SIGHUP && leads_session)
				    : info->si_pid == child_pid;

	(void)context;
	if (number == SIGTSTP) {
		asked_to_stop = true;
		stop_was_relayed = !child_has_it;
	}
	if (!child_pid)
		asked_to_end = true;
	else if (!child_has_it)
		kill(child_pid, number);
	errno = saved_errno;
}

void relay_begin(pid_t child)
{
	const struct sigaction action = { .sa_sigaction = on_signal,
					  .sa_flags = SA_SIGINFO | SA_RESTART };

	child_pid = child;
	leads_session = getsid(0) == getpid();
	asked_to_end = asked_to_stop = false;
	n_handled = child ? G_N_ELEMENTS(relayed) : ENDING_SIGNALS;
	for (size_t i = 0; i < n_handled; i++) {
		sigaction(relayed[i], NULL, &previous[i]);
		if (previous[i].sa_handler != SIG_IGN)
			sigaction(relayed[i], &action, NULL);
	}
}

void relay_end(void)
{
	for (size_t i = 0; i < n_handled; i++)
		sigaction(relayed[i], &previous[i], NULL);
	n_handled = 0;
	asked_to_end = asked_to_stop = false;
}

void relay_forget_child(void)
{
	child_pid = 0;
}

bool relay_asked_to_end(void)
{
	return asked_to_end;
}

bool relay_follow_stop(void)
{
	struct sigaction handler;
	struct thread_stat stat;

	if (!asked_to_stop || !procfs_stat(child_pid, child_pid, &stat))
		return false;
	/* A traced child shows 't' when it is stopped, but also for an instant at each sample. */
	times_seen_stopped = stat.state == 't' ? times_seen_stopped + 1 : 0;
	if (stat.state != 'T' && times_seen_stopped < 5)
		return false;
	asked_to_stop = false;
	times_seen_stopped = 0;
	sigaction(SIGTSTP, &(struct sigaction){ .sa_handler = SIG_DFL }, &handler);
	raise(SIGTSTP);
	sigaction(SIGTSTP, &handler, NULL);
	if (stop_was_relayed) /* then SIGCONT came to us alone as well */
		kill(child_pid, SIGCONT);
	return true;
}
