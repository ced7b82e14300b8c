#include "collector/capture/trace/tracees.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"

static void free_process(void *data)
{
	struct traced_process *process = data;

	ARRAY_FREE(process->timers.threads);
	g_free(process);
}

static uint64_t seccomp_strictness(const char *status)
{
	const uint64_t strict_mode = 1;

	return procfs_field(status, "Seccomp", 10) == strict_mode
		       ? UINT64_MAX
		       : procfs_field(status, "Seccomp_filters", 10);
}

void tracees_init(struct tracees *all, struct tracer_link *link)
{
	char status[PROCFS_STATUS_SIZE];

	procfs_read(getpid(), getpid(), "status", status, sizeof(status));
	*all = (struct tracees){ .link = link,
				 .threads = g_hash_table_new_full(NULL, NULL, NULL, g_free),
				 .processes = g_hash_table_new_full(NULL, NULL, NULL, free_process),
				 .own_filters = seccomp_strictness(status),
				 .period = link->period };
}

void tracees_clear(struct tracees *all)
{
	g_hash_table_destroy(all->threads);
	g_hash_table_destroy(all->processes);
}

struct tracee *tracees_find(const struct tracees *all, pid_t tid)
{
	return g_hash_table_lookup(all->threads, GINT_TO_POINTER(tid));
}

struct tracee *tracees_add(struct tracees *all, pid_t tid)
{
	char status[PROCFS_STATUS_SIZE];
	struct tracee *tracee = g_new0(struct tracee, 1);

	procfs_read(tid, tid, "status", status, sizeof(status));

	pid_t pid = (pid_t)procfs_field(status, "Tgid", 10);
	struct traced_process *process = g_hash_table_lookup(all->processes, GINT_TO_POINTER(pid));

	if (!process) {
		const struct traced_process *parent = g_hash_table_lookup(
			all->processes, GINT_TO_POINTER(procfs_field(status, "PPid", 10)));

		process = g_new0(struct traced_process, 1);
		process->pid = pid;
		process->timers.signal_ignored = parent && parent->timers.signal_ignored;
		g_hash_table_insert(all->processes, GINT_TO_POINTER(pid), process);
	}
	process->n_threads++;
	timers_add_thread(&process->timers, tid, (pid_t)procfs_field(status, "NSpid", 10));
	*tracee = (struct tracee){ .tid = tid, .process = process };
	g_hash_table_insert(all->threads, GINT_TO_POINTER(tid), tracee);
	return tracee;
}

void tracees_remove(struct tracees *all, struct tracee *tracee)
{
	struct traced_process *process = tracee->process;

	timers_end_thread(&process->timers, tracee->tid);
	process->interrupted = false; /* it may have been this thread */
	g_hash_table_remove(all->threads, GINT_TO_POINTER(tracee->tid));
	if (!--process->n_threads)
		g_hash_table_remove(all->processes, GINT_TO_POINTER(process->pid));
}

static gboolean belongs_to(void *tid, void *tracee, void *process)
{
	(void)tid;
	return ((const struct tracee *)tracee)->process == process;
}

struct tracee *tracees_executed(struct tracees *all, pid_t pid)
{
	struct traced_process *old = g_hash_table_lookup(all->processes, GINT_TO_POINTER(pid));
	bool signal_ignored = old && old->timers.signal_ignored;

	g_hash_table_foreach_remove(all->threads, belongs_to, old);
	g_hash_table_remove(all->processes, GINT_TO_POINTER(pid));

	struct tracee *tracee = tracees_add(all, pid);

	tracee->process->timers.signal_ignored = signal_ignored;
	return tracee;
}

void tracees_tell(const struct tracees *all, enum news_kind kind, const struct tracee *tracee,
		  pid_t child)
{
	struct news *news = g_new0(struct news, 1);

	news->kind = kind;
	news->child = child;
	news->sample.pid = tracee->process->pid;
	news->sample.tid = tracee->tid;
	news->sample.time = clock_seconds();
	g_async_queue_push(all->link->news, news);
}

void tracees_tell_exempt(const struct tracees *all, pid_t pid, enum unsampled_reason reason)
{
	struct news *news = g_malloc0(sizeof(*news) + PROCFS_NAME_SIZE);

	news->kind = NEWS_UNSAMPLED;
	news->reason = reason;
	procfs_name(pid, news->data);
	g_async_queue_push(all->link->news, news);
}

static bool needs_serving(const struct traced_process *process, double period)
{
	return !process->off_limits && !timers_match(&process->timers, period);
}

void tracees_serve(struct tracees *all, struct tracee *tracee, double period)
{
	struct traced_process *process = tracee->process;
	char status[PROCFS_STATUS_SIZE];
	struct remote remote;

	process->interrupted = false;
	if (!needs_serving(process, period))
		return;
	procfs_read(tracee->tid, tracee->tid, "status", status, sizeof(status));
	if (seccomp_strictness(status) > all->own_filters) {
		process->off_limits = true;
		if (period > 0)
			tracees_tell_exempt(all, process->pid, UNSAMPLED_SANDBOXED);
		return;
	}
	if (!process->instruction)
		process->instruction = remote_find_instruction(tracee->tid);
	if (!remote_begin(&remote, tracee->tid, process->instruction)) {
		process->off_limits = !process->instruction;
		return;
	}
	remote.group_stopped = tracee->group_stopped;
	timers_apply(&process->timers, &remote, status, period);
	remote_end(&remote);
	tracee->group_stopped = remote.group_stopped;
}

/* Returns whether a stop is coming. */
static bool request_stop(const struct tracees *all, struct traced_process *process,
			 bool also_running)
{
	enum stop_risk least = STOP_DISTURBS;
	bool any_running = false;
	pid_t chosen = 0;

	ARRAY_EACH(timer, process->timers.threads) {
		if (!timer->tid || least == STOP_UNSEEN)
			continue;

		bool running = false;
		enum stop_risk risk = tracees_find(all, timer->tid)->group_stopped
					      ? STOP_UNSEEN
					      : wakeup_risk(timer->tid, &running);

		any_running |= running;
		if (risk < least && (also_running || !running)) {
			least = risk;
			chosen = timer->tid;
		}
	}
	process->interrupted = chosen && !ptrace(PTRACE_INTERRUPT, chosen, 0, 0);
	/* A running thread that has a timer stops by itself. */
	return process->interrupted || (any_running && !also_running);
}

size_t tracees_request_stops(struct tracees *all, bool also_running, size_t *coming)
{
	GHashTableIter each;
	size_t unserved = 0;
	void *value;

	*coming = 0;
	g_hash_table_iter_init(&each, all->processes);
	while (g_hash_table_iter_next(&each, NULL, &value)) {
		struct traced_process *process = value;

		if (!needs_serving(process, all->period))
			continue;
		unserved++;
		*coming += process->interrupted || request_stop(all, process, also_running);
	}
	return unserved;
}
