#include "collector/workload/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/launch.h"
#include "collector/host.h"

static double seconds_of(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static struct usage usage_of(int who, double time)
{
	struct rusage used;

	getrusage(who, &used);
	return (struct usage){ time, seconds_of(used.ru_utime), seconds_of(used.ru_stime),
			       (size_t)used.ru_maxrss * 1024, (size_t)used.ru_minflt };
}

static void reply(int socket, char what)
{
	send(socket, &what, 1, MSG_NOSIGNAL);
}

static _Noreturn void refuse(struct board *board, const char *verb, const char *object)
{
	board->refusal = -errno;
	g_snprintf(board->why, sizeof(board->why), "cannot %s %s: %s", verb, object,
		   g_strerror(errno));
	_exit(EXIT_FAILURE);
}

/* Says that the last step is done. Returns false once there are no more. */
static bool next_order(struct board *board, int socket, struct order *order)
{
	reply(socket, REPLY_DONE);
	if (TEMP_FAILURE_RETRY(recv(socket, order, sizeof(*order), 0)) != sizeof(*order))
		return false;
	board->before = usage_of(RUSAGE_SELF, clock_seconds());
	return true;
}

static void serve_kernel(const struct workload *workload, struct board *board, int socket)
{
	struct order order;
	struct cpu cpu;

	host_cpu(&cpu);

	struct variant *variant = variant_new(workload->family, workload->number,
					      workload->cpu ? workload->cpu : &cpu);

	if (!variant) {
		errno = ENOTSUP;
		refuse(board, "set up", workload->family->name);
	}
	while (next_order(board, socket, &order)) {
		order.work(variant, order.context, board->shared);
		board->after = usage_of(RUSAGE_SELF, clock_seconds());
	}
	variant_free(variant);
}

static void redirect(struct board *board, int stream, const char *path, int flags)
{
	const char *name = path ? path : "/dev/null";
	int fd = open(name, flags, 0666);

	if (fd < 0 || dup2(fd, stream) < 0)
		refuse(board, "open", name);
	if (fd != stream)
		close(fd);
}

static void serve_command(const struct workload *workload, struct board *board, int socket,
			  int terminal)
{
	/* Appending lets both streams go to one file. */
	const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
	struct order order;

	redirect(board, STDIN_FILENO, terminal < 0 ? workload->input : ptsname(terminal),
		 terminal < 0 ? O_RDONLY : O_RDWR);
	redirect(board, STDOUT_FILENO, workload->output, writing);
	redirect(board, STDERR_FILENO, workload->errors, writing);
	if (workload->folder && chdir(workload->folder))
		refuse(board, "enter", workload->folder);
	if (workload->environment)
		environ = (char **)workload->environment;
	if (!next_order(board, socket, &order))
		return;
	launch_follow(board->sampler);
	execvp(workload->command[0], workload->command);
	refuse(board, "run", workload->command[0]);
}

/* Starts a session with a new terminal, and returns that terminal's far end. The command will be
 * in the background there, so reading stops it. A pending Ctrl-D makes one that polls read too. */
static int open_terminal(struct board *board)
{
	int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);

	if (terminal < 0 || setsid() < 0 || unlockpt(terminal))
		refuse(board, "open", "a terminal");
	/* This end makes it the session's terminal, and stays open until the process ends. */
	// cppcheck-suppress leakReturnValNotUsed
	if (open(ptsname(terminal), O_RDWR | O_CLOEXEC) < 0 || write(terminal, "\4", 1) != 1)
		refuse(board, "open", "a terminal");
	return terminal;
}

/* Linux stops a whole process group in the background if one of it reads or sets the terminal. */
static bool waits_on_terminal(pid_t pid)
{
	siginfo_t info = { 0 };

	return !waitid(P_PID, (id_t)pid, &info, WSTOPPED | WNOHANG) && info.si_pid &&
	       (info.si_status == SIGTTIN || info.si_status == SIGTTOU);
}

