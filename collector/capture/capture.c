#include "collector/capture/capture.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/capture/blocked.h"
#include "collector/capture/census.h"
#include "collector/capture/launch.h"
#include "collector/capture/levels.h"
#include "collector/capture/procfs.h"
#include "collector/capture/relay.h"
#include "collector/capture/saturation.h"
#include "collector/capture/thread_clocks.h"
#include "collector/capture/usage.h"

#define MENDING_PAUSE 0.1
/* While the program leaves no CPU idle, rounds and ticks are so much rarer. */
#define SPARING 4
/* A run keeps its dense samples for so long, whatever they cost. */
#define SHORT_RUN_SECONDS 2

struct capture {
	struct capture_options options;
	struct thread_table table;
	struct launch launch;
	struct sampler *sampler;
	enum access access;
	pid_t pid;
	int pid_fd; /* readable once the process has ended */
	struct rlimit descriptor_limit;
	struct census census;
	ARRAY(struct pollfd) polled;
	bool watching;		    /* the delay is over */
	double started;		    /* when it was, or will be */
	struct cpu_use before, use; /* the kernel's totals then, and at the latest look */
};

/* What is due when, on the wall clock. */
struct schedule {
	double next_round, next_tick, end;
	size_t cursor; /* of the rounds over blocked threads */
	size_t step;   /* of the pace */
	double last_tick;
	struct saturation saturation;
	double loss_mended, mended_before; /* the last two times that the table was made whole */
};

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
		thread_table_add(&capture->table, pid, pid, 0);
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
		thread_table_add(&capture->table, pid, *tid, 0);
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
	thread_table_init(&capture->table, sink);
	capture->table.fixed_pace = options->fixed_rate > 0;
	getrlimit(RLIMIT_NOFILE, limit);
	if (options->command && options->until_fd < 0)
		relay_prepare(options->command);
	if (options->command)
		err = launch_hold(&capture->launch, options->command);
	if (err)
		goto fail;
	capture->pid = options->command ? capture->launch.pid : options->pid;
	capture->table.first_pid = capture->pid;
	/* Only now: the child has inherited our settings as they were. */
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit->rlim_max, limit->rlim_max });
	if (options->until_fd < 0)
		relay_begin(capture->launch.pid);
	err = find_process(capture);
	if (!err)
		err = levels_open_sampler(&capture->sampler, &capture->access, options,
					  &(struct sampler_target){
						  .pid = capture->pid,
						  .held = options->command || options->release,
						  .pace = pace_for(options->fixed_rate),
						  .table = &capture->table,
					  });
	if (err)
		goto fail;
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

bool capture_stops_threads(const struct capture *capture)
{
	return capture->sampler->stops_threads;
}

double capture_latest_loss(const struct capture *capture)
{
	struct sampler *sampler = capture->sampler;

	return sampler->is_losing && sampler->is_losing(sampler) ? clock_seconds()
								 : capture->table.losses.latest;
}

const struct capture_thread *capture_thread_at(const struct capture *capture, size_t index)
{
	const GPtrArray *threads = capture->table.threads;

	return index < threads->len ? &((struct thread *)threads->pdata[index])->public : NULL;
}

const struct capture_thread *capture_thread(const struct capture *capture, pid_t tid)
{
	const struct thread *thread = thread_table_find(&capture->table, tid);

	return thread ? &thread->public : NULL;
}

/* Time before now is no thread's blocked time. */
static void restart_rounds(struct capture *capture)
{
	double now = clock_seconds();

	for (size_t i = 0; i < capture->table.threads->len; i++)
		((struct thread *)capture->table.threads->pdata[i])->visited = now;
}

/* What the threads did before now is no part of the run. */
static void begin_watch(struct capture *capture)
{
	struct thread_table *table = &capture->table;

	capture->watching = true;
	if (capture->options.delay > 0)
		for (size_t i = 0; i < table->threads->len; i++)
			((struct thread *)table->threads->pdata[i])->public.born = 0;
	if (capture->sampler->begin)
		capture->sampler->begin(capture->sampler);
	capture->before = capture->use = usage_total(table, 0);
	restart_rounds(capture);
	table->sink.tick(table->sink.context, capture->started);
}

/* Totals fall when a process ends that none of the others reaps. */
static void read_usage(struct capture *capture)
{
	struct cpu_use now = usage_total(&capture->table, 0), *use = &capture->use;

	if (now.user_seconds + now.kernel_seconds > use->user_seconds + use->kernel_seconds)
		*use = now;
}

