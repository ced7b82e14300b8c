#include "kernels/support/threads.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <unistd.h>

#include "kernels/support/placement.h"

static cpu_set_t allowed_cpus(void)
{
	cpu_set_t allowed;

	CPU_ZERO(&allowed);
	sched_getaffinity(getpid(), sizeof(allowed), &allowed);
	return allowed;
}

static void *read_cores(G_GNUC_UNUSED void *unused)
{
	static struct cores cores;
	cpu_set_t allowed = allowed_cpus();

	cores_read(&cores, &allowed);
	return &cores;
}

/* A scheduler may leave a new thread on its parent's CPU for longer than a whole call lasts. */
static cpu_set_t cpu_after(int cpu, unsigned distance)
{
	static GOnce once = G_ONCE_INIT;
	cpu_set_t allowed = allowed_cpus(), one;

	if (cpu < 0 || !CPU_COUNT(&allowed))
		return allowed;
	CPU_ZERO(&one);
	cpu = cores_cpu_after(g_once(&once, read_cores, NULL), &allowed, cpu, distance);
	CPU_SET(cpu, &one);
	return one;
}

static void allow_every_cpu(void)
{
	cpu_set_t allowed = allowed_cpus();

	sched_setaffinity(0, sizeof(allowed), &allowed);
}

void thread_move(int cpu, unsigned distance)
{
	cpu_set_t one = cpu_after(cpu, distance);

	sched_setaffinity(0, sizeof(one), &one);
	allow_every_cpu();
}

pthread_t thread_start(const pthread_attr_t *attributes, void *(*function)(void *), void *argument)
{
	pthread_t thread;
	int err = pthread_create(&thread, attributes, function, argument);

	if (err)
		g_error("cannot start a kernel's thread: %s; check `ulimit -u`", g_strerror(err));
	return thread;
}

void semaphore_take(sem_t *semaphore)
{
	while (sem_wait(semaphore) && errno == EINTR)
		continue;
}

static void *member_run_once(void *argument)
{
	struct team_member *member = argument;
	struct team *team = member->team;

	allow_every_cpu();
	team->function(team, member - team->members, team->n);
	return NULL;
}

static void *member_serve(void *argument)
{
	struct team_member *member = argument;

	for (;;) {
		semaphore_take(&member->go);
		if (!member->team->function)
			return NULL;
		member_run_once(member);
		sem_post(&member->team->done);
	}
}

static void member_begin(struct team_member *member, cpu_set_t cpu)
{
	pthread_attr_t attributes;

	if (member->team->kept) {
		pthread_setaffinity_np(member->thread, sizeof(cpu), &cpu);
		sem_post(&member->go);
		return;
	}
	pthread_attr_init(&attributes);
	pthread_attr_setaffinity_np(&attributes, sizeof(cpu), &cpu);
	member->thread = thread_start(&attributes, member_run_once, member);
	pthread_attr_destroy(&attributes);
}

unsigned team_usual_size(const struct kernel_params *params)
{
	static const unsigned sizes[] = { 2, 2, 2, 2, 2, 2, 2, 3, 4, 4, 4, TEAM_MAX };

	return sizes[(params->seed >> 24) % G_N_ELEMENTS(sizes)];
}

bool team_start(struct team *team, const struct kernel_params *params, unsigned size)
{
	if (params->cpus < 2)
		return false;
	team->size = size;
	team->first = params->seed >> 16 & 1;
	team->kept = size > 2 || params->seed >> 17 & 1; /* many starts would fill a short call */
	sem_init(&team->done, 0, 0);
	for (unsigned id = team->first; id < size; id++) {
		struct team_member *member = &team->members[id];

		member->team = team;
		sem_init(&member->go, 0, 0);
		if (team->kept)
			member->thread = thread_start(NULL, member_serve, member);
	}
	return true;
}

void team_run(void *state, team_function function, uint64_t n)
{
	struct team *team = state;
	int cpu = sched_getcpu();

	team->function = function;
	team->n = n;
	/* Member 0 comes last: it may take this CPU. */
	for (unsigned id = team->size; id-- > team->first;)
		member_begin(&team->members[id], cpu_after(cpu, id));
	if (team->first)
		function(state, 0, n);
	for (unsigned id = team->first; id < team->size; id++) {
		if (team->kept)
			semaphore_take(&team->done);
		else
			pthread_join(team->members[id].thread, NULL);
	}
}

void team_stop(void *state)
{
	struct team *team = state;

	team->function = NULL;
	for (unsigned id = team->first; team->kept && id < team->size; id++) {
		sem_post(&team->members[id].go);
		pthread_join(team->members[id].thread, NULL);
	}
}
