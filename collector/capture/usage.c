#include "collector/capture/usage.h"

#include <string.h>

#include "base/clock.h"

#define LATELY_SECONDS 0.05

struct cpu_use usage_total(const struct thread_table *table, pid_t except)
{
	struct id_list pids = thread_table_processes(table);
	struct cpu_use total = { 0 }, use;

	ARRAY_EACH(pid, pids)
		if (*pid != except && procfs_cpu_use(*pid, &use)) {
			total.user_seconds += use.user_seconds;
			total.kernel_seconds += use.kernel_seconds;
		}
	ARRAY_FREE(pids);
	return total;
}

static bool is_at_work(const struct thread *thread)
{
	struct thread_stat stat;

	return procfs_stat(thread->public.pid, thread->public.tid, &stat) &&
	       (strchr("RD", stat.state) ||
		(stat.state == 'S' && thread->last_sampled > clock_seconds() - LATELY_SECONDS));
}

unsigned usage_at_work(const struct thread_table *table, pid_t except)
{
	g_autoptr(GHashTable) working = g_hash_table_new(NULL, NULL);

	for (size_t i = 0; i < table->threads->len; i++) {
		const struct thread *thread = table->threads->pdata[i];

		if (thread->public.pid != except && is_at_work(thread))
			g_hash_table_add(working, GINT_TO_POINTER(thread->public.pid));
	}
	return g_hash_table_size(working);
}
