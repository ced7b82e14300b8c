#include "collector/capture/trace/trace_sampler.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/capture/procfs.h"
#include "collector/capture/trace/tracer.h"

/* Interrupts the tracer's wait. */
#define NUDGE SIGURG

struct trace_sampler {
	struct sampler base;
	struct sampler_target target;
	struct tracer_link link;
	pthread_t tracer;
	bool tracing;
	pid_t starter, child; /* of the latest clone, which may be heard of before its child */
	struct sigaction on_nudge;
};

static void pass_on(struct trace_sampler *trace, struct news *news)
{
	struct thread_table *table = trace->target.table;
	struct sample *sample = &news->sample;

	switch (news->kind) {
	case NEWS_SAMPLE:
		thread_table_deliver_tick(table, sample);
		break;
	case NEWS_STARTED:
		thread_table_started(table, sample->pid, sample->tid, sample->time);
		if (sample->tid == trace->child)
			thread_table_find(table, sample->tid)->starter = trace->starter;
		break;
	case NEWS_CLONED_THREAD:
	case NEWS_CLONED_PROCESS:
		trace->child = news->child;
		trace->starter = sample->tid;
		thread_table_cloned(table, sample->tid, news->child,
				    news->kind == NEWS_CLONED_PROCESS);
		break;
	case NEWS_EXECUTED:
		thread_table_executed(table, sample->pid, sample->time);
		break;
	case NEWS_ENDED:
		thread_table_ended(table, sample->tid, sample->time);
		break;
	case NEWS_UNSAMPLED:
		thread_table_unsampled(table, 0, news->data, news->reason);
		break;
	}
}

static void drain(struct sampler *sampler)
{
	struct trace_sampler *trace = (struct trace_sampler *)sampler;
	eventfd_t count;

	eventfd_read(trace->link.news_fd, &count);
	for (int n = g_async_queue_length(trace->link.news); n > 0; n--) {
		g_autofree struct news *news = g_async_queue_pop(trace->link.news);

		pass_on(trace, news);
	}
	if (trace->tracing && trace->link.waits_for_chance)
		pthread_kill(trace->tracer, NUDGE);
}

static void slow_down(struct sampler *sampler, size_t step)
{
	struct trace_sampler *trace = (struct trace_sampler *)sampler;
	const struct pace *pace = &trace->target.pace;

	/* A traced sample costs too much to be a light one. */
	if (step && step < pace->n_steps)
		trace->link.period =
			MAX(MAX(pace->periods[step], PACE_FULL_PERIOD), trace->link.period);
}

static void stop(struct sampler *sampler)
{
	struct trace_sampler *trace = (struct trace_sampler *)sampler;

	if (!trace->tracing)
		return;
	if (trace->link.waits_for_chance)
		thread_table_note(
			trace->target.table,
			"the process was not sampled, because stopping it even once could have cut a read or write short; start it under advise, or allow perf_event_open");
	trace->link.leave = true;
	/* A nudge is lost if it comes just before the wait. */
	while (pthread_tryjoin_np(trace->tracer, NULL)) {
		pthread_kill(trace->tracer, NUDGE);
		g_usleep(50);
	}
	/* The join ends before the kernel has let go of the thread's tracees. */
	while (!tgkill(getpid(), trace->link.tracer_tid, 0))
		g_usleep(50);
	sigaction(NUDGE, &trace->on_nudge, NULL);
	trace->tracing = false;
}

static void free_sampler(struct sampler *sampler)
{
	struct trace_sampler *trace = (struct trace_sampler *)sampler;

	trace->link.waits_for_chance = false; /* nobody is listening for a note any more */
	stop(sampler);
	if (trace->link.news_fd >= 0)
		close(trace->link.news_fd);
	g_async_queue_unref(trace->link.news);
	g_async_queue_unref(trace->link.answer);
	ARRAY_FREE(sampler->ready);
	g_free(trace);
}

static void do_nothing(int signal)
{
	(void)signal;
}

static int start_tracer(struct trace_sampler *trace)
{
	sigset_t all_but_nudge, mask;

	trace->link.news_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (trace->link.news_fd < 0)
		return error_set(-errno, "cannot start a tracer: %m; raise `ulimit -n`");
	*ARRAY_ADD(trace->base.ready) =
		(struct pollfd){ .fd = trace->link.news_fd, .events = POLLIN };
	sigfillset(&all_but_nudge);
	sigdelset(&all_but_nudge, NUDGE);
	pthread_sigmask(SIG_SETMASK, &all_but_nudge, &mask);

	int reason = pthread_create(&trace->tracer, NULL, tracer_main, &trace->link);

	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	if (reason)
		return error_set(-reason, "cannot start a tracer: %s; raise `ulimit -u`",
				 strerror(reason));
	sigaction(NUDGE, &(struct sigaction){ .sa_handler = do_nothing }, &trace->on_nudge);
	trace->tracing = true;

	g_autofree char *refusal = g_async_queue_pop(trace->link.answer);

	if (*refusal && !trace->target.held)
		return error_set(-EPERM, "%s", refusal);
	if (*refusal) { /* the user's command runs all the same */
		thread_table_note(trace->target.table, "%s", refusal);
		thread_table_ended(trace->target.table, trace->target.pid, 0);
	}
	return 0;
}

int trace_sampler_new(struct sampler **out, const struct sampler_target *target)
{
	struct trace_sampler *trace = g_new0(struct trace_sampler, 1);

	trace->base = (struct sampler){ .due = INFINITY,
					.sees_threads = true,
					.stops_threads = true,
					.drain = drain,
					.slow_down = slow_down,
					.stop = stop,
					.free = free_sampler };
	trace->target = *target;
	trace->link =
		(struct tracer_link){ .pid = target->pid,
				      .held = target->held,
				      .news = g_async_queue_new_full(g_free),
				      .answer = g_async_queue_new(),
				      .period = MAX(target->pace.periods[0], pace_tick_seconds()) };

	int err = start_tracer(trace);

	if (err)
		free_sampler(&trace->base);
	else
		*out = &trace->base;
	return err;
}
