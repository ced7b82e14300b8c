#include "collector/capture/trace/tracer.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"
#include "collector/capture/trace/tracees.h"

#define TRACE_OPTIONS                                                                              \
	(PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC |     \
	 PTRACE_O_TRACESYSGOOD)
/* Only this thread's tracees: the children of the rest of advise are not ours to reap. */
#define OWN_TRACEES (__WALL | __WNOTHREAD)
/* Past so much unread news, samples are dropped rather than kept in memory. */
#define MOST_NEWS 512
/* How long to wait for a harmless stop: more than the slowest pace and a clock tick. */
#define PATIENCE 0.1
/* The same for a stop that is on its way, and needs only a turn on a busy machine. */
#define PATIENCE_FOR_TURN 2.0

struct tracer {
	struct tracees all;
	bool main_ended; /* its exit is left for its parent, so waiting for any tracee is over */
	pid_t borrower;	 /* the latest vfork child: it gets its timer with its exec */
};

struct sample_data {
	struct vector_registers vectors;
	uint8_t stack[STACK_COPY_SIZE];
};

static void resume(const struct tracee *tracee, long signal)
{
	int request = tracee->restart.stage == RESTART_NONE ? PTRACE_CONT : PTRACE_SYSCALL;

	ptrace(tracee->group_stopped ? PTRACE_LISTEN : request, tracee->tid, 0, signal);
}

/* NULL if the sample cannot be taken. */
static struct news *copy_sample(const struct tracee *tracee, double seconds)
{
	struct user_regs_struct registers;

	if (!registers_get(tracee->tid, &registers))
		return NULL;

	struct news *news = g_malloc(sizeof(*news) + sizeof(struct sample_data));
	struct sample_data *data = (struct sample_data *)news->data;
	struct snapshot *snapshot = &news->sample.snapshot;

	news->kind = NEWS_SAMPLE;
	news->sample = (struct sample){ .pid = tracee->process->pid,
					.tid = tracee->tid,
					.time = clock_seconds(),
					.seconds = seconds };
	registers_to_sample(tracee->tid, &registers, &news->sample);
	if (registers_get_vectors(tracee->tid, &data->vectors))
		snapshot->vectors = &data->vectors;
	snapshot->stack = data->stack;
	snapshot->stack_address = snapshot->registers[SNAPSHOT_SP];
	snapshot->stack_size = procfs_memory(tracee->tid, snapshot->stack_address, data->stack,
					     sizeof(data->stack));
	return news;
}

static void on_signal(struct tracees *all, struct tracee *tracee, int signal)
{
	struct tracer_link *link = all->link;
	siginfo_t info = { 0 };
	struct news *news = NULL;

	if (signal == TIMER_SIGNAL)
		ptrace(PTRACE_GETSIGINFO, tracee->tid, 0, &info);
	if (!timers_sent(&info)) {
		wakeup_hide(&tracee->restart, tracee->tid, signal);
		resume(tracee, signal);
		return;
	}

	double seconds =
		timers_period(&tracee->process->timers, tracee->tid) * (1 + info.si_overrun);

	if (seconds > 0 && g_async_queue_length(link->news) < MOST_NEWS)
		news = copy_sample(tracee, seconds);
	tracees_serve(all, tracee, all->period);
	resume(tracee, 0);
	if (news) {
		g_async_queue_push(link->news, news);
		eventfd_write(link->news_fd, 1);
	}
}

static void on_exec(struct tracees *all, pid_t pid)
{
	struct tracee *tracee = tracees_executed(all, pid);
	enum unsampled_reason exemption = exemption_from_tracing(pid);

	/* If a thread has taken over the process's id, ptrace refuses it until this is consumed. */
	waitid(P_PID, (id_t)pid, &(siginfo_t){ 0 }, WSTOPPED | WNOHANG | OWN_TRACEES);
	tracees_tell(all, NEWS_EXECUTED, tracee, 0);
	remote_finish_call(pid);
	tracees_serve(all, tracee, exemption ? 0 : all->period);
	if (!exemption) {
		resume(tracee, 0);
		return;
	}
	tracees_tell_exempt(all, pid, exemption);
	tracees_tell(all, NEWS_ENDED, tracee, 0);
	tracees_remove(all, tracee);
	/* The exec has withheld its privilege; one that is not traced will grant it. */
	if (exemption != UNSAMPLED_PRIVILEGED ||
	    !remote_repeat_exec(pid, remote_find_instruction(pid)))
		ptrace(PTRACE_DETACH, pid, 0, 0);
}

static void on_clone(struct tracer *tracer, const struct tracee *tracee, int event)
{
	unsigned long child = 0;

	ptrace(PTRACE_GETEVENTMSG, tracee->tid, 0, &child);
	tracees_tell(&tracer->all,
		     event == PTRACE_EVENT_CLONE ? NEWS_CLONED_THREAD : NEWS_CLONED_PROCESS, tracee,
		     (pid_t)child);
	if (event == PTRACE_EVENT_VFORK && !tracees_find(&tracer->all, (pid_t)child))
		tracer->borrower = (pid_t)child;
}

