#include "collector/capture/launch.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"

void launch_follow(const char *library)
{
	void *sampler = *library ? dlopen(library, RTLD_NOW) : NULL;
	void (*follow)(const char *) = sampler ? dlsym(sampler, "pmu_advise_follow_exec") : NULL;

	if (follow)
		follow(library);
}

static _Noreturn void run_child(int gate, char *const *command)
{
	char library[PATH_MAX];

	if (TEMP_FAILURE_RETRY(read(gate, library, sizeof(library))) > 0) {
		launch_follow(library);
		execvp(command[0], command);

		int reason = errno;

		send(gate, &reason, sizeof(reason), MSG_NOSIGNAL);
	}
	_exit(127);
}

int launch_hold(struct launch *launch, char *const *command)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return error_set(-errno, "cannot start '%s': %m; raise `ulimit -n`", command[0]);

	pid_t pid = fork();

	if (pid < 0) {
		int err = -errno;

		close(ends[0]);
		close(ends[1]);
		return error_set(err,
				 "cannot start '%s': %s; free some memory or raise `ulimit -u`",
				 command[0], strerror(-err));
	}
	close(ends[pid != 0]);
	if (!pid)
		run_child(ends[1], command);
	*launch = (struct launch){ .program = command[0], .pid = pid, .gate = ends[0] };
	/* If we were started with SIGCHLD ignored, the exit status would be thrown away. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &launch->on_child);
	return 0;
}

static int explain_failure(const char *program, int reason)
{
	g_autofree char *found = g_find_program_in_path(program);
	const char *cause = strerror(reason), *fix = "check that it is a program for this machine";

	if (reason == ENOENT && found) {
		cause = "its interpreter or loader is missing";
		fix = "check its #! line, also for a DOS line ending";
	} else if (reason == ENOENT && strchr(program, '/')) {
		cause = "no such file";
		fix = "check the path, or build it first";
	} else if (reason == ENOENT) {
		cause = "not found in PATH";
		fix = access(program, F_OK) ? "check the name, or give its path"
					    : "put ./ before it to run the file in this folder";
	} else if (g_file_test(program, G_FILE_TEST_IS_DIR)) {
		cause = "it is a folder";
		fix = "name the program in it";
	} else if (reason == EACCES) {
		cause = "permission denied, it is not executable";
		fix = "run `chmod +x` on it, or move it off a noexec mount";
	}
	return error_set(-reason, "cannot run '%s': %s; %s", program, cause, fix);
}

void launch_release(const struct launch *launch, const char *library)
{
	library = library ? library : "";
	send(launch->gate, library, strlen(library) + 1, MSG_NOSIGNAL);
}

int launch_confirm(struct launch *launch, struct capture_result *result)
{
	int reason = 0;

	/* A successful exec closes the child's end. */
	ssize_t got = TEMP_FAILURE_RETRY(read(launch->gate, &reason, sizeof(reason)));

	close(launch->gate);
	launch->gate = -1;
	if (got != sizeof(reason))
		return 0;
	result->exit_status = reason == ENOENT ? 127 : 126;
	return explain_failure(launch->program, reason);
}

static double seconds_of(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

void launch_reap(struct launch *launch, struct capture_result *result)
{
	struct rusage used;
	int status = 0;

	if (TEMP_FAILURE_RETRY(wait4(launch->pid, &status, 0, &used)) == launch->pid) {
		result->user_seconds += seconds_of(used.ru_utime);
		result->kernel_seconds += seconds_of(used.ru_stime);
		result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
		result->exit_status = result->signal ? 128 + result->signal : WEXITSTATUS(status);
	}
	launch->pid = 0;
}

void launch_close(struct launch *launch)
{
	struct capture_result unused = { 0 };

	if (!launch->program)
		return;
	if (launch->gate >= 0) {
		shutdown(launch->gate, SHUT_RDWR);
		close(launch->gate);
		launch_reap(launch, &unused);
	}
	sigaction(SIGCHLD, &launch->on_child, NULL);
}
