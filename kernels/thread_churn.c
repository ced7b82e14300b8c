#include <string.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "thread-churn",
	.group = "threads",
	.headline = "a thread is started and ended for each small task",
	.help = "start the threads once and feed them from a queue, or run small tasks in place",
	.what = "The program calls `pthread_create` (or `std::thread`, `std::async`) for each request, "
		"item or time step, and the thread lives for microseconds.",
	.why = "Making, scheduling and ending a thread costs 10 to 100 us of kernel work, on top of "
	       "the task.",
	.leave = "Leave it when each task runs for milliseconds or more.",
	.before = "for (i = 0; i < n; i++) {\n\tpthread_create(&t, NULL, run, &task[i]);\n"
		  "\tpthread_join(t, NULL);\n}\n",
	.after = "for (i = 0; i < n; i++)\n\tpool_submit(pool, run, &task[i]);\npool_wait(pool);\n",
	.flags = PATHOLOGY_BLOCKS,
};

enum {
	TASKS = 8 /* in a unit */
};

struct tasks {
	struct team team;
	struct chore chore;
	unsigned filler;
	size_t width; /* threads alive at a time: 2, 4 or 8 */
	sem_t finished;
};

static void *setup(const struct kernel_params *params)
{
	struct tasks *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 200, 25000);
	s->width = (size_t)2 << (int)(params->size * 2.99);
	sem_init(&s->finished, 0, 0);
	return s;
}

static void *setup_pool(const struct kernel_params *params)
{
	struct tasks *s = setup(params);

	return team_start(&s->team, params, 2) ? s : NULL;
}

KERNEL_FUNCTION void *task(void *state)
{
	const struct tasks *s = state;

	KERNEL_KEEP(chore_do(&s->chore, s->width, 1));
	return NULL;
}

static void *task_reporting(void *state)
{
	task(state);
	sem_post(&((struct tasks *)state)->finished);
	return NULL;
}

KERNEL_FUNCTION void *task_with_buffer(void *state)
{
	char buffer[24 << 10];

	memset(buffer, 0, sizeof(buffer));
	KERNEL_KEEP(buffer);
	return task(state);
}

static void pool_member(void *state, unsigned id, uint64_t n)
{
	for (uint64_t i = id; i < n * TASKS; i += 2)
		task(state);
}

static void pool(void *state, uint64_t n)
{
	team_run(state, pool_member, n);
}

PAIR(tasks, one_by_one)
{
	for (size_t i = 0; i < TASKS; i++) {
		if (slow)
			pthread_join(thread_start(NULL, task, s), NULL);
		else
			task(s);
	}
}

KERNEL_FUNCTION void fork_join(void *state, uint64_t n)
{
	struct tasks *s = state;
	pthread_t threads[TASKS];

	for (uint64_t done = 0; done < n * TASKS; done += s->width) {
		for (size_t i = 0; i < s->width; i++)
			threads[i] = thread_start(NULL, task, s);
		for (size_t i = 0; i < s->width; i++)
			pthread_join(threads[i], NULL);
	}
}

KERNEL_FUNCTION void detached(void *state, uint64_t n)
{
	struct tasks *s = state;

	for (uint64_t i = 0; i < n * TASKS + s->width; i++) {
		if (i >= s->width)
			semaphore_take(&s->finished);
		if (i < n * TASKS)
			pthread_detach(thread_start(NULL, task_reporting, s));
	}
}

struct range {
	struct tasks *tasks;
	size_t count;
};

static void *divide(void *argument)
{
	const struct range *range = argument;
	struct range half = { range->tasks, range->count / 2 };

	if (range->count == 1)
		return task(range->tasks);

	pthread_t other = thread_start(NULL, divide, &half);

	divide(&half);
	pthread_join(other, NULL);
	return NULL;
}

KERNEL_FUNCTION void recursive(void *state, uint64_t n)
{
	for (; n; n--)
		divide(&(struct range){ state, TASKS });
}

PAIR(tasks, helper)
{
	for (size_t i = 0; i < TASKS / 2; i++) {
		pthread_t other = slow ? thread_start(NULL, task_with_buffer, s) : pthread_self();

		task(s);
		if (slow)
			pthread_join(other, NULL);
		else
			task(s);
	}
}

static void *long_task(void *argument)
{
	const struct range *range = argument;

	KERNEL_KEEP(chore_do(&range->tasks->chore, 1, range->count));
	return NULL;
}

KERNEL_FUNCTION void one_long_thread(void *state, uint64_t n)
{
	pthread_join(thread_start(NULL, long_task, &(struct range){ state, n * TASKS }), NULL);
}

TEAM_ALIKE(tasks, long_workers)
{
	KERNEL_KEEP(chore_do(&s->chore, id, n * TASKS));
}

static const struct kernel_family families[] = {
	{ "one-by-one", setup, PAIR_OF(one_by_one) },
	{ "fork-join", setup_pool, .slow = fork_join, pool, team_stop },
	{ "detached", setup_pool, .slow = detached, pool, team_stop },
	{ "recursive", setup_pool, .slow = recursive, pool, team_stop },
	{ "helper", setup, PAIR_OF(helper) },
	{ "one-long-thread", setup, .fast = one_long_thread },
	{ "long-workers", setup_pool, .fast = long_workers_fast, team_stop },
};

KERNEL_REGISTER(words, families);
