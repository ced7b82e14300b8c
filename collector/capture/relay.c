#include "collector/capture/relay.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"
#include "collector/capture/witness.h"

/* timeout(1) and service managers signal us first, and the rest of the group right after. */
#define GROUP_SECONDS 0.01

struct relayed {
	bool handled;
	struct sigaction previous;
	atomic_uint arrived, from_child; /* since it was last passed on */
	_Atomic double first_arrival;
	double group_had_it; /* when the witness last said so */
};

static struct relayed signals[NSIG];
static struct companion witness;
static unsigned times_seen_stopped;
static bool asked_to_stop, stop_was_relayed;
static volatile sig_atomic_t child_pid, asked_to_end, any_arrived;

static bool asks_to_end(int number)
{
	return number == SIGINT || number == SIGTERM || number == SIGHUP;
}

/* Those that people send, and that would end or stop us. */
static bool is_for_child(int number)
{
	return asks_to_end(number) || number == SIGQUIT || number == SIGUSR1 || number == SIGUSR2 ||
	       number == SIGALRM || number == SIGTSTP || number == SIGPWR || number >= SIGRTMIN;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
	struct relayed *signal = &signals[number];

	(void)context;
	if (!child_pid) {
		asked_to_end = true;
		return;
	}
	if (!signal->arrived++)
		signal->first_arrival = clock_seconds();
	signal->from_child += info->si_code <= 0 && info->si_pid == child_pid;
	any_arrived = true;
}

void relay_prepare(char *const *command)
{
	witness_start(&witness, command);
}

void relay_begin(pid_t child)
{
	const struct sigaction action = { .sa_sigaction = on_signal,
					  .sa_flags = SA_SIGINFO | SA_RESTART };

	child_pid = child;
	asked_to_end = asked_to_stop = false;
	for (int number = 1; number < NSIG; number++) {
		struct relayed *signal = &signals[number];

		signal->arrived = signal->from_child = 0;
		signal->handled = (child ? is_for_child(number) : asks_to_end(number)) &&
				  !sigaction(number, NULL, &signal->previous) &&
				  signal->previous.sa_handler != SIG_IGN &&
				  !sigaction(number, &action, NULL);
	}
}

void relay_end(void)
{
	for (int number = 1; number < NSIG; number++) {
		if (signals[number].handled)
			sigaction(number, &signals[number].previous, NULL);
		signals[number].handled = false;
	}
	companion_end(&witness, true);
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

static void pass_on(int number)
{
	struct relayed *signal = &signals[number];
	/* The witness is asked last, so it may have answered for this one the time before. */
	bool to_group = signal->first_arrival < signal->group_had_it + GROUP_SECONDS / 2;
	unsigned from_child = atomic_exchange(&signal->from_child, 0);
	unsigned arrived = atomic_exchange(&signal->arrived, 0);
	pid_t group = getpgid(child_pid);

	if (witness_count(&witness, number)) {
		signal->group_had_it = clock_seconds();
		to_group = true;
	}
	/* As the leader of our group, the child would have stayed in it by making its own. */
	bool moved_out = group == child_pid && getpgrp() == getpid();
	bool passes = arrived > from_child && (!to_group || moved_out);

	for (unsigned n = number >= SIGRTMIN ? arrived - from_child : 1; passes && n; n--)
		kill(to_group ? -group : child_pid, number);
	if (number == SIGTSTP) {
		asked_to_stop = true;
		stop_was_relayed = passes;
	}
}

double relay_pass_on(void)
{
	while (any_arrived && child_pid) {
		int first = 0;

		any_arrived = false;
		for (int number = 1; number < NSIG; number++)
			if (signals[number].arrived &&
			    (!first ||
			     signals[number].first_arrival < signals[first].first_arrival))
				first = number;
		if (!first)
			continue;
		double due = signals[first].first_arrival + GROUP_SECONDS;

		any_arrived = true;
		if (clock_seconds() < due)
			return due;
		pass_on(first);
	}
	return INFINITY;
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
	if (stop_was_relayed) /* then SIGCONT did not reach it either */
		kill(getpgid(child_pid) == child_pid ? -child_pid : child_pid, SIGCONT);
	return true;
}
