/* The sampler's start and end in a dynamically linked process. */
#include "collector/capture/preload/inside/process.h"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "collector/capture/preload/inside/bytes.h"
#include "collector/capture/preload/inside/environment.h"

#define READER_NAPS 40
#define NAP_NANOSECONDS 50000

struct sampled_process process;
static struct raw_action displaced; /* what the program would do with our signal */
static bool started;
static _Atomic uint64_t latest_sample; /* its stamp */

void *__dso_handle = &__dso_handle; /* for pthread_atfork(), in place of the start files */

EXPORTED void pmu_advise_follow_exec(const char *path);

_Atomic int32_t *process_list_debugged(struct channel *channel, int id)
{
	_Atomic int32_t *entry = &channel->debugged[channel->n_debugged++ % CHANNEL_DEBUGGED];

	*entry = id;
	return entry;
}

_Atomic int32_t *process_find_debugged(struct channel *channel)
{
	if (!channel->n_debugged)
		return NULL;
	int pid = (int)CALL(SYS_getpid), tid = (int)CALL(SYS_gettid);

	for (size_t i = 0; i < CHANNEL_DEBUGGED; i++)
		if (channel->debugged[i] == pid || channel->debugged[i] == tid)
			return &channel->debugged[i];
	return NULL;
}

void process_retire(enum unsampled_reason reason)
{
	struct channel *channel = process.channel;
	char name[16] = "";

	if (!channel)
		return;
	int pid = (int)CALL(SYS_getpid);

	if (reason) {
		CALL(SYS_prctl, PR_GET_NAME, name);
		channel_post(channel, MESSAGE_UNSAMPLED, reason, name);
	}
	if (pid != process.pid) { /* this memory may be its parent's, and it has no timers */
		process_list_debugged(channel, pid);
		return;
	}
	process.channel = NULL;
	threads_stop_timers();
	_Atomic int32_t *entry = process_find_debugged(channel);

	if (entry)
		*entry = 0;
}

static void pass_on(int signal, siginfo_t *info, void *context)
{
	uintptr_t handler = (uintptr_t)displaced.handler;

	if (handler == (uintptr_t)SIG_DFL) {
		CALL(SYS_rt_sigaction, signal, &displaced, 0, sizeof(displaced.mask));
		CALL(SYS_tkill, CALL(SYS_gettid), signal);
	} else if (handler != (uintptr_t)SIG_IGN) {
		displaced.handler(signal, info, context);
	}
}

static void on_tick(int signal, siginfo_t *info, void *context)
{
	struct channel *channel = process.channel;

	if (info->si_code != SI_TIMER) {
		pass_on(signal, info, context);
	} else if (!channel) {
		return;
	} else if (channel->closed || process_find_debugged(channel)) {
		process_retire(UNSAMPLED_DEBUGGED);
	} else if (machine_left_io_uring(context)) {
		process_retire(UNSAMPLED_IO_URING);
	} else if (info->si_value.sival_ptr == channel) {
		const struct message *message = ticks_count(info, context);

		if (message)
			latest_sample = message->stamp;
	}
}

void process_keep_signal(void)
{
	struct raw_action found = { 0 };

	CALL(SYS_rt_sigaction, TICK_SIGNAL, 0, &found, sizeof(found.mask));
	if (found.handler == on_tick)
		return;
	displaced = found;
	ticks_handle(TICK_SIGNAL, on_tick, false, NULL);
}

void process_await_reader(struct channel *channel)
{
	const struct timespec nap = { .tv_nsec = NAP_NANOSECONDS };

	for (int i = 0; i < READER_NAPS && channel->tail < latest_sample && !channel->closed; i++)
		CALL(SYS_nanosleep, &nap);
}

static void on_fork(void)
{
	struct channel *channel = process.channel;

	latest_sample = 0;
	if (!channel)
		return;
	process.pid = (int)CALL(SYS_getpid);
	process.forked = true;
	/* In a new namespace, its ids would name other processes to advise. */
	if (channel->closed || !CALL(SYS_getppid))
		process.channel = NULL;
	else if (process_find_debugged(channel))
		process_retire(UNSAMPLED_DEBUGGED);
	else
		threads_adopt_forked(channel);
}

static struct channel *open_channel(const char *path)
{
	int fd = (int)CALL(SYS_openat, AT_FDCWD, path, O_RDWR | O_CLOEXEC);
	struct channel *channel = fd < 0 ? NULL : channel_map(fd);

	if (fd >= 0)
		CALL(SYS_close, fd);
	process.pid = (int)CALL(SYS_getpid);
	process.channel = channel;
	return channel;
}

/* For the child of advise that is about to run the program. */
void pmu_advise_follow_exec(const char *path)
{
	if (open_channel(path))
		exec_follow();
}

static bool has_liburing(void)
{
	for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
		for (const char *at = library->l_name; *at; at++)
			if (TEXT_STARTS(at, "/liburing"))
				return true;
	return false;
}

/* The linker makes this the first constructor of all, so nothing sees the environment before it.
 * See process_ensure_started() for the exception. */
__attribute__((constructor)) static void start(int n, char **arguments, char **environment)
{
	char path[sizeof(process.channel->path)];
	struct channel *channel =
		environment_restore(environment, path, sizeof(path)) ? open_channel(path) : NULL;

	(void)n, (void)arguments;
	started = true;
	if (!channel)
		return;
	channel->execs_under_way--;
	channel_post(channel, MESSAGE_EXECUTED, 0, NULL);
	if (has_liburing()) {
		process_retire(UNSAMPLED_IO_URING);
		return;
	}
	ticks_handle(TICK_SIGNAL, on_tick, false, &displaced);
	if (process_find_debugged(channel)) {
		process_retire(UNSAMPLED_DEBUGGED);
		return;
	}
	exec_follow();
	pthread_atfork(NULL, NULL, on_fork);
	threads_adopt_first(channel);
}

void process_ensure_started(void)
{
	if (!started)
		start(0, NULL, environ);
}

__attribute__((destructor)) static void end(void)
{
	struct channel *channel = process.channel;

	if (!channel)
		return;
	process_await_reader(channel);
	channel_post(channel, MESSAGE_PROCESS_ENDED, 0, NULL);
}

EXPORTED void _exit(int status)
{
	end();
	for (;;)
		CALL(SYS_exit_group, status);
}

EXPORTED void _Exit(int status) __attribute__((alias("_exit")));
