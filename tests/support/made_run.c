#include "tests/support/made_run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

#define PERIOD 0.01

enum {
	THREADS_PER_PROCESS = 100,
};

static size_t add_frame(struct recording *recording, const char *word)
{
	const char *line = strchr(word, ':');

	*ARRAY_ADD(recording->frames) = (struct frame){
		.function = g_strndup(word, strcspn(word, ":!+~")),
		.file = line ? g_strdup("app.c") : NULL,
		.line = line ? (unsigned)strtoul(line + 1, NULL, 10) : 0,
		.module = g_strdup("app"),
		.inlined = strchr(word, '+'),
		.system = strpbrk(word, "!~"),
		.runtime = strchr(word, '~') ? g_strdup("a runtime") : NULL,
	};
	return recording->frames.n - 1;
}

static size_t process_of(struct recording *recording, int pid)
{
	ARRAY_EACH(process, recording->processes)
		if (process->pid == pid)
			return (size_t)(process - recording->processes.at);
	*ARRAY_ADD(recording->processes) =
		(struct process){ g_strdup_printf("app%d", pid), pid, 1 };
	return recording->processes.n - 1;
}

static size_t thread_of(struct recording *recording, const struct stretch *stretch, int pid)
{
	ARRAY_EACH(thread, recording->threads)
		if (thread->tid == stretch->tid) {
			thread->first = fmin(thread->first, stretch->start);
			thread->last = fmax(thread->last, stretch->end);
			return (size_t)(thread - recording->threads.at);
		}
	*ARRAY_ADD(recording->threads) =
		(struct thread_span){ pid, stretch->tid, stretch->start, stretch->end };
	return recording->threads.n - 1;
}

/* Each stack is a region of its own. */
static void add_stack(struct recording *recording, const struct stretch *stretch, int pid)
{
	g_auto(GStrv) words = g_strsplit(stretch->frames, " ", -1);
	struct stack stack = { .region = recording->regions.n,
			       .system_call = g_strdup(stretch->call),
			       .wait = stretch->wait };

	for (char **word = words; *word; word++)
		*ARRAY_ADD(stack.frames) = add_frame(recording, *word);
	*ARRAY_ADD(recording->stacks) = stack;
	*ARRAY_ADD(recording->regions) = (struct region){ .process = process_of(recording, pid),
							  .counts = g_new0(float, 2) };
}

static void add_samples(struct recording *recording, const struct stretch *stretch, size_t index,
			size_t thread)
{
	struct stack *stack = &recording->stacks.at[index];
	struct region *region = &recording->regions.at[index];
	long n = MAX(lround((stretch->end - stretch->start) / PERIOD), 1);
	double seconds = (stretch->end - stretch->start) / (double)n;

	for (long i = 0; i < n; i++) {
		struct moment *moment = ARRAY_ADD(recording->moments);

		*moment = (struct moment){ .stack = index,
					   .thread = thread,
					   .start = stretch->start + (double)i * seconds,
					   .end = stretch->start + (double)(i + 1) * seconds,
					   .samples = 1,
					   .variance = seconds * seconds };
		*(stretch->wait ? &moment->blocked : &moment->running) = seconds;
		moment->kernel = stretch->call ? moment->running : 0;
		moment_count(moment, 0, stretch->rate * seconds);
		region->running = stack->running += moment->running;
		region->blocked = stack->blocked += moment->blocked;
		stack->kernel += moment->kernel;
		stack->variance += moment->variance;
		region->samples++;
		region->counts[0] += moment->counts.at[0].amount;
	}
}

struct recording *made_run(const struct stretch *stretches)
{
	struct recording *recording = g_new0(struct recording, 1);
	struct map stacks = { 0 };

	recording->access = ACCESS_KERNEL;
	event_table_add(&recording->events,
			&(struct event){ .name = "os:only", .source = SOURCE_OS, .scale = 1 });
	for (const struct stretch *stretch = stretches; stretch->frames; stretch++) {
		int pid = stretch->tid - stretch->tid % THREADS_PER_PROCESS;
		uint64_t key = hash_text(hash_text(hash_mix(pid, stretch->wait), stretch->call),
					 stretch->frames);

		if (map_get(&stacks, key) == NONE) {
			map_put(&stacks, key, recording->stacks.n);
			add_stack(recording, stretch, pid);
		}
		add_samples(recording, stretch, map_get(&stacks, key),
			    thread_of(recording, stretch, pid));
		recording->seconds = fmax(recording->seconds, stretch->end);
	}
	map_clear(&stacks);
	return recording;
}
