/* The sampler's start in a static program, before that program's first instruction. As in ticks.c,
 * there is no global variable and no library here. */
#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "collector/capture/preload/inside/ticks.h"

/* Go and the C libraries keep it from programs, and use it only to cancel a thread. Their own
 * handlers overlook a timer's signal. */
#define STATIC_SIGNAL 32

enum {
	MOST_THREADS = 1024,
};

/* Nothing tells the sampler of a new thread here. So advise does, through a thread of ours that
 * only ever waits for that. */
struct timer_keeper {
	_Alignas(16) char stack[8192];
	struct channel *channel;
	_Atomic int32_t *mailbox;
	struct {
		int tid, id;
	} timers[MOST_THREADS];
};

/* It goes to the program's entry, which reads these two registers as "nothing to call at exit". */
struct entry_registers {
	long first, second;
};

struct entry_registers static_start(int fd, unsigned options, void *scribbled_page);

static void on_tick(int signal, siginfo_t *info, void *context)
{
	const struct channel *channel = info->si_value.sival_ptr;

	(void)signal;
	if (info->si_code != SI_TIMER)
		return;
	if (channel->closed)
		CALL(SYS_timer_delete, info->si_timerid);
	else
		ticks_count(info, context);
}

static void serve_request(struct timer_keeper *keeper, int request)
{
	int wanted = request < 0 ? -request : 0;

	for (size_t i = 0; i < MOST_THREADS; i++) {
		if (keeper->timers[i].tid != wanted)
			continue;
		if (request < 0)
			CALL(SYS_timer_delete, keeper->timers[i].id);
		else
			keeper->timers[i].id = ticks_start(keeper->channel, STATIC_SIGNAL, request);
		keeper->timers[i].tid = request < 0 ? 0 : request;
		return;
	}
}

static void keep_timers(void *data)
{
	struct timer_keeper *keeper = data;

	CALL(SYS_prctl, PR_SET_NAME, "advise-timers");
	for (;;) {
		CALL(SYS_futex, keeper->mailbox, FUTEX_WAIT, 0);
		if (!*keeper->mailbox)
			continue;
		serve_request(keeper, *keeper->mailbox);
		*keeper->mailbox = 0;
		channel_ring(keeper->channel);
	}
}

static void start_keeper(struct channel *channel, unsigned mailbox)
{
	struct timer_keeper *keeper = stack_map(sizeof(*keeper));
	uint64_t all = UINT64_MAX, mask = 0;

	if (!keeper)
		return;
	keeper->channel = channel;
	keeper->mailbox = &channel->mailboxes[mailbox % CHANNEL_MAILBOXES];
	CALL(SYS_rt_sigprocmask, SIG_SETMASK, &all, &mask, sizeof(mask));
	long tid = raw_thread(CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
				      CLONE_SYSVSEM,
			      keeper->stack + sizeof(keeper->stack), keep_timers, keeper);

	CALL(SYS_rt_sigprocmask, SIG_SETMASK, &mask, 0, sizeof(mask));
	if (tid > 0)
		channel_post(channel, MESSAGE_TIMER_KEEPER, (uint32_t)tid, NULL);
}

struct entry_registers static_start(int fd, unsigned options, void *scribbled_page)
{
	struct channel *channel = channel_map(fd);

	CALL(SYS_close, fd);
	CALL(SYS_madvise, scribbled_page, 1, MADV_DONTNEED); /* brings the original back */
	if (channel) {
		/* Go handles every signal, and its handlers trust registers that ours may use. */
		ticks_handle(STATIC_SIGNAL, on_tick, options & STATIC_IS_GO, NULL);
		ticks_start(channel, STATIC_SIGNAL, (int)CALL(SYS_gettid));
		if (options & STATIC_MAILBOX_MASK)
			start_keeper(channel, (options & STATIC_MAILBOX_MASK) - 1);
	}
	return (struct entry_registers){ 0, 0 };
}
