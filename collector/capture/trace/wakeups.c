#include "collector/capture/trace/wakeups.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"
#include "collector/capture/trace/registers.h"

/* The kernel's own code for "restart, unless a handler runs". */
#define ERESTARTNOHAND 514
#define BIT(signal) (1ULL << ((signal)-1))

static bool is_ignored(pid_t tid, int signal)
{
	const uint64_t by_default = BIT(SIGCHLD) | BIT(SIGCONT) | BIT(SIGURG) | BIT(SIGWINCH);
	char status[PROCFS_STATUS_SIZE];

	procfs_read(tid, tid, "status", status, sizeof(status));
	return BIT(signal) & (procfs_field(status, "SigIgn", 16) |
			      (by_default & ~procfs_field(status, "SigCgt", 16)));
}

/* A restart begins the time-out again, so under a stream of signals a call would never time out.
 * Returns the result to give it: that of a time-out, or the order to restart. */
static long result_after(double waited, pid_t tid, long call, const uint64_t *arguments)
{
	struct timespec limit;

	switch (call) {
#ifdef SYS_epoll_wait
	case SYS_epoll_wait:
#endif
	case SYS_epoll_pwait:
		return (int)arguments[3] >= 0 && waited * 1e3 >= (int)arguments[3]
			       ? 0
			       : -ERESTARTNOHAND;
	case SYS_epoll_pwait2:
	case SYS_rt_sigtimedwait:
		if (procfs_memory(tid, arguments[call == SYS_epoll_pwait2 ? 3 : 2], &limit,
				  sizeof(limit)) == sizeof(limit) &&
		    waited >= (double)limit.tv_sec + (double)limit.tv_nsec * 1e-9)
			return call == SYS_epoll_pwait2 ? 0 : -EAGAIN;
		return -ERESTARTNOHAND;
	default:
		return -ERESTARTNOHAND;
	}
}

void wakeup_hide(struct restart *restart, pid_t tid, int signal)
{
	struct user_regs_struct registers;
	uint64_t arguments[4];

	if (!registers_get(tid, &registers))
		return;

	long call = registers_restartable_call(&registers, arguments);
	long result = registers_result(&registers);
	bool undecided = restart->stage == RESTART_DUE && result == -ERESTARTNOHAND;

	if (call < 0 || call == SYS_close || (result != -EINTR && !undecided))
		return;
	if (signal && !is_ignored(tid, signal)) {
		*restart = (struct restart){ 0 };
		registers_set_result(&registers, -EINTR);
	} else {
		if (restart->since <= 0)
			restart->since = clock_seconds();
		result = result_after(clock_seconds() - restart->since, tid, call, arguments);
		restart->stage = RESTART_DUE;
		if (result != -ERESTARTNOHAND)
			*restart = (struct restart){ 0 };
		registers_set_result(&registers, result);
	}
	registers_set(tid, &registers);
}

void wakeup_follow(struct restart *restart, pid_t tid)
{
	struct user_regs_struct registers;

	if (restart->stage == RESTART_DUE) {
		restart->stage = RESTART_ENTERED;
		return;
	}
	restart->stage = RESTART_NONE;
	if (!registers_get(tid, &registers) || registers_result(&registers) != -EINTR)
		restart->since = 0;
}

static enum stop_risk waiting_risk(const struct thread_wait *wait)
{
	enum stop_risk if_interrupted = registers_can_restart ? STOP_HIDDEN : STOP_DISTURBS;

	switch (wait->syscall) {
#ifdef SYS_poll
	case SYS_poll:
	case SYS_select:
	case SYS_pause:
#endif
	case SYS_read:
	case SYS_futex:
	case SYS_ppoll:
	case SYS_pselect6:
	case SYS_nanosleep:
	case SYS_clock_nanosleep:
	case SYS_restart_syscall:
	case SYS_rt_sigsuspend:
	case SYS_wait4:
	case SYS_waitid:
	case SYS_accept:
	case SYS_accept4:
		return STOP_UNSEEN;
#ifdef SYS_epoll_wait
	case SYS_epoll_wait:
#endif
	case SYS_epoll_pwait:
	case SYS_epoll_pwait2:
	case SYS_rt_sigtimedwait:
		return if_interrupted;
	case SYS_recvfrom:
		return wait->arguments[3] & MSG_WAITALL ? STOP_DISTURBS : if_interrupted;
	case SYS_recvmsg:
		return wait->arguments[2] & MSG_WAITALL ? STOP_DISTURBS : if_interrupted;
	default:
		return STOP_DISTURBS;
	}
}

/* A running thread may be in the midst of a read or write, which a stop ends after the current
 * page. That is to be expected of one that lives in the kernel and moves much at a time. */
static enum stop_risk running_risk(pid_t tid)
{
	struct thread_stat stat;
	char io[256];

	if (!procfs_stat(tid, tid, &stat))
		return STOP_DISTURBS;
	procfs_read(tid, tid, "io", io, sizeof(io));

	uint64_t bytes = procfs_field(io, "rchar", 10) + procfs_field(io, "wchar", 10);
	uint64_t calls = procfs_field(io, "syscr", 10) + procfs_field(io, "syscw", 10);

	return bytes > 4096 * calls && stat.kernel_seconds >= stat.user_seconds / 10 ? STOP_DISTURBS
										     : STOP_HIDDEN;
}

enum stop_risk wakeup_risk(pid_t tid, bool *running)
{
	struct thread_wait wait;
	int waits = procfs_wait(tid, tid, &wait);

	*running = !waits;
	if (waits < 0)
		return STOP_DISTURBS;
	return waits ? waiting_risk(&wait) : running_risk(tid);
}
