#include "collector/capture/census.h"

#include <string.h>

#include "base/clock.h"

#define PROCESSES_AT_ONCE 8
#define COST_SHARE 0.005
#define LEAST_PAUSE 0.002
/* A process that has used this much is no longer just about to announce itself. */
#define SILENT_SECONDS 0.02

static bool is_alive(pid_t pid, pid_t tid)
{
	struct thread_stat stat;

	return procfs_stat(pid, tid, &stat) && !strchr("ZX", stat.state);
}

static void check_silence(struct thread_table *table, const struct thread *leader)
{
	bool is_explained = leader->announced && (!leader->unsampled || table->why_unsampled);
	pid_t pid = leader->public.pid;
	char name[PROCFS_NAME_SIZE];
	struct cpu_use use;

	if (is_explained || !procfs_cpu_use(pid, &use) ||
	    use.user_seconds + use.kernel_seconds < SILENT_SECONDS)
		return;
	if (!leader->announced) {
		procfs_name(pid, name);
		thread_table_unsampled(table, pid, name, UNSAMPLED_RAW_START);
	}
	if (!table->why_unsampled)
		table->why_unsampled = unsampled_text(leader->unsampled);
}

static void add_children(struct thread_table *table, pid_t pid, pid_t tid, double now)
{
	struct id_list children = { 0 };

	procfs_children(pid, tid, &children);
	ARRAY_EACH(child, children)
		if (!thread_table_find(table, *child) && is_alive(*child, *child))
			thread_table_add(table, *child, *child, now);
	ARRAY_FREE(children);
}

void census_add_offspring(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct id_list threads = pid == tid ? procfs_threads(pid) : (struct id_list){ 0 };
	double now = clock_seconds();

	ARRAY_EACH(other, threads)
		thread_table_add(table, pid, *other, now);
	ARRAY_FREE(threads);
	add_children(table, pid, tid, now);
}

/* Its last samples may still be in a ring, and need what is known of its process. */
static void miss(struct thread_table *table, struct thread *thread, double now)
{
	if (!thread->missed_at)
		thread->missed_at = table->readings;
	thread->public.waiting = true;
	if (!table->readings || table->readings > thread->missed_at)
		thread_table_ended(table, thread->public.tid, now);
}

static void visit(const struct census *census, struct thread_table *table, pid_t pid, double now)
{
	struct id_list threads = procfs_threads(pid);

	ARRAY_EACH(tid, threads) {
		struct thread *thread = thread_table_find(table, *tid);

		/* The first thread stays listed when it has ended. */
		if ((*tid == pid && !is_alive(pid, pid)) ||
		    g_hash_table_contains(table->hidden, GINT_TO_POINTER(*tid)))
			continue;
		thread = thread ? thread : thread_table_add(table, pid, *tid, now);
		thread->census = census->number;
		if (*tid == pid && table->expects_announcements)
			check_silence(table, thread);
		add_children(table, pid, *tid, now);
	}
	ARRAY_FREE(threads);
	for (size_t i = table->threads->len; i-- > 0;) {
		struct thread *thread = table->threads->pdata[i];

		if (thread->public.pid == pid && thread->census != census->number)
			miss(table, thread, now);
	}
}

void census_take(struct census *census, struct thread_table *table)
{
	double now = clock_seconds(), spent = clock_thread_seconds();

	if (now < census->due)
		return;
	struct id_list pids = thread_table_processes(table);

	census->number++;
	for (size_t i = 0; i < MIN(pids.n, PROCESSES_AT_ONCE); i++) {
		pid_t pid = pids.at[census->cursor++ % pids.n];
		const struct thread *leader = thread_table_find(table, pid);

		if (!leader || !thread_is_fleeting(table, leader, now))
			visit(census, table, pid, now);
	}
	ARRAY_FREE(pids);
	/* Most threads start early, so the first looks come at once whatever they cost. */
	census->due = now + MAX(LEAST_PAUSE, MIN((clock_thread_seconds() - spent) / COST_SHARE,
						 LEAST_PAUSE * census->number));
}

void census_complete(struct census *census, struct thread_table *table)
{
	g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
	const int most_generations = 16;
	bool found = true;

	census->number++;
	for (int generation = 0; found && generation < most_generations; generation++) {
		struct id_list pids = thread_table_processes(table);

		found = false;
		ARRAY_EACH(pid, pids)
			if (g_hash_table_add(visited, GINT_TO_POINTER(*pid))) {
				visit(census, table, *pid, clock_seconds());
				found = true;
			}
		ARRAY_FREE(pids);
	}
}
