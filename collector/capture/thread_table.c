#include "collector/capture/thread_table.h"

#include "base/clock.h"
#include "collector/capture/arch.h"

#define MAX_NOTES 12
/* The CPU time that is put down to starting and ending one, where no sample shows otherwise. What
 * it does beyond that is its work. */
#define THREAD_START_SECONDS 0.0001
#define FORK_SECONDS 0.00025
#define EXEC_SECONDS (PROCESS_START_SECONDS - FORK_SECONDS)
/* The share of fleeting processes is of about so many of the latest. */
#define PROCESSES_REMEMBERED 32
#define CHURNING_SHARE 0.85
/* To wait for a thread or process that is as brief as this is to call a function. */
#define BRIEF_SECONDS 0.05
#define MOST_LENT_SECONDS 0.25

void thread_table_init(struct thread_table *table, const struct capture_sink *sink)
{
	*table = (struct thread_table){
		.sink = *sink,
		.threads = g_ptr_array_new_with_free_func(g_free),
		.by_id = g_hash_table_new(NULL, NULL),
		.hidden = g_hash_table_new(NULL, NULL),
		.notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
}

void thread_table_clear(struct thread_table *table)
{
	g_ptr_array_unref(table->threads);
	g_hash_table_destroy(table->by_id);
	g_hash_table_destroy(table->hidden);
	g_hash_table_destroy(table->notes);
}

struct thread *thread_table_find(const struct thread_table *table, pid_t tid)
{
	return g_hash_table_lookup(table->by_id, GINT_TO_POINTER(tid));
}

struct thread *thread_table_add(struct thread_table *table, pid_t pid, pid_t tid, double born)
{
	struct thread *thread = thread_table_find(table, tid);

	if (thread)
		return thread;
	thread = g_new0(struct thread, 1);
	thread->public = (struct capture_thread){ .pid = pid, .tid = tid, .born = born };
	thread->start_seconds = pid == tid ? FORK_SECONDS : THREAD_START_SECONDS;
	thread->visited = born > 0 ? born : clock_seconds();
	g_ptr_array_add(table->threads, thread);
	g_hash_table_insert(table->by_id, GINT_TO_POINTER(tid), thread);
	return thread;
}

static void remove_thread(struct thread_table *table, struct thread *thread)
{
	g_hash_table_remove(table->by_id, GINT_TO_POINTER(thread->public.tid));
	g_ptr_array_remove_fast(table->threads, thread);
}

/* A listed thread of the process other than `except`, or NULL. */
static struct thread *find_in_process(const struct thread_table *table, pid_t pid, pid_t except)
{
	for (size_t i = 0; i < table->threads->len; i++) {
		struct thread *thread = table->threads->pdata[i];

		if (thread->public.pid == pid && thread->public.tid != except)
			return thread;
	}
	return NULL;
}

bool thread_has_started(const struct thread *thread, double time)
{
	return thread->public.pid != thread->public.tid ||
	       time > thread->public.born + thread->start_seconds;
}

void thread_table_started(struct thread_table *table, pid_t pid, pid_t tid, double time)
{
	thread_table_add(table, pid, tid, time);
	if (pid == tid)
		table->sink.remapped(table->sink.context, pid, true);
}

void thread_table_cloned(struct thread_table *table, pid_t tid, pid_t child, bool process)
{
	struct thread *thread = thread_table_find(table, tid),
		      *started = thread_table_find(table, child);

	if (!thread)
		return;
	if (started)
		started->starter = tid;
	thread->public.processes_started += process;
	thread->public.threads_started += !process;
}

/* A life that is no longer than a start is all put down to the starter. The longer it is beyond
 * that, the surer it is that it was work, and that the starter lost nothing by waiting for it. */
static void settle_with_starter(struct thread *starter, const struct thread *thread, double life)
{
	double work = CLAMP((life / thread->start_seconds - 1) / 2, 0, 1);

	starter->public.brief_seconds += MIN(life, thread->start_seconds) * (1 - work / 2);
	starter->public.offspring_seconds += thread->sampled_seconds;
	if (life < BRIEF_SECONDS)
		starter->lent_seconds = MIN(starter->lent_seconds + life * work, MOST_LENT_SECONDS);
}

void thread_table_ended(struct thread_table *table, pid_t tid, double time)
{
	struct thread *thread = thread_table_find(table, tid);

	if (!thread)
		return;

	pid_t pid = thread->public.pid;
	struct thread *starter = thread_table_find(table, thread->starter);

	if (starter && time > table->begins)
		settle_with_starter(starter, thread, MAX(time - thread->public.born, 0));
	if (starter && pid == tid)
		table->fleeting_share += ((time <= thread->public.born + thread->start_seconds) -
					  table->fleeting_share) /
					 PROCESSES_REMEMBERED;
	remove_thread(table, thread);
	if (!find_in_process(table, pid, 0))
		table->sink.exited(table->sink.context, pid);
}

bool thread_table_is_churning(const struct thread_table *table)
{
	return !table->fixed_pace && table->fleeting_share > CHURNING_SHARE;
}

bool thread_is_fleeting(const struct thread_table *table, const struct thread *thread, double now)
{
	return thread_table_is_churning(table) && thread->public.pid == thread->public.tid &&
	       now < thread->public.born + PROCESS_START_SECONDS;
}

void thread_table_process_ended(struct thread_table *table, pid_t pid, double time)
{
	for (const struct thread *thread; (thread = find_in_process(table, pid, 0));)
		thread_table_ended(table, thread->public.tid, time);
}

struct id_list thread_table_processes(const struct thread_table *table)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	struct id_list pids = { 0 };

	for (size_t i = 0; i < table->threads->len; i++) {
		pid_t pid = ((const struct thread *)table->threads->pdata[i])->public.pid;

		if (g_hash_table_add(seen, GINT_TO_POINTER(pid)))
			*ARRAY_ADD(pids) = pid;
	}
	return pids;
}

