#include "collector/backtrace.h"

#include "base/clock.h"
#include "base/map.h"

/* Of the time that passes, so much may go into unwinding very deep stacks to their ends. */
#define DEEP_UNWINDING_SHARE 0.01

enum {
	REMEMBERED_THREADS = 1024,
	DEEPEST = 1 << 18,
};

struct thread_memory {
	pid_t tid;
	uint64_t space;
	struct code_address last_own_code; /* module NO_MODULE: none yet */
	ARRAY(struct code_address) outer;  /* outermost first */
};

struct backtracer {
	struct symbols *symbols;
	struct thread_memory threads[REMEMBERED_THREADS];
	uint64_t *deep; /* DEEPEST addresses, or NULL */
	double deep_due;
};

struct backtracer *backtracer_new(struct symbols *symbols)
{
	struct backtracer *backtracer = g_new0(struct backtracer, 1);

	backtracer->symbols = symbols;
	return backtracer;
}

void backtracer_free(struct backtracer *backtracer)
{
	for (size_t i = 0; i < REMEMBERED_THREADS; i++)
		g_free(backtracer->threads[i].outer.at);
	g_free(backtracer->deep);
	g_free(backtracer);
}

static void find_outer_frames(struct backtracer *backtracer, struct thread_memory *thread,
			      struct address_space *space, const struct sample *sample)
{
	double started = clock_seconds();
	struct map seen = { 0 };

	if (!backtracer->deep)
		backtracer->deep = g_new(uint64_t, DEEPEST);
	thread->outer.n = 0;
	for (size_t i = space_unwind(space, &sample->snapshot, backtracer->deep, DEEPEST);
	     i-- > INNER_FRAMES && thread->outer.n < OUTER_FRAMES;) {
		if (map_get(&seen, backtracer->deep[i]) != NONE)
			continue;
		map_put(&seen, backtracer->deep[i], i);
		*ARRAY_ADD(thread->outer) = space_locate_code(space, backtracer->deep[i] - 1);
	}
	map_clear(&seen);
	backtracer->deep_due = started + (clock_seconds() - started) / DEEP_UNWINDING_SHARE;
}

/* Outer frames change seldom, so those that were found lately serve until more time can be spent.
 */
static void add_outer_frames(struct backtrace *backtrace, struct backtracer *backtracer,
			     struct thread_memory *thread, struct address_space *space,
			     const struct sample *sample)
{
	if (!thread->outer.n || sample->time >= backtracer->deep_due)
		find_outer_frames(backtracer, thread, space, sample);
	for (size_t i = thread->outer.n; i-- > 0;)
		backtrace->code[backtrace->depth++] = thread->outer.at[i];
}

/* A pool's thread has none of the user's code on its stack between jobs, as at an OpenMP barrier.
 * A finding in that time belongs to the code that it ran last. */
static void borrow_own_code(struct backtrace *backtrace, struct symbols *symbols,
			    struct thread_memory *thread)
{
	for (size_t i = 0; i < backtrace->depth; i++)
		if (!symbols_is_system(symbols, backtrace->code[i].module)) {
			thread->last_own_code = backtrace->code[i];
			return;
		}
	backtrace->borrowed = thread->last_own_code.module != NO_MODULE;
	if (backtrace->borrowed)
		backtrace->code[backtrace->depth++] = thread->last_own_code;
}

void backtrace_take(struct backtrace *backtrace, struct backtracer *backtracer,
		    struct address_space *space, const struct sample *sample)
{
	struct thread_memory *thread =
		&backtracer->threads[(size_t)sample->tid % REMEMBERED_THREADS];
	size_t n = space_unwind(space, &sample->snapshot, backtrace->addresses, INNER_FRAMES + 1);

	if (thread->tid != sample->tid || thread->space != space_id(space)) {
		g_free(thread->outer.at);
		*thread = (struct thread_memory){ .tid = sample->tid, .space = space_id(space) };
	}
	backtrace->n_addresses = n;
	backtrace->depth = MIN(n, INNER_FRAMES);
	backtrace->borrowed = false;
	for (size_t i = 0; i < backtrace->depth; i++)
		backtrace->code[i] = space_locate_code(space, backtrace->addresses[i] - (i > 0));
	if (n > INNER_FRAMES)
		add_outer_frames(backtrace, backtracer, thread, space, sample);
	else if (n < INNER_FRAMES / 2) /* it may next go deep from somewhere else */
		thread->outer.n = 0;
	borrow_own_code(backtrace, backtracer->symbols, thread);
}