static bool give_up(struct board *board, int refusal, const char *why)
{
	board->refusal = refusal;
	g_strlcpy(board->why, why, sizeof(board->why));
	return false;
}

/* Returns whether the workload has ended, or false as soon as it has to be stopped. */
static bool await_end(const struct workload *workload, struct board *board, pid_t pid, int socket,
		      int terminal)
{
	enum {
		RUNNER,
		STOP,
		TERMINAL,
		CHILDREN,
		WATCHED,
	};
	sigset_t children;

	sigemptyset(&children);
	sigaddset(&children, SIGCHLD);

	struct pollfd watched[WATCHED] = {
		[RUNNER] = { .fd = socket }, /* a hang-up is reported without being asked for */
		[STOP] = { workload->stop_fd ? workload->stop_fd : -1, .events = POLLIN },
		[TERMINAL] = { terminal, .events = POLLIN },
		[CHILDREN] = { signalfd(-1, &children, 0), .events = POLLIN },
	};
	char unread[4096];

	while (watched[CHILDREN].fd >= 0 && TEMP_FAILURE_RETRY(poll(watched, WATCHED, -1)) > 0 &&
	       !watched[RUNNER].revents) {
		if (watched[STOP].revents)
			return give_up(board, -EINTR, "it was interrupted");
		if (watched[TERMINAL].revents && read(terminal, unread, sizeof(unread)) <= 0)
			watched[TERMINAL].fd = -1;
		if (!watched[CHILDREN].revents ||
		    read(watched[CHILDREN].fd, unread, sizeof(unread)) <= 0)
			continue;
		if (waits_on_terminal(pid))
			return give_up(board, -ENOTTY, "it waits for input from the terminal");
		for (pid_t ended;
		     !board->watched && (ended = waitpid(-1, &board->wait_status, WNOHANG)) > 0;)
			if (ended == pid)
				return true;
	}
	return false;
}

/* Only a child can be waited for, and its id cannot pass to a stranger until it has been. */
static bool kill_if_child(pid_t pid)
{
	siginfo_t info;

	return pid > 0 && !waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) &&
	       !kill(pid, SIGKILL) && waitpid(pid, NULL, 0) == pid;
}

/* Each child that dies leaves its own to this process, even those in a session of their own. */
static void kill_descendants(void)
{
	for (bool killed = true; killed && waitpid(-1, NULL, WNOHANG) >= 0;) {
		g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);

		killed = false;
		for (const char *name; processes && (name = g_dir_read_name(processes));)
			killed |= kill_if_child((pid_t)strtol(name, NULL, 10));
	}
}

void keeper_run(const struct workload *workload, struct board *board, int socket)
{
	sigset_t all, before;

	/* Whatever ends the caller's process group, this process stays to clean up. */
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &before);

	int terminal = workload->terminal ? open_terminal(board) : -1;

	setpgid(0, 0);
	signal(SIGCHLD, SIG_DFL);
	prctl(PR_SET_CHILD_SUBREAPER, 1);

	pid_t pid = fork();

	if (pid < 0)
		refuse(board, "start", "a process");
	if (!pid) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		setpgid(0, 0);
		/* Or a terminal in `tostop` mode would stop it for printing. */
		if (workload->family)
			sigaddset(&before, SIGTTOU);
		sigprocmask(SIG_SETMASK, &before, NULL);
		board->pid = getpid();
		if (workload->family)
			serve_kernel(workload, board, socket);
		else
			serve_command(workload, board, socket, terminal);
		_exit(EXIT_SUCCESS);
	}

	bool ended = await_end(workload, board, pid, socket, terminal);
	double time = clock_seconds();

	if (!ended)
		kill(-pid, SIGKILL);
	kill_descendants();
	board->after = usage_of(RUSAGE_CHILDREN, time);
	reply(socket, REPLY_ENDED);
	_exit(EXIT_SUCCESS);
}
