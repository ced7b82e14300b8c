/* A team of threads that run one function side by side, and sleep between calls. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdalign.h>

#include "kernels/support/pair.h"

enum {
	TEAM_MAX = 8,
	TEAM_APART = 128, /* bytes that keep two threads' data off one line and its neighbour */
};

typedef void (*team_function)(void *state, unsigned id, uint64_t n);

/* The first member of a kernel's state. Kernels read `size` alone. */
struct team {
	alignas(TEAM_APART) unsigned size;
	unsigned first; /* 1 if the caller is member 0, and 0 if it only waits */
	bool kept;	/* or else the threads are started and joined in each call */
	team_function function;
	uint64_t n;
	sem_t done;
	struct team_member {
		struct team *team;
		pthread_t thread;
		sem_t go;
	} members[TEAM_MAX];
};

/* Usually 2, and sometimes more, whatever the number of CPUs. */
unsigned team_usual_size(const struct kernel_params *params);

/* The seed decides how the threads are started. False on a machine with one CPU. */
bool team_start(struct team *team, const struct kernel_params *params, unsigned size);

/* Calls function(state, id, n) for each id below the team's size, and waits for them all. */
void team_run(void *state, team_function function, uint64_t n);

/* A kernel_family's teardown. */
void team_stop(void *state);

/* Starts a thread, or ends the process with a message. `attributes` may be NULL. */
pthread_t thread_start(const pthread_attr_t *attributes, void *(*function)(void *), void *argument);

/* Moves the calling thread `distance` allowed CPUs on from `cpu`, other cores first, and leaves it
 * free to move. */
void thread_move(int cpu, unsigned distance);

/* sem_wait() that outlasts signals. */
void semaphore_take(sem_t *semaphore);

/* Tells the CPU that this is a spin loop. */
PAIR_INLINE void thread_pause(void)
{
#ifdef __x86_64__
	__builtin_ia32_pause();
#else
	__asm__ volatile("yield");
#endif
}

#define TEAM_SIDE(name, side, slow)                                                                \
	KERNEL_FUNCTION void name##_##side##_thread(void *state, unsigned id, uint64_t n)          \
	{                                                                                          \
		name##_member(state, id, n, slow);                                                 \
	}                                                                                          \
	static void name##_##side(void *state, uint64_t n)                                         \
	{                                                                                          \
		team_run(state, name##_##side##_thread, n);                                        \
	}
#define TEAM_BODY(tag, name)                                                                       \
	PAIR_INLINE void name##_member(struct tag *s, PAIR_UNUSED unsigned id, uint64_t n,         \
				       PAIR_UNUSED bool slow)

/* Like PAIR and ALIKE, but the body is all that member `id` does for `n` units. */
#define TEAM_PAIR(tag, name)                                                                       \
	TEAM_BODY(tag, name);                                                                      \
	TEAM_SIDE(name, slow, true) TEAM_SIDE(name, fast, false) TEAM_BODY(tag, name)
#define TEAM_ALIKE(tag, name)                                                                      \
	TEAM_BODY(tag, name);                                                                      \
	TEAM_SIDE(name, fast, false) TEAM_BODY(tag, name)