/* Lost records may have told of starts, ends and mappings. */
static void mend_table(struct capture *capture)
{
	struct thread_table *table = &capture->table;

	census_complete(&capture->census, table);

	struct id_list pids = thread_table_processes(table);

	ARRAY_EACH(pid, pids)
		thread_table_remapped(table, *pid);
	ARRAY_FREE(pids);
}

/* If none opens, the old sampler stays. */
static void change_to_thread_clocks(struct capture *capture)
{
	struct sampler *old = capture->sampler;
	const struct sampler_target target = { .pid = capture->pid,
					       .pace = pace_for(capture->options.fixed_rate),
					       .table = &capture->table };

	old->drain(old);
	mend_table(capture);
	if (thread_clocks_new(&capture->sampler, &target, capture->access))
		old->is_inherited = false; /* so as not to try again */
	else
		old->free(old);
}

static void answer_losses(struct capture *capture, struct schedule *schedule, double now)
{
	struct losses *losses = &capture->table.losses;

	if (capture->sampler->lacks_a_cpu && capture->sampler->lacks_a_cpu(capture->sampler)) {
		if (capture->sampler->is_inherited) /* a thread's own clock follows it anywhere */
			change_to_thread_clocks(capture);
		losses_add(losses, LOSS_NEW_CPU, now - schedule->last_tick, clock_seconds());
	}
	schedule->last_tick = now;
	/* Twice, since a thread that is missed stays listed until the rings have been read. */
	if (losses->latest > schedule->mended_before &&
	    now > schedule->loss_mended + MENDING_PAUSE) {
		mend_table(capture);
		schedule->mended_before = schedule->loss_mended;
		schedule->loss_mended = clock_seconds();
	}
	if (capture->options.fixed_rate <= 0)
		schedule->step = losses_back_off(losses, schedule->step);
}

static void adapt_pace(struct thread_table *table, struct schedule *schedule, double now)
{
	struct saturation *saturation = &schedule->saturation;
	bool spared = saturation->saturated && now > saturation->began + SHORT_RUN_SECONDS;

	schedule->step =
		MAX(schedule->step, pace_step(table->samples, table->sampled_seconds, spared));
	saturation_update(saturation, table->sampled_seconds + clock_thread_seconds(), now);
	table->spared =
		saturation->saturated ? pace_spared(table->sampled_seconds, saturation->cpus) : 0;
	if (saturation->saturated)
		saturation_move_on(saturation, now);
}

static void do_what_is_due(struct capture *capture, struct schedule *schedule)
{
	struct thread_table *table = &capture->table;
	double now = clock_seconds(), rate = capture->options.fixed_rate;
	double age = rate > 0 ? 0 : fabs(now - capture->started);
	double sparing = schedule->saturation.saturated ? SPARING : 1;

	if (!capture->watching && now >= capture->started)
		begin_watch(capture);
	if (now >= schedule->next_round) {
		double interval =
			rate > 0 ? MAX(1 / rate, 0.001) : sparing * CLAMP(age / 100, 0.001, 0.02);

		if (!capture->sampler->sees_threads)
			census_take(&capture->census, table);
		if (relay_follow_stop())
			restart_rounds(capture);
		else if (capture->watching)
			blocked_sample(table, &schedule->cursor);
		schedule->next_round = clock_seconds() + interval * g_random_double_range(0.5, 1.5);
	}
	if (now < schedule->next_tick)
		return;
	if (capture->watching) {
		table->sink.tick(table->sink.context, now);
		answer_losses(capture, schedule, now);
		if (capture->sampler->is_inherited && thread_table_is_churning(table))
			change_to_thread_clocks(capture);
		if (rate <= 0)
			adapt_pace(table, schedule, now);
		capture->sampler->slow_down(capture->sampler, schedule->step);
	}
	/* Another's child may be reaped before we can look again. */
	if (!capture->options.command && rate <= 0)
		read_usage(capture);
	schedule->next_tick = clock_seconds() + sparing * CLAMP(age / 50, 0.003, 0.05);
}

enum {
	POLL_PROCESS,
	POLL_UNTIL,
};

/* Fills capture->polled, in the order above and then the sampler's. */
static struct pollfd *list_polled(struct capture *capture, int process, int until)
{
	capture->polled.n = 0;
	*ARRAY_ADD(capture->polled) = (struct pollfd){ .fd = process, .events = POLLIN };
	*ARRAY_ADD(capture->polled) = (struct pollfd){ .fd = until, .events = POLLIN };
	ARRAY_EACH(ready, capture->sampler->ready)
		*ARRAY_ADD(capture->polled) = *ready;
	return capture->polled.at;
}

