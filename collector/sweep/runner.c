#include "collector/sweep/runner.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"

enum {
	PATIENCE_SECONDS = 120,
};

struct order {
	enum role role;
	double seconds;
};

static void obey(struct variant *variant, const struct variant_timing *timing, struct order order)
{
	double unit = order.role == ROLE_FAULT ? timing->slow_seconds : timing->fast_seconds;
	double end = clock_seconds() + order.seconds * 0.9;

	do
		variant_run(variant, order.role, (uint64_t)fmax(order.seconds / 3 / unit, 1));
	while (clock_seconds() < end);
}

static void serve(int socket, const struct catalogue_family *family, unsigned number,
		  const struct cpu *cpu, double timing_seconds)
{
	struct variant *variant = variant_new(family, number, cpu);
	struct runner_report report = { .runs = variant };
	struct order order;

	if (variant) {
		double started = clock_seconds();
		clock_t used = clock();

		report.timing = variant_time(variant, timing_seconds);
		report.cpus_busy =
			(double)(clock() - used) / CLOCKS_PER_SEC / (clock_seconds() - started);
	}
	send(socket, &report, sizeof(report), 0);
	while (variant && recv(socket, &order, sizeof(order), 0) == sizeof(order)) {
		obey(variant, &report.timing, order);
		send(socket, "", 1, 0);
	}
	variant_free(variant);
}

static int receive(const struct runner *runner, void *message, size_t size)
{
	ssize_t got;

	do
		got = recv(runner->socket, message, size, 0);
	while (got < 0 && errno == EINTR);
	if (got == (ssize_t)size)
		return 0;
	return got < 0 && errno == EAGAIN ? error_set(-ETIMEDOUT, "it hung")
					  : error_set(-ECHILD, "it crashed");
}

int runner_start(struct runner *runner, const struct catalogue_family *family, unsigned number,
		 const struct cpu *cpu, double timing_seconds)
{
	const struct timeval patience = { .tv_sec = PATIENCE_SECONDS };
	int ends[2];

	*runner = (struct runner){ .socket = -1 };
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
		return error_set(-errno, "cannot make a socket: %s", strerror(errno));
	setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
	runner->socket = ends[0];
	runner->pid = fork();
	if (!runner->pid) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		close(ends[0]);
		serve(ends[1], family, number, cpu, timing_seconds);
		_exit(0);
	}

	int err = runner->pid < 0 ? error_set(-errno, "cannot start a process: %s", strerror(errno))
				  : 0;

	close(ends[1]);
	return err ? err : receive(runner, &runner->report, sizeof(runner->report));
}

void runner_begin(const struct runner *runner, enum role role, double seconds)
{
	const struct order order = { role, seconds };

	send(runner->socket, &order, sizeof(order), MSG_NOSIGNAL);
}

int runner_wait(const struct runner *runner)
{
	char done;

	return receive(runner, &done, 1);
}

void runner_stop(struct runner *runner)
{
	char nothing;

	if (runner->pid > 0) {
		shutdown(runner->socket, SHUT_WR); /* it tears the kernel down and ends */
		if (recv(runner->socket, &nothing, 1, 0))
			kill(runner->pid, SIGKILL);
		waitpid(runner->pid, NULL, 0);
	}
	if (runner->socket >= 0)
		close(runner->socket);
}
