/* Calls after which a timer's signal could harm the program. The sampler retires first. */
#include <fcntl.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <unistd.h>

#include "collector/capture/preload/inside/bytes.h"
#include "collector/capture/preload/inside/process.h"

#define RETIRING_MILLISECONDS 500

static bool is_running(int tid)
{
	char path[] = "/proc/0000000000/syscall", *at = path + sizeof("/proc/0000000000") - 1;
	char first = '\0';

	for (; tid > 0; tid /= 10)
		*--at = (char)('0' + tid % 10);
	at -= sizeof("/proc/") - 1;
	bytes_copy(at, "/proc/", sizeof("/proc/") - 1);
	int fd = (int)CALL(SYS_openat, AT_FDCWD, at, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return false;
	CALL(SYS_read, fd, &first, 1);
	CALL(SYS_close, fd);
	return first == 'r';
}

/* A debugger would see each of our signals as a stop. Its target retires at its next tick, which
 * comes soon if it is running. */
static void warn_debugged(struct channel *channel, int tid)
{
	const struct timespec nap = { .tv_nsec = 1000000 };
	const _Atomic int32_t *entry = process_list_debugged(channel, tid);

	for (int i = 0; i < RETIRING_MILLISECONDS && *entry == tid && is_running(tid); i++)
		CALL(SYS_nanosleep, &nap);
}

/* A new child that stops itself waits for a debugger, and cannot be warned once it has stopped. */
static void guard_own_stop(void)
{
	if (process.forked)
		process_retire(UNSAMPLED_DEBUGGED);
}

static void guard(struct channel *channel, long number, const long *a)
{
	switch (number) {
	case SYS_prctl:
		if ((int)a[0] == PR_SET_SECCOMP && (a[1] == SECCOMP_MODE_STRICT || a[2]))
			process_retire(UNSAMPLED_SANDBOXED);
		break;
	case SYS_seccomp: /* libseccomp first asks what works, with calls that must fail */
		if ((int)a[0] == SECCOMP_SET_MODE_STRICT
			    ? !(int)a[1]
			    : (int)a[0] == SECCOMP_SET_MODE_FILTER && a[2])
			process_retire(UNSAMPLED_SANDBOXED);
		break;
	case SYS_ptrace:
		if ((int)a[0] == PTRACE_TRACEME)
			process_retire(UNSAMPLED_DEBUGGED);
		else if ((int)a[0] == PTRACE_ATTACH || (int)a[0] == PTRACE_SEIZE)
			warn_debugged(channel, (int)a[1]);
		break;
	case SYS_kill:
		if ((int)a[1] == SIGSTOP && (int)a[0] == process.pid)
			guard_own_stop();
		break;
	case SYS_rt_sigaction:
		if ((int)a[0] == TICK_SIGNAL && a[1])
			process_retire(UNSAMPLED_OWN_SIGNAL);
		break;
	default:
		break;
	}
}

static long guarded_call(long number, const long *a)
{
	struct channel *channel = process.channel;
	/* That call handles a pending tick before it sleeps, and would fail with EINTR. */
	bool holds_ticks = channel && number == SYS_io_uring_enter;
	const uint64_t tick = 1ULL << (TICK_SIGNAL - 1);

	if (channel)
		guard(channel, number, a);
	if (holds_ticks)
		CALL(SYS_rt_sigprocmask, SIG_BLOCK, &tick, 0, sizeof(tick));
	long result = raw_call(number, a[0], a[1], a[2], a[3], a[4], a[5]);

	if (holds_ticks)
		CALL(SYS_rt_sigprocmask, SIG_UNBLOCK, &tick, 0, sizeof(tick));
	return library_result(result);
}

/* As the C library does, this reads arguments that were never passed. */
#define READ_ARGUMENTS(last, to, n)                                                                \
	do {                                                                                       \
		va_list list;                                                                      \
		va_start(list, last);                                                              \
		for (size_t i = 0; i < (n); i++)                                                   \
			(to)[i] = va_arg(list, long);                                              \
		va_end(list);                                                                      \
	} while (0)

EXPORTED long syscall(long number, ...)
{
	long a[6];

	READ_ARGUMENTS(number, a, 6);
	return guarded_call(number, a);
}

EXPORTED int kill(pid_t pid, int signal)
{
	return (int)guarded_call(SYS_kill, (long[6]){ pid, signal });
}

EXPORTED int raise(int signal)
{
	if (signal == SIGSTOP)
		guard_own_stop();
	return (int)library_result(-pthread_kill(pthread_self(), signal));
}

EXPORTED int prctl(int option, ...)
{
	long a[6] = { option };

	READ_ARGUMENTS(option, a + 1, 4);
	return (int)guarded_call(SYS_prctl, a);
}

EXPORTED long ptrace(enum __ptrace_request request, ...)
{
	long a[6] = { request }, word = 0;
	bool peeks = request >= PTRACE_PEEKTEXT && request <= PTRACE_PEEKUSER;

	READ_ARGUMENTS(request, a + 1, 3);
	a[1] = (pid_t)a[1];
	if (peeks)
		a[3] = (long)&word;
	long result = guarded_call(SYS_ptrace, a);

	if (!peeks || result < 0)
		return result;
	errno = 0;
	return word;
}
