/* Gives each thread a timer, and a stack for its signal: the thread's own may be nearly full, or a
 * coroutine's of a few hundred bytes. */
#include <dlfcn.h>
#include <pthread.h>
#include <threads.h>

#include "collector/capture/preload/inside/process.h"

/* The program's own handlers that ask for a signal stack, and have set none, run on it too. */
#define SIGNAL_STACK_SIZE (256 << 10)

/* Never unmapped: the next thread takes it over. */
struct sampled_thread {
	char signal_stack[SIGNAL_STACK_SIZE - 64];
	struct sampled_thread *next;
	void *(*run)(void *);
	void *argument;
	atomic_bool in_use;
	atomic_int timer; /* negative if it has none */
	int tid, starter;
};

static struct sampled_thread *_Atomic all_threads;
static atomic_int n_unused;
static _Thread_local struct sampled_thread *own __attribute__((tls_model("initial-exec")));
static pthread_key_t ending;
static bool has_ending;

static struct sampled_thread *thread_take(void)
{
	struct sampled_thread *thread;

	for (thread = all_threads; thread && n_unused > 0; thread = thread->next)
		if (!atomic_exchange(&thread->in_use, true)) {
			n_unused--;
			return thread;
		}
	thread = stack_map(sizeof(*thread));
	if (!thread)
		return NULL;
	thread->in_use = true;
	thread->timer = -1;
	thread->next = all_threads;
	while (!atomic_compare_exchange_weak(&all_threads, &thread->next, thread))
		continue;
	return thread;
}

static void thread_give_back(struct sampled_thread *thread)
{
	thread->in_use = false;
	n_unused++;
}

static void stop_timer(struct sampled_thread *thread)
{
	int timer = atomic_exchange(&thread->timer, -1);

	if (timer >= 0)
		CALL(SYS_timer_delete, timer);
}

static void start_timer(struct channel *channel)
{
	own->tid = (int)CALL(SYS_gettid);
	own->timer = ticks_start(channel, TICK_SIGNAL, own->tid);
	if (!process.channel) /* another thread has retired the sampler meanwhile */
		stop_timer(own);
}

static bool is_own_stack(const stack_t *stack)
{
	return own && stack->ss_sp == own->signal_stack && !(stack->ss_flags & SS_DISABLE);
}

static void use_own_stack(void)
{
	stack_t stack = { .ss_sp = own->signal_stack, .ss_size = sizeof(own->signal_stack) };

	CALL(SYS_sigaltstack, &stack);
}

void threads_stop_timers(void)
{
	for (struct sampled_thread *thread = all_threads; thread; thread = thread->next)
		stop_timer(thread);
}

int threads_own_id(void)
{
	return own ? own->tid : 0;
}

void threads_adopt_first(struct channel *channel)
{
	own = thread_take();
	if (!own)
		return;
	use_own_stack();
	start_timer(channel);
}

void threads_adopt_forked(struct channel *channel)
{
	channel_post(channel, MESSAGE_STARTED, (uint32_t)threads_own_id(), NULL);
	all_threads = own;
	n_unused = 0;
	if (!own)
		return;
	own->next = NULL;
	if (own->timer >= 0)
		start_timer(channel);
}

static void end_thread(void *data)
{
	struct sampled_thread *thread = data;
	struct channel *channel = process.channel;
	stack_t stack = { 0 };

	if (!channel)
		return;
	stop_timer(thread);
	channel_post(channel, MESSAGE_THREAD_ENDED, 0, NULL);
	CALL(SYS_sigaltstack, 0, &stack);
	if (is_own_stack(&stack) && CALL(SYS_sigaltstack, &(stack_t){ .ss_flags = SS_DISABLE }))
		return;
	own = NULL;
	thread_give_back(thread);
}

static void *begin_thread(void *data)
{
	struct sampled_thread *thread = data;
	struct channel *channel = process.channel;

	if (channel) {
		own = thread;
		pthread_setspecific(ending, thread);
		channel_post(channel, MESSAGE_STARTED, (uint32_t)thread->starter, NULL);
		process_keep_signal();
		use_own_stack();
		start_timer(channel);
	}
	return thread->run(thread->argument); /* a jump, so no backtrace shows this function */
}

static void make_ending(void)
{
	has_ending = !pthread_key_create(&ending, end_thread);
}

/* NULL if the new thread is to go unsampled. */
static struct sampled_thread *prepare_thread(void *(*run)(void *), void *argument)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct sampled_thread *thread = NULL;

	process_ensure_started();
	if (process.channel && !pthread_once(&once, make_ending) && has_ending)
		thread = thread_take();
	if (thread) {
		thread->run = run;
		thread->argument = argument;
		thread->starter = threads_own_id();
	}
	return thread;
}

static void *next_function(void *_Atomic *known, const char *name)
{
	if (!*known)
		*known = dlsym(RTLD_NEXT, name);
	return *known;
}

EXPORTED int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *),
			    void *argument)
{
	static void *_Atomic known;
	__typeof__(&pthread_create) create = next_function(&known, "pthread_create");
	struct sampled_thread *thread = prepare_thread(run, argument);

	if (!thread)
		return create(id, attributes, run, argument);
	int err = create(id, attributes, begin_thread, thread);

	if (err)
		thread_give_back(thread);
	return err;
}

/* Both kinds of function take and give their value in the same registers. */
EXPORTED int thrd_create(thrd_t *id, thrd_start_t run, void *argument)
{
	static void *_Atomic known;
	__typeof__(&thrd_create) create = next_function(&known, "thrd_create");
	struct sampled_thread *thread =
		prepare_thread((void *(*)(void *))(void (*)(void))run, argument);

	if (!thread)
		return create(id, run, argument);
	int result = create(id, (thrd_start_t)(void (*)(void))begin_thread, thread);

	if (result != thrd_success)
		thread_give_back(thread);
	return result;
}

/* The program sees no signal stack of ours, and one that it sets serves us too. */
EXPORTED int sigaltstack(const stack_t *wanted, stack_t *old)
{
	long err = CALL(SYS_sigaltstack, 0, old);

	if (!err && old && is_own_stack(old))
		*old = (stack_t){ .ss_flags = SS_DISABLE };
	if (err || !wanted)
		return (int)library_result(err);
	bool disables = wanted->ss_flags & SS_DISABLE;

	if (!disables && wanted->ss_size < machine_least_signal_stack)
		process_retire(UNSAMPLED_SMALL_SIGNAL_STACK);
	err = CALL(SYS_sigaltstack, wanted);
	if (!err && disables && own && process.channel)
		use_own_stack();
	return (int)library_result(err);
}
