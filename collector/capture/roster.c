#include "collector/capture/roster.h"

#include "base/clock.h"
#include "collector/capture/arch.h"

#define MAX_NOTES 12
/* A thread that runs for longer gets a sample, at any pace that suits short threads. */
#define BRIEF_SECONDS 0.01

void roster_init(struct roster *roster, const struct capture_sink *sink)
{
	*roster = (struct roster){
		.sink = *sink,
		.threads = g_ptr_array_new_with_free_func(g_free),
		.by_id = g_hash_table_new(NULL, NULL),
		.notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
}

void roster_clear(struct roster *roster)
{
	g_ptr_array_unref(roster->threads);
	g_hash_table_destroy(roster->by_id);
	g_hash_table_destroy(roster->notes);
}

struct thread *roster_find(const struct roster *roster, pid_t tid)
{
	return g_hash_table_lookup(roster->by_id, GINT_TO_POINTER(tid));
}

struct thread *roster_add(struct roster *roster, pid_t pid, pid_t tid, double born)
{
	struct thread *thread = roster_find(roster, tid);

	if (thread)
		return thread;
	thread = g_new0(struct thread, 1);
	thread->public = (struct capture_thread){ .pid = pid, .tid = tid, .born = born };
	thread->visited = born > 0 ? born : clock_seconds();
	g_ptr_array_add(roster->threads, thread);
	g_hash_table_insert(roster->by_id, GINT_TO_POINTER(tid), thread);
	return thread;
}

static void remove_thread(struct roster *roster, struct thread *thread)
{
	g_hash_table_remove(roster->by_id, GINT_TO_POINTER(thread->public.tid));
	g_ptr_array_remove_fast(roster->threads, thread);
}

/* A listed thread of the process other than `except`, or NULL. */
static struct thread *find_in_process(const struct roster *roster, pid_t pid, pid_t except)
{
	for (size_t i = 0; i < roster->threads->len; i++) {
		struct thread *thread = roster->threads->pdata[i];

		if (thread->public.pid == pid && thread->public.tid != except)
			return thread;
	}
	return NULL;
}

void roster_started(struct roster *roster, pid_t pid, pid_t tid, double time)
{
	roster_add(roster, pid, tid, time);
	roster->starts++;
	if (pid == tid)
		roster->sink.remapped(roster->sink.context, pid, true);
}

unsigned roster_cloned(struct roster *roster, pid_t tid, pid_t child, bool process)
{
	struct thread *thread = roster_find(roster, tid), *started = roster_find(roster, child);

	if (!thread)
		return 0;
	if (started)
		started->starter = tid;
	thread->public.processes_started += process;
	thread->public.threads_started += !process;
	return thread->public.processes_started + thread->public.threads_started;
}

void roster_ended(struct roster *roster, pid_t tid, double time)
{
	struct thread *thread = roster_find(roster, tid);

	if (!thread)
		return;

	pid_t pid = thread->public.pid;
	struct thread *starter = roster_find(roster, thread->starter);

	if (starter)
		starter->public.brief_seconds +=
			CLAMP(time - thread->public.born, 0, BRIEF_SECONDS);
	remove_thread(roster, thread);
	if (!find_in_process(roster, pid, 0))
		roster->sink.exited(roster->sink.context, pid);
}

void roster_executed(struct roster *roster, pid_t pid, double time)
{
	/* Whichever thread ran exec is now the only one, and has the id of the process. */
	for (struct thread *other; (other = find_in_process(roster, pid, pid));)
		remove_thread(roster, other);
	roster_add(roster, pid, pid, time)->thread_pointer = 0;
	roster->sink.remapped(roster->sink.context, pid, true);
}

void roster_remapped(struct roster *roster, pid_t pid)
{
	roster->sink.remapped(roster->sink.context, pid, false);
}

void roster_deliver(struct roster *roster, struct sample *sample)
{
	struct thread *thread = roster_add(roster, sample->pid, sample->tid, 0);
	struct snapshot *snapshot = &sample->snapshot;

	thread->public.waiting = false;
	if (sample->kind == SAMPLE_RUNNING)
		thread->starter = 0;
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
	roster->samples += sample->kind == SAMPLE_RUNNING;
	roster->sampled_seconds += sample->seconds;
	roster->sink.sample(roster->sink.context, sample);
}

void roster_note(struct roster *roster, const char *format, ...)
{
	va_list arguments;

	if (g_hash_table_size(roster->notes) >= MAX_NOTES)
		return;
	va_start(arguments, format);
	char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	if (g_hash_table_add(roster->notes, text))
		roster->sink.note(roster->sink.context, text);
}
