#include "tests/support/tracee.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

void tracee_request(int what, pid_t pid, uintptr_t address, void *data)
{
	if (ptrace(what, pid, address, data) < 0)
		g_error("ptrace request %d: %s", what, g_strerror(errno));
}

static int wait_for_signal(pid_t pid)
{
	int status = 0;

	waitpid(pid, &status, 0);
	return WIFSTOPPED(status) ? WSTOPSIG(status) : 0;
}

pid_t tracee_start(void (*body)(void *argument), void *argument)
{
	pid_t pid = fork();

	if (!pid) {
		tracee_request(PTRACE_TRACEME, 0, 0, NULL);
		raise(SIGSTOP);
		body(argument);
		_exit(0);
	}
	if (pid < 0 || wait_for_signal(pid) != SIGSTOP)
		g_error("cannot start a traced child");
	tracee_request(PTRACE_SETOPTIONS, pid, 0, (void *)PTRACE_O_EXITKILL);
	return pid;
}

void tracee_end(pid_t pid)
{
	kill(pid, SIGKILL);
	wait_for_signal(pid);
}

bool tracee_step(pid_t pid)
{
	tracee_request(PTRACE_SINGLESTEP, pid, 0, NULL);
	return wait_for_signal(pid) == SIGTRAP;
}

int tracee_continue(pid_t pid)
{
	tracee_request(PTRACE_CONT, pid, 0, NULL);
	return wait_for_signal(pid);
}

int tracee_read(void *pid, uint64_t address, void *bytes, size_t size)
{
	struct iovec local = { bytes, size }, remote = { (void *)address, size };

	return process_vm_readv(*(pid_t *)pid, &local, 1, &remote, 1, 0) < 0 ? -errno : 0;
}
