#include "collector/capture/blocked.h"

#include <string.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"

#define VISITS_PER_ROUND 16

/* An idle thread is left alone for an eighth of the time that it has been idle, up to a second. */
static bool is_due(const struct thread *thread, double now)
{
	return thread->idle_since <= 0 ||
	       now - thread->visited >= MIN((now - thread->idle_since) / 8, 1);
}

/* Whether the thread waits of its own accord, and is not stopped by Ctrl-Z or a tracer. */
static bool check_idle(struct thread *thread, double now)
{
	pid_t pid = thread->public.pid, tid = thread->public.tid;
	struct thread_schedule schedule = { 0 };
	struct thread_stat stat;

	if (!procfs_stat(pid, tid, &stat) || strchr("TtZX", stat.state))
		return false;
	if (!procfs_schedule(pid, tid, &schedule) || schedule.turns != thread->turns)
		thread->idle_since = 0;
	else if (thread->idle_since <= 0)
		thread->idle_since = now;
	thread->turns = schedule.turns;
	return true;
}

static void visit(struct thread_table *table, struct thread *thread, double now)
{
	uint8_t stack[STACK_COPY_SIZE];
	struct thread_wait wait;
	struct sample sample = { .kind = SAMPLE_BLOCKED,
				 .pid = thread->public.pid,
				 .tid = thread->public.tid,
				 .time = now,
				 .seconds = now - thread->visited,
				 .in_kernel = true };
	struct snapshot *snapshot = &sample.snapshot;

	thread->visited = now;
	thread->public.waiting = false;
	if (procfs_wait(sample.pid, sample.tid, &wait) <= 0) {
		thread->idle_since = 0;
		return;
	}
	/* The stack comes first: the thread may wake at any moment. */
	snapshot->stack_size = procfs_memory(sample.tid, wait.sp, stack, sizeof(stack));
	if (!check_idle(thread, now))
		return;
	/* A little stays, so that the place where its offspring start is still known. */
	double lent = MIN(thread->lent_seconds, 0.995 * sample.seconds);

	thread->lent_seconds -= lent;
	sample.seconds -= lent;
	thread->public.waiting = true;
	snapshot->stack = stack;
	snapshot->stack_address = snapshot->registers[SNAPSHOT_SP] = wait.sp;
	snapshot->known = 1U << SNAPSHOT_SP;
	snapshot->pc = wait.pc;
	/* Only a 32-bit program has its stack and the kernel's entry code this low. */
	snapshot->foreign = wait.sp <= UINT32_MAX && wait.pc <= UINT32_MAX && wait.pc >> 31;
	sample.at_syscall = wait.syscall >= 0;
	sample.syscall = snapshot->foreign ? -1 : wait.syscall;
	memcpy(sample.syscall_arguments, wait.arguments, sizeof(wait.arguments));
	table->sink.sample(table->sink.context, &sample);
}

void blocked_sample(struct thread_table *table, size_t *cursor)
{
	size_t n = table->threads->len, visits = 0;
	double now = clock_seconds();

	for (size_t i = 0; i < n && visits < VISITS_PER_ROUND; i++) {
		struct thread *thread = table->threads->pdata[++*cursor % n];

		if (is_due(thread, now) && !thread_is_fleeting(table, thread, now)) {
			visit(table, thread, now);
			visits++;
		}
	}
}
