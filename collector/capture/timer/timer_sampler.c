#include "collector/capture/timer/timer_sampler.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/capture/arch.h"
#include "collector/capture/procfs.h"
#include "collector/capture/timer/tracer.h"

/* Interrupts the tracer's wait. */
#define NUDGE SIGURG

struct timer_sampler {
	struct sampler base;
	struct sampler_target target;
	struct tracer_link link;
	pthread_t tracer;
	bool tracing;
	pid_t starter, child; /* of the latest clone, which may be heard of before its child */
	struct sigaction on_nudge;
};

/* Nothing reports an mmap here, but the kernel keeps the size of a process's code. */
static void notice_new_code(struct roster *roster, const struct sample *sample)
{
	struct thread *thread = roster_add(roster, sample->pid, sample->tid, 0);
	char status[PROCFS_STATUS_SIZE];

	procfs_read(sample->pid, sample->tid, "status", status, sizeof(status));

	uint64_t size = procfs_field(status, "VmLib", 10);

	if (size && size != thread->code_size)
		roster_remapped(roster, sample->pid);
	thread->code_size = size;
}

static void pass_on(struct timer_sampler *timer, struct news *news)
{
	struct roster *roster = timer->target.roster;
	struct sample *sample = &news->sample;

	switch (news->kind) {
	case NEWS_SAMPLE:
		notice_new_code(roster, sample);
		arch_find_syscall(sample);
		sample->in_kernel = sample->at_syscall;
		roster_deliver(roster, sample);
		break;
	case NEWS_STARTED:
		roster_started(roster, sample->pid, sample->tid, sample->time);
		if (sample->tid == timer->child)
			roster_find(roster, sample->tid)->starter = timer->starter;
		break;
	case NEWS_CLONED_THREAD:
	case NEWS_CLONED_PROCESS:
		timer->child = news->child;
		timer->starter = sample->tid;
		roster_cloned(roster, sample->tid, news->child, news->kind == NEWS_CLONED_PROCESS);
		break;
	case NEWS_EXECUTED:
		roster_executed(roster, sample->pid, sample->time);
		break;
	case NEWS_ENDED:
		roster_ended(roster, sample->tid, sample->time);
		break;
	case NEWS_NOTE:
		roster_note(roster, "%s", news->data);
		break;
	}
}

static void drain(struct sampler *sampler)
{
	struct timer_sampler *timer = (struct timer_sampler *)sampler;
	eventfd_t count;

	eventfd_read(timer->link.news_fd, &count);
	for (int n = g_async_queue_length(timer->link.news); n > 0; n--) {
		g_autofree struct news *news = g_async_queue_pop(timer->link.news);

		pass_on(timer, news);
	}
	if (timer->tracing && timer->link.waits_for_chance)
		pthread_kill(timer->tracer, NUDGE);
}

static void slow_down(struct sampler *sampler, size_t step)
{
	struct timer_sampler *timer = (struct timer_sampler *)sampler;
	const struct pace *pace = &timer->target.pace;

	if (step < pace->n_steps && pace->periods[step] > timer->link.period)
		timer->link.period = pace->periods[step];
}

static void stop(struct sampler *sampler)
{
	struct timer_sampler *timer = (struct timer_sampler *)sampler;

	if (!timer->tracing)
		return;
	if (timer->link.waits_for_chance)
		roster_note(
			timer->target.roster,
			"the process was not sampled, because stopping it even once could have cut a read or write short; start it under advise, or allow perf_event_open");
	timer->link.leave = true;
	/* A nudge is lost if it comes just before the wait. */
	while (pthread_tryjoin_np(timer->tracer, NULL)) {
		pthread_kill(timer->tracer, NUDGE);
		g_usleep(50);
	}
	/* The join ends before the kernel has let go of the thread's tracees. */
	while (!tgkill(getpid(), timer->link.tracer_tid, 0))
		g_usleep(50);
	sigaction(NUDGE, &timer->on_nudge, NULL);
	timer->tracing = false;
}

static void free_sampler(struct sampler *sampler)
{
	struct timer_sampler *timer = (struct timer_sampler *)sampler;

	timer->link.waits_for_chance = false; /* nobody is listening for a note any more */
	stop(sampler);
	if (timer->link.news_fd >= 0)
		close(timer->link.news_fd);
	g_async_queue_unref(timer->link.news);
	g_async_queue_unref(timer->link.answer);
	ARRAY_FREE(sampler->ready);
	g_free(timer);
}

static void do_nothing(int signal)
{
	(void)signal;
}

static int start_tracer(struct timer_sampler *timer)
{
	sigset_t all_but_nudge, mask;

	timer->link.news_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (timer->link.news_fd < 0)
		return error_set(-errno, "cannot start a tracer: %m; raise `ulimit -n`");
	*ARRAY_ADD(timer->base.ready) =
		(struct pollfd){ .fd = timer->link.news_fd, .events = POLLIN };
	sigfillset(&all_but_nudge);
	sigdelset(&all_but_nudge, NUDGE);
	pthread_sigmask(SIG_SETMASK, &all_but_nudge, &mask);

	int reason = pthread_create(&timer->tracer, NULL, tracer_main, &timer->link);

	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	if (reason)
		return error_set(-reason, "cannot start a tracer: %s; raise `ulimit -u`",
				 strerror(reason));
	sigaction(NUDGE, &(struct sigaction){ .sa_handler = do_nothing }, &timer->on_nudge);
	timer->tracing = true;

	g_autofree char *refusal = g_async_queue_pop(timer->link.answer);

	if (*refusal && !timer->target.held)
		return error_set(-EPERM, "%s", refusal);
	if (*refusal) { /* the user's command runs all the same */
		roster_note(timer->target.roster, "%s", refusal);
		roster_ended(timer->target.roster, timer->target.pid, 0);
	}
	return 0;
}

int timer_sampler_new(struct sampler **out, const struct sampler_target *target)
{
	struct timer_sampler *timer = g_new0(struct timer_sampler, 1);

	timer->base = (struct sampler){ .due = INFINITY,
					.drain = drain,
					.slow_down = slow_down,
					.stop = stop,
					.free = free_sampler };
	timer->target = *target;
	timer->link = (struct tracer_link){ .pid = target->pid,
					    .held = target->held,
					    .news = g_async_queue_new_full(g_free),
					    .answer = g_async_queue_new(),
					    .period = target->pace.periods[0] };

	int err = start_tracer(timer);

	if (err)
		free_sampler(&timer->base);
	else
		*out = &timer->base;
	return err;
}
