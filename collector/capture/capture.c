#include "collector/capture/capture.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/capture/blocked.h"
#include "collector/capture/launch.h"
#include "collector/capture/perf_sampler.h"
#include "collector/capture/procfs.h"
#include "collector/capture/relay.h"
#include "collector/capture/timer/timer_sampler.h"

struct capture {
	struct capture_options options;
	struct roster roster;
	struct launch launch;
	struct sampler *sampler;
	enum access access;
	pid_t pid;
	int pid_fd; /* readable once the process has ended */
	struct rlimit descriptor_limit;
	double started;
};

/* What is due when, on the wall clock. */
struct schedule {
	double next_round, next_tick, end;
	size_t cursor; /* of the rounds over blocked threads */
};

enum access capture_best_access(void)
{
	if (!perf_sampler_check(ACCESS_KERNEL))
		return ACCESS_KERNEL;
	return perf_sampler_check(ACCESS_USER) ? ACCESS_TIMER : ACCESS_USER;
}

void capture_warm_up_during(void (*work)(void *context), void *context)
{
	pid_t child = fork();

	if (!child)
		_exit(perf_sampler_check(ACCESS_USER) ? 1 : 0);
	work(context);
	if (child > 0)
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}

static const char *perf_remedy(int err)
{
	switch (-err) {
	case EACCES:
		return "run `sudo sysctl kernel.perf_event_paranoid=2` to allow it";
	case EPERM:
	case ENOSYS:
		return "a seccomp filter forbids it; in a container, add `--cap-add PERFMON`";
	case EMFILE:
		return "raise `ulimit -n`";
	case ENOMEM:
		return "raise `ulimit -l` or kernel.perf_event_mlock_kb";
	default:
		return "run `advise doctor` to see what is in the way";
	}
}

/* Steps down from the level asked for to the first that works. */
static int open_sampler(struct capture *capture)
{
	const struct sampler_target target = { .pid = capture->pid,
					       .held = capture->options.command != NULL,
					       .pace = pace_for(capture->options.fixed_rate),
					       .roster = &capture->roster };
	int refusal = 0;

	for (capture->access = MIN(capture->options.access, ACCESS_KERNEL);
	     capture->access > ACCESS_TIMER; capture->access--) {
		refusal = perf_sampler_new(&capture->sampler, &target, capture->access);
		if (!refusal)
			return 0;
	}

	int err = timer_sampler_new(&capture->sampler, &target);

	if (refusal && err)
		return error_set(err, "perf_event_open was refused (%s): %s. Without it, %s",
				 strerror(-refusal), perf_remedy(refusal), error_text());
	if (refusal)
		roster_note(
			&capture->roster,
			"perf_event_open was refused (%s), so a CPU timer took the samples and no hardware counter was read; %s",
			strerror(-refusal), perf_remedy(refusal));
	return err;
}

static int find_process(struct capture *capture)
{
	pid_t pid = capture->pid;
	char byte[2];

	capture->pid_fd = (int)syscall(SYS_pidfd_open, pid, 0);
	if (capture->pid_fd < 0 && (errno == ESRCH || errno == EINVAL || errno == ENOENT))
		return error_set(-ESRCH, "there is no process %d; find its id with `pgrep NAME`",
				 pid);
	if (capture->pid_fd < 0)
		return error_set(
			-errno,
			"cannot watch process %d: pidfd_open: %m; it needs Linux 5.3 and a free descriptor",
			pid);
	if (capture->options.command) {
		roster_add(&capture->roster, pid, pid, 0);
		return 0;
	}
	if (pid == getpid())
		return error_set(-EINVAL, "process %d is advise itself; give another id", pid);

	ssize_t readable = procfs_read(pid, pid, "syscall", byte, sizeof(byte));

	if (readable == -EACCES || readable == -EPERM)
		return error_set(
			-EACCES,
			"no permission to look into process %d; run advise as its owner with kernel.yama.ptrace_scope=0, or with sudo",
			pid);

	struct id_list threads = procfs_threads(pid);

	ARRAY_EACH(tid, threads)
		roster_add(&capture->roster, pid, *tid, 0);
	ARRAY_FREE(threads);
	return 0;
}

int capture_new(struct capture **out, const struct capture_options *options,
		const struct capture_sink *sink)
{
	struct capture *capture = g_new0(struct capture, 1);
	struct rlimit *limit = &capture->descriptor_limit;
	int err = 0;

	capture->options = *options;
	capture->pid_fd = -1;
	roster_init(&capture->roster, sink);
	getrlimit(RLIMIT_NOFILE, limit);
	if (options->command)
		err = launch_hold(&capture->launch, options->command);
	if (err)
		goto fail;
	capture->pid = options->command ? capture->launch.pid : options->pid;
	/* Only now: the child has inherited our settings as they were. */
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit->rlim_max, limit->rlim_max });
	if (options->until_fd < 0)
		relay_begin(capture->launch.pid);
	err = find_process(capture);
	if (!err)
		err = open_sampler(capture);
	if (err)
		goto fail;
	capture->started = clock_seconds();
	*out = capture;
	return 0;
fail:
	capture_free(capture);
	return err;
}

