/* Takes the sampler along into each new program. system(), popen(), posix_spawn() and execvp() all
 * reach execve() inside the C library, where no symbol can be replaced, so that function's code is.
 * What runs here may be a child of vfork(): it changes no memory but its stack and the channel. */
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "collector/capture/preload/inside/environment.h"
#include "collector/capture/preload/inside/process.h"
#include "collector/capture/preload/inside/program.h"

/* posix_spawn() leaves its child 32 KiB of stack, on which the environment is copied. */
#define MOST_ENVIRONMENT_BYTES 20000
#define ANSWER_NAPS 20
#define NAP_NANOSECONDS 50000000

struct exec {
	const char *path;
	char *const *arguments, *const *environment;
};

static long exec_plain(const struct exec *exec)
{
	return CALL(SYS_execve, exec->path, exec->arguments, exec->environment);
}

static const char *name_of(const struct exec *exec)
{
	const char *name = exec->path;

	for (const char *at = name; *at; at++)
		if (*at == '/')
			name = at + 1;
	return name;
}

static long exec_unsampled(struct channel *channel, const struct exec *exec,
			   enum unsampled_reason reason)
{
	channel_post(channel, MESSAGE_UNSAMPLED, reason, name_of(exec));
	return exec_plain(exec);
}

static long exec_dynamic(struct channel *channel, const struct exec *exec,
			 const struct program *program)
{
	const char *first;
	size_t n = environment_survey(exec->environment, &first);

	if (!first || !*first)
		first = program->sanitizer;
	size_t text_size = environment_text_size(first, channel->path);

	if (n * sizeof(char *) + text_size > MOST_ENVIRONMENT_BYTES)
		return exec_unsampled(channel, exec, UNSAMPLED_LARGE_ENVIRONMENT);
	char *extended[n + ENVIRONMENT_EXTRA], text[text_size];
	long err = -E2BIG;

	environment_extend(extended, exec->environment, n, text, first, channel->path);
	/* The file stays within reach for as long as this count is raised before `closed` is. */
	channel->execs_under_way++;
	if (!channel->closed)
		err = CALL(SYS_execve, exec->path, exec->arguments, extended);
	channel->execs_under_way--;
	return err == -E2BIG ? exec_plain(exec) : err;
}

/* Gives up once advise has gone, or after `naps` unless that is negative. */
static void wait_while(const struct channel *channel, struct message *message,
		       enum static_exec state, int naps)
{
	const struct timespec nap = { .tv_nsec = NAP_NANOSECONDS };

	while (message->value == state && !channel->closed && naps--)
		CALL(SYS_futex, &message->value, FUTEX_WAIT, state, &nap);
}

/* No loader runs, so advise traces this thread through the exec and no further. */
static long exec_static(struct channel *channel, const struct exec *exec)
{
	struct message *message =
		channel_post(channel, MESSAGE_STATIC_EXEC, STATIC_ASKED, name_of(exec));

	if (!message)
		return exec_plain(exec);
	channel_ring(channel);
	wait_while(channel, message, STATIC_ASKED, ANSWER_NAPS);
	atomic_compare_exchange_strong(&message->value, &(uint32_t){ STATIC_ASKED }, STATIC_OVER);
	wait_while(channel, message, STATIC_ANSWERING, -1);
	long err = exec_plain(exec);

	atomic_compare_exchange_strong(&message->value, &(uint32_t){ STATIC_SEIZED },
				       STATIC_FAILED);
	wait_while(channel, message, STATIC_FAILED, ANSWER_NAPS);
	return err;
}

/* A child that knows its parent by the id which that has for itself is in the same namespace. To
 * look in /proc costs a short process a few percent. */
static bool has_our_ids(const struct channel *channel)
{
	struct stat namespace = { 0 };

	return (!process.forked && CALL(SYS_getppid) == process.pid) ||
	       (!CALL(SYS_newfstatat, AT_FDCWD, "/proc/self/ns/pid", &namespace) &&
		namespace.st_ino == channel->pid_namespace);
}

/* A loader that cannot open the sampler complains on the program's stderr. faccessat() judges by
 * the rights that will be left after the exec. */
static bool is_in_reach(const struct channel *channel)
{
	return CALL(SYS_getuid) == CALL(SYS_geteuid) && CALL(SYS_getgid) == CALL(SYS_getegid) &&
	       !CALL(SYS_faccessat, AT_FDCWD, channel->path, R_OK | W_OK) && has_our_ids(channel);
}

static long exec_sampled(struct channel *channel, const struct exec *exec)
{
	struct program program;

	program_inspect(&program, exec->path, channel);
	if (program.kind == PROGRAM_NONE || environment_shows_libraries(exec->environment))
		return exec_plain(exec);
	if (!is_in_reach(channel))
		return exec_unsampled(channel, exec, UNSAMPLED_OUT_OF_REACH);
	if (CALL(SYS_getpid) == process.pid)
		process_await_reader(channel);
	else
		channel_post(channel, MESSAGE_STARTED, (uint32_t)threads_own_id(), NULL);
	if (program.kind == PROGRAM_UNSAMPLED)
		return exec_unsampled(channel, exec, program.reason);
	return program.kind == PROGRAM_STATIC ? exec_static(channel, exec)
					      : exec_dynamic(channel, exec, &program);
}

static int own_execve(const char *path, char *const *arguments, char *const *environment)
{
	const struct exec exec = { path, arguments, environment };
	struct channel *channel = process.channel;
	bool follows = channel && !channel->closed && !process_find_debugged(channel);

	return (int)library_result(follows ? exec_sampled(channel, &exec) : exec_plain(&exec));
}

void exec_follow(void)
{
	uint8_t *function = dlsym(RTLD_NEXT, "execve");
	uint8_t *at = function ? machine_find_execve(function) : NULL;
	uintptr_t start = (uintptr_t)at & -getauxval(AT_PAGESZ);
	size_t size = (uintptr_t)at + MACHINE_JUMP_SIZE - start;

	if (!at || CALL(SYS_mprotect, start, size, PROT_READ | PROT_WRITE | PROT_EXEC))
		return;
	machine_write_jump(at, (uintptr_t)own_execve);
	CALL(SYS_mprotect, start, size, PROT_READ | PROT_EXEC);
}