/* Returns whether the process has ended. */
static bool follow(struct capture *capture)
{
	double duration = capture->options.duration;
	struct schedule schedule = { .next_round = clock_seconds() + 0.001,
				     .next_tick = clock_seconds() + 0.002,
				     .last_tick = capture->started,
				     .end = duration > 0 ? capture->started + duration : INFINITY };

	while (clock_seconds() < schedule.end && !relay_asked_to_end()) {
		struct sampler *sampler = capture->sampler;
		struct pollfd *fds =
			list_polled(capture, capture->pid_fd, capture->options.until_fd);
		double due = fmin(fmin(schedule.next_round, schedule.next_tick), schedule.end);
		double wait = fmin(fmin(due, sampler->due), relay_pass_on()) - clock_seconds();
		struct timespec timeout = { .tv_nsec = (long)(CLAMP(wait, 0, 0.5) * 1e9) };

		if (ppoll(fds, capture->polled.n, &timeout, NULL) > 0 &&
		    (fds[POLL_PROCESS].revents || fds[POLL_UNTIL].revents))
			return fds[POLL_PROCESS].revents;
		sampler->drain(sampler);
		do_what_is_due(capture, &schedule);
	}
	return false;
}

/* A static program needs the sampler's help in the midst of its exec. */
static int start_program(struct capture *capture, struct capture_result *result)
{
	struct sampler *sampler = capture->sampler;
	struct pollfd *fds = list_polled(capture, capture->launch.gate, -1);

	launch_release(&capture->launch, sampler->library);
	while (sampler->library &&
	       (poll(fds, capture->polled.n, -1) < 0 || !fds[POLL_PROCESS].revents))
		sampler->drain(sampler);
	return launch_confirm(&capture->launch, result);
}

static void explain_losses(struct thread_table *table, double cpu_seconds)
{
	for (enum loss_cause cause = 0; cause < LOSS_CAUSES; cause++) {
		const char *text = losses_explain(&table->losses, cause, cpu_seconds);

		if (text)
			thread_table_note(table, "%s", text);
		if (!table->why_unsampled)
			table->why_unsampled = text;
	}
}

/* Reaps the program if it is ours and has ended, and sums up what the kernel says of it. */
static void settle(struct capture *capture, bool ended, struct capture_result *result)
{
	struct thread_table *table = &capture->table;

	if (!capture->sampler->sees_threads)
		census_complete(&capture->census, table);
	if (ended)
		result->outliving = usage_at_work(table, capture->pid);
	if (capture->options.command && ended) {
		capture->use = usage_total(table, capture->pid);
		relay_forget_child();
		launch_reap(&capture->launch, result);
	} else {
		read_usage(capture);
	}
	result->user_seconds += capture->use.user_seconds - capture->before.user_seconds;
	result->kernel_seconds += capture->use.kernel_seconds - capture->before.kernel_seconds;
	result->user_seconds = capture->watching ? MAX(result->user_seconds, 0) : 0;
	result->kernel_seconds = capture->watching ? MAX(result->kernel_seconds, 0) : 0;
	explain_losses(table, result->user_seconds + result->kernel_seconds);
	result->why_unsampled =
		capture->watching
			? table->why_unsampled
			: "the run was over before --delay had passed; give a shorter one";
}

int capture_run(struct capture *capture, struct capture_result *result)
{
	const struct capture_sink *sink = &capture->table.sink;
	struct capture_result of_failed_exec = { 0 };
	int err = 0;

	*result = (struct capture_result){ .exit_status = -1 };
	capture->started = clock_seconds() + capture->options.delay;
	if (capture->options.delay > 0)
		capture->table.begins = capture->started;
	else
		begin_watch(capture);
	if (capture->options.command)
		err = start_program(capture, result);
	else if (capture->options.release)
		capture->options.release(capture->options.holder, capture->sampler->library);
	bool ended = err || follow(capture);

	result->started = capture->started;
	result->seconds = MAX(clock_seconds() - capture->started, 0);
	capture->sampler->stop(capture->sampler);
	capture->sampler->drain(capture->sampler);
	/* Before the program is reaped, while its last counts can still be read. */
	sink->tick(sink->context, clock_seconds());
	settle(capture, ended, err ? &of_failed_exec : result);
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
	thread_table_clear(&capture->table);
	ARRAY_FREE(capture->polled);
	g_free(capture);
}