void thread_table_executed(struct thread_table *table, pid_t pid, double time)
{
	/* Whichever thread ran exec is now the only one, and has the id of the process. */
	for (struct thread *other; (other = find_in_process(table, pid, pid));)
		remove_thread(table, other);
	struct thread *thread = thread_table_add(table, pid, pid, time);

	thread->thread_pointer = 0;
	thread->start_seconds += EXEC_SECONDS;
	table->sink.remapped(table->sink.context, pid, true);
}

void thread_table_remapped(struct thread_table *table, pid_t pid)
{
	table->sink.remapped(table->sink.context, pid, false);
}

void thread_table_deliver(struct thread_table *table, struct sample *sample)
{
	struct thread *thread = thread_table_add(table, sample->pid, sample->tid, 0);
	struct snapshot *snapshot = &sample->snapshot;

	if (sample->time < table->begins)
		return;
	thread->public.waiting = false;
	thread->sampled_seconds += sample->seconds;
	thread->last_sampled = sample->time;
	if (sample->kind == SAMPLE_RUNNING) {
		sample->light_seconds = thread->light_seconds;
		thread->light_seconds = sample->light ? thread->light_seconds + sample->seconds : 0;
	}
	if (thread->idle_since > 0) {
		/* The time since the last visit was idle: its next wait must not inherit that. */
		thread->idle_since = 0;
		thread->visited = MAX(thread->visited, sample->time - sample->seconds);
	}
	if (!snapshot->thread_pointer && !snapshot->foreign) {
		if (!thread->thread_pointer)
			thread->thread_pointer = arch_find_thread_pointer(sample->tid);
		snapshot->thread_pointer = thread->thread_pointer;
	}
	table->samples += sample->kind == SAMPLE_RUNNING;
	table->sampled_seconds += sample->seconds;
	table->sink.sample(table->sink.context, sample);
}

void thread_table_check_code(struct thread_table *table, const struct sample *sample)
{
	struct thread *thread = thread_table_add(table, sample->pid, sample->tid, 0);
	char status[PROCFS_STATUS_SIZE];

	procfs_read(sample->pid, sample->pid, "status", status, sizeof(status));
	uint64_t size = procfs_field(status, "VmLib", 10);

	if (size && thread->code_size && size != thread->code_size)
		thread_table_remapped(table, sample->pid);
	thread->code_size = size;
}

void thread_table_deliver_tick(struct thread_table *table, struct sample *sample)
{
	thread_table_check_code(table, sample);
	arch_find_syscall(sample);
	sample->in_kernel = sample->at_syscall;
	thread_table_deliver(table, sample);
}

void thread_table_unsampled(struct thread_table *table, pid_t pid, const char *name,
			    enum unsampled_reason reason)
{
	struct thread *leader = thread_table_find(table, pid);

	if (leader) {
		leader->announced = true;
		leader->unsampled = reason;
	}
	if (!table->why_unsampled && (!leader || pid == table->first_pid))
		table->why_unsampled = unsampled_text(reason);
	thread_table_note(table, "'%s' was not sampled: %s", name, unsampled_text(reason));
}

void thread_table_note(struct thread_table *table, const char *format, ...)
{
	va_list arguments;

	if (g_hash_table_size(table->notes) >= MAX_NOTES)
		return;
	va_start(arguments, format);
	char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	if (g_hash_table_add(table->notes, text))
		table->sink.note(table->sink.context, text);
}