static void on_stop(struct tracer *tracer, pid_t tid, int signal, int event)
{
	struct tracees *all = &tracer->all;
	struct tracee *tracee = tracees_find(all, tid);

	if (event == PTRACE_EVENT_EXEC) {
		on_exec(all, tid);
		return;
	}
	if (!tracee) {
		tracee = tracees_add(all, tid);
		tracees_tell(all, NEWS_STARTED, tracee, 0);
	}
	if (event == PTRACE_EVENT_STOP) {
		/* A real stop and its end may give EINTR without a tracer too. */
		if (signal == SIGTRAP && !tracee->group_stopped)
			wakeup_hide(&tracee->restart, tid, 0);
		tracee->group_stopped = signal != SIGTRAP;
		if (tid != tracer->borrower)
			tracees_serve(all, tracee, all->period);
		else
			tracer->borrower = 0;
	} else if (event) {
		on_clone(tracer, tracee, event);
	} else if (signal == SYSCALL_STOP) {
		wakeup_follow(&tracee->restart, tid);
	} else {
		on_signal(all, tracee, signal);
		return;
	}
	/* Any stop cancels a request for one. */
	tracee->process->interrupted = false;
	resume(tracee, 0);
}

static void on_end(struct tracer *tracer, pid_t tid)
{
	struct tracee *tracee = tracees_find(&tracer->all, tid);

	if (tid == tracer->all.link->pid)
		tracer->main_ended = true;
	else
		waitpid(tid, NULL, OWN_TRACEES);
	if (!tracee)
		return;
	tracees_tell(&tracer->all, NEWS_ENDED, tracee, 0);
	tracees_remove(&tracer->all, tracee);
}

/* Handles one stop or exit. Returns 1, 0 if there was none, or a negative errno. */
static int handle_next(struct tracer *tracer, int flags)
{
	siginfo_t info = { 0 };

	flags |= WSTOPPED | WNOWAIT | OWN_TRACEES | (tracer->main_ended ? 0 : WEXITED);
	if (waitid(P_ALL, 0, &info, flags))
		return -errno;
	if (!info.si_pid)
		return 0;
	if (info.si_code == CLD_TRAPPED || info.si_code == CLD_STOPPED)
		on_stop(tracer, info.si_pid, info.si_status & 0xff, info.si_status >> 8);
	else
		on_end(tracer, info.si_pid);
	return 1;
}

/* Brings all timers to the wanted period, as far as it can soon. Returns whether it did. */
static bool serve_all(struct tracer *tracer, bool also_running)
{
	double start = clock_seconds();
	size_t coming;

	while (tracees_request_stops(&tracer->all, also_running, &coming)) {
		bool handled = handle_next(tracer, WNOHANG) > 0;

		if ((!coming && !handled) ||
		    clock_seconds() - start > (coming ? PATIENCE_FOR_TURN : PATIENCE))
			return false;
		if (!handled)
			g_usleep(20);
	}
	return true;
}

/* A kernel runs in a fork of this program, which names ptrace and never uses it there. */
static bool is_our_fork(pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/exe", pid);
	struct stat its, ours;

	return !stat(path, &its) && !stat("/proc/self/exe", &ours) && its.st_dev == ours.st_dev &&
	       its.st_ino == ours.st_ino;
}

/* Returns an error for the user, or NULL. */
static char *seize(struct tracer *tracer)
{
	struct tracees *all = &tracer->all;
	pid_t pid = all->link->pid;
	enum unsampled_reason exemption =
		all->link->held || is_our_fork(pid) ? UNSAMPLED_NOT : exemption_from_tracing(pid);
	int reason = ESRCH;

	if (exemption)
		return g_strdup_printf("process %d cannot be traced: %s", pid,
				       unsampled_text(exemption));
	/* A thread that is not yet seized may start another. */
	for (bool found = true; found;) {
		struct id_list threads = procfs_threads(pid);

		found = false;
		ARRAY_EACH(tid, threads) {
			if (tracees_find(all, *tid))
				continue;
			if (ptrace(PTRACE_SEIZE, *tid, 0, TRACE_OPTIONS)) {
				reason = errno;
				continue;
			}
			tracees_add(all, *tid);
			found = true;
		}
		ARRAY_FREE(threads);
	}
	if (g_hash_table_size(all->threads))
		return NULL;
	return g_strdup_printf(
		"the program cannot be traced (%s), so it is not sampled; detach any debugger, and check kernel.yama.ptrace_scope",
		g_strerror(reason));
}

void *tracer_main(void *data)
{
	struct tracer_link *link = data;
	struct tracer tracer = { 0 };

	link->tracer_tid = gettid();
	tracees_init(&tracer.all, link);

	char *error = seize(&tracer);

	link->waits_for_chance = !error && !link->held && !serve_all(&tracer, true);
	g_async_queue_push(link->answer, error ? error : g_strdup(""));
	while (!link->leave && !tracer.main_ended) {
		int handled = handle_next(&tracer, 0);

		if (handled < 0 && handled != -EINTR)
			break;
		tracer.all.period = link->period;
		if (link->waits_for_chance)
			link->waits_for_chance = !serve_all(&tracer, true);
	}
	tracer.all.period = 0;
	serve_all(&tracer, false);
	/* A timer's signal that has already stopped a thread must not be delivered. */
	for (double deadline = clock_seconds() + PATIENCE;
	     handle_next(&tracer, WNOHANG) > 0 && clock_seconds() < deadline;)
		continue;
	tracees_clear(&tracer.all);
	return NULL;
}
