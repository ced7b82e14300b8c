#include "collector/workload/runner.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/workload/keeper.h"

enum {
	REPLY_NONE = -1,	    /* the patience ran out */
	EXEC_SLACK_BYTES = 1 << 20, /* what a process may touch between its order and its exec */
};

struct runner {
	struct workload workload;
	struct board *board;
	pid_t keeper;
	int socket;
	double deadline;
	bool idle; /* it is waiting for an order */
};

bool workload_failed(int err)
{
	return err == -ECHILD || err == -ETIMEDOUT;
}

static size_t board_bytes(const struct runner *runner)
{
	return sizeof(struct board) + runner->workload.shared_bytes;
}

static void start_step(struct runner *runner)
{
	runner->deadline = clock_seconds() + runner->workload.patience;
	runner->idle = false;
}

static int await_reply(const struct runner *runner)
{
	struct pollfd watched = { runner->socket, .events = POLLIN };
	char reply;

	for (;;) {
		double left = fmax(runner->deadline - clock_seconds(), 0);

		if (poll(&watched, 1, (int)fmin(ceil(left * 1000), INT_MAX)) > 0)
			return recv(runner->socket, &reply, 1, 0) == 1 ? reply : REPLY_ENDED;
		if (!left)
			return REPLY_NONE;
	}
}

/* The keeper ends once the workload and all its descendants have. */
static void stop(struct runner *runner)
{
	if (runner->keeper <= 0)
		return;
	shutdown(runner->socket, SHUT_RDWR);
	TEMP_FAILURE_RETRY(waitpid(runner->keeper, NULL, 0));
	runner->keeper = 0;
}

static int finish_step(struct runner *runner)
{
	const struct workload *workload = &runner->workload;
	const struct board *board = runner->board;
	int reply = await_reply(runner);

	runner->idle = reply == REPLY_DONE;
	if (runner->idle)
		return 0;
	stop(runner);
	if (board->refusal)
		return error_set(board->refusal, "%.*s", (int)sizeof(board->why), board->why);

	g_autofree char *name = workload->family ? g_strdup_printf("the kernel %s/%s",
								   workload->family->pathology_name,
								   workload->family->name)
						 : g_strdup(workload->command[0]);

	if (reply == REPLY_NONE)
		return error_set(-ETIMEDOUT, "%s did not finish in %g s and was stopped", name,
				 workload->patience);
	if (!workload->family && board->before.time)
		return 0;
	return error_set(-ECHILD, "%s did not finish (%s)", name,
			 WIFSIGNALED(board->wait_status) ? g_strsignal(WTERMSIG(board->wait_status))
							 : "it called exit");
}

/* Leaves the cause of a failure in errno. */
static bool start_keeper(struct runner *runner)
{
	void *board = mmap(NULL, board_bytes(runner), PROT_READ | PROT_WRITE,
			   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	int ends[2];

	if (board == MAP_FAILED)
		return false;
	runner->board = board;
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
		return false;
	runner->socket = ends[0];
	runner->keeper = fork();
	if (!runner->keeper) {
		close(ends[0]);
		keeper_run(&runner->workload, runner->board, ends[1]);
	}
	close(ends[1]);
	return runner->keeper > 0;
}

int runner_new(struct runner **out, const struct workload *workload)
{
	struct runner *runner = g_new(struct runner, 1);

	*runner = (struct runner){ *workload, .socket = -1 };
	if (workload->patience <= 0)
		runner->workload.patience = WORKLOAD_PATIENCE;
	start_step(runner);

	if (!start_keeper(runner)) {
		int cause = errno;

		runner_free(runner);
		return error_set(-cause, "cannot start a process: %s", g_strerror(cause));
	}

	int err = finish_step(runner);

	if (err)
		runner_free(runner);
	else
		*out = runner;
	return err;
}

pid_t runner_pid(const struct runner *runner)
{
	return runner->board->pid;
}

int runner_fd(const struct runner *runner)
{
	return runner->socket;
}

void *runner_shared(const struct runner *runner)
{
	return runner->board->shared;
}

void runner_begin(struct runner *runner, kernel_work *work, void *context)
{
	const struct order order = { work, context };

	start_step(runner);
	send(runner->socket, &order, sizeof(order), MSG_NOSIGNAL);
}

void runner_begin_watched(struct runner *runner, const char *library)
{
	g_strlcpy(runner->board->sampler, library ? library : "", sizeof(runner->board->sampler));
	runner->board->watched = true;
	runner_begin(runner, NULL, NULL);
}

int runner_wait(struct runner *runner, struct run_result *result)
{
	if (runner->board->watched) {
		runner->board->watched = false;
		kill(runner->keeper, SIGCHLD);
	}

	int err = finish_step(runner);

	if (err || !result)
		return err;

	const struct usage *before = &runner->board->before, *after = &runner->board->after;
	int status = runner->board->wait_status,
	    signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;

	*result = (struct run_result){
		.seconds = after->time - before->time,
		.user_seconds = fmax(after->user_seconds - before->user_seconds, 0),
		.kernel_seconds = fmax(after->kernel_seconds - before->kernel_seconds, 0),
		.peak_bytes = after->peak_bytes,
		.peak_is_upper_bound = after->peak_bytes <= before->peak_bytes + EXEC_SLACK_BYTES,
		.faulted_bytes = after->faults * (size_t)getpagesize(),
		.status = signal ? 128 + signal : WEXITSTATUS(status),
		.signal = signal,
	};
	return 0;
}

void runner_free(struct runner *runner)
{
	if (!runner)
		return;
	if (runner->idle) { /* with no more orders, it tears itself down */
		start_step(runner);
		shutdown(runner->socket, SHUT_WR);
		await_reply(runner);
	}
	stop(runner);
	if (runner->socket >= 0)
		close(runner->socket);
	if (runner->board)
		munmap(runner->board, board_bytes(runner));
	g_free(runner);
}

int workload_run_command(const struct workload *workload, struct run_result *result)
{
	struct runner *runner = NULL;
	int err = runner_new(&runner, workload);

	if (!runner)
		return err;
	runner_begin(runner, NULL, NULL);
	err = runner_wait(runner, result);
	runner_free(runner);
	return err;
}

int workload_run_kernel(const struct workload *workload, kernel_work *work, void *context,
			void *results)
{
	struct runner *runner = NULL;
	int err = runner_new(&runner, workload);

	if (!runner)
		return err;
	memcpy(runner_shared(runner), results, workload->shared_bytes);
	runner_begin(runner, work, context);
	err = runner_wait(runner, NULL);
	if (!err)
		memcpy(results, runner_shared(runner), workload->shared_bytes);
	runner_free(runner);
	return err;
}