enum access capture_access(const struct capture *capture)
{
	return capture->access;
}

const struct capture_thread *capture_thread_at(const struct capture *capture, size_t index)
{
	const GPtrArray *threads = capture->roster.threads;

	return index < threads->len ? &((struct thread *)threads->pdata[index])->public : NULL;
}

const struct capture_thread *capture_thread(const struct capture *capture, pid_t tid)
{
	const struct thread *thread = roster_find(&capture->roster, tid);

	return thread ? &thread->public : NULL;
}

int capture_add_group(struct capture *capture, const struct perf_event_attr *attrs, size_t n,
		      size_t *first)
{
	if (capture->access == ACCESS_TIMER)
		return -EACCES;
	return perf_sampler_add_group(capture->sampler, attrs, n, first);
}

int capture_read_counter(struct capture *capture, size_t counter, uint64_t *total, double *share)
{
	if (capture->access == ACCESS_TIMER)
		return -ENOENT;
	return perf_sampler_read_counter(capture->sampler, counter, total, share);
}

/* Time before now is no thread's blocked time. */
static void restart_rounds(struct capture *capture)
{
	double now = clock_seconds();

	for (size_t i = 0; i < capture->roster.threads->len; i++)
		((struct thread *)capture->roster.threads->pdata[i])->visited = now;
}

static void do_what_is_due(struct capture *capture, struct schedule *schedule)
{
	struct roster *roster = &capture->roster;
	double now = clock_seconds(), rate = capture->options.fixed_rate;
	double age = rate > 0 ? 0 : now - capture->started;

	if (now >= schedule->next_round) {
		double interval = rate > 0 ? MAX(1 / rate, 0.001) : CLAMP(age / 100, 0.001, 0.02);

		if (relay_follow_stop())
			restart_rounds(capture);
		else
			blocked_sample(roster, &schedule->cursor);
		schedule->next_round = clock_seconds() + interval * g_random_double_range(0.5, 1.5);
	}
	if (now >= schedule->next_tick) {
		roster->sink.tick(roster->sink.context, now);
		capture->sampler->slow_down(
			capture->sampler,
			pace_step(roster->samples, roster->sampled_seconds, roster->starts));
		schedule->next_tick = clock_seconds() + CLAMP(age / 50, 0.003, 0.05);
	}
}

/* Returns whether the process has ended. */
static bool follow(struct capture *capture)
{
	enum {
		PROCESS,
		UNTIL,
		SAMPLER
	};
	struct sampler *sampler = capture->sampler;
	size_t n = SAMPLER + sampler->ready.n;
	struct pollfd *fds = g_new0(struct pollfd, n);
	double duration = capture->options.duration;
	struct schedule schedule = { .next_round = clock_seconds() + 0.001,
				     .next_tick = clock_seconds() + 0.002,
				     .end = duration > 0 ? capture->started + duration : INFINITY };

	fds[PROCESS] = (struct pollfd){ .fd = capture->pid_fd, .events = POLLIN };
	fds[UNTIL] = (struct pollfd){ .fd = capture->options.until_fd, .events = POLLIN };
	memcpy(fds + SAMPLER, sampler->ready.at, sampler->ready.n * sizeof(*fds));
	restart_rounds(capture);
	while (clock_seconds() < schedule.end && !relay_asked_to_end()) {
		double due = MIN(MIN(schedule.next_round, schedule.next_tick), schedule.end);
		double wait = MIN(due, sampler->due) - clock_seconds();
		struct timespec timeout = { .tv_nsec = (long)(CLAMP(wait, 0, 0.5) * 1e9) };

		if (ppoll(fds, n, &timeout, NULL) > 0 &&
		    (fds[PROCESS].revents || fds[UNTIL].revents))
			break;
		sampler->drain(sampler);
		do_what_is_due(capture, &schedule);
	}

	bool ended = fds[PROCESS].revents;

	g_free(fds);
	return ended;
}

int capture_run(struct capture *capture, struct capture_result *result)
{
	const struct capture_sink *sink = &capture->roster.sink;
	bool launched = capture->options.command;
	struct capture_result ending = { .exit_status = -1 };
	int err = 0;

	*result = ending;
	if (launched) {
		capture->started = clock_seconds();
		err = launch_release(&capture->launch, result);
	}

	bool ended = err || follow(capture);

	result->started = capture->started;
	result->seconds = clock_seconds() - capture->started;
	capture->sampler->stop(capture->sampler);
	capture->sampler->drain(capture->sampler);
	/* Before the program is reaped, while its last counts can still be read. */
	sink->tick(sink->context, clock_seconds());
	if (launched && ended) {
		relay_forget_child();
		launch_reap(&capture->launch, err ? &ending : result);
	}
	return err;
}

void capture_free(struct capture *capture)
{
	if (!capture)
		return;
	if (capture->sampler)
		capture->sampler->free(capture->sampler);
	if (capture->options.until_fd < 0)
		relay_end();
	launch_close(&capture->launch);
	if (capture->pid_fd >= 0)
		close(capture->pid_fd);
	setrlimit(RLIMIT_NOFILE, &capture->descriptor_limit);
	roster_clear(&capture->roster);
	g_free(capture);
}
