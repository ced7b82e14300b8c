#include "collector/capture/preload/inside/ticks.h"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>

#include "collector/capture/preload/inside/bytes.h"

#define HAS_RESTORER 0x04000000
/* Of the time that is put down to starting a process, what is left once the loader is done. */
#define REST_OF_START_NANOSECONDS 500000
#define SIGNAL_BIT(signal) (1ULL << ((signal)-1))

static void *map(size_t size, int flags, int fd, long offset)
{
	long address = CALL(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, flags, fd, offset);

	return address < 0 ? NULL : (void *)address;
}

struct channel *channel_map(int fd)
{
	return map(sizeof(struct channel), MAP_SHARED, fd, CHANNEL_OFFSET);
}

void *stack_map(size_t size)
{
	return map(size, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
}

void channel_ring(struct channel *channel)
{
	channel->bell++;
	CALL(SYS_futex, &channel->bell, FUTEX_WAKE, 1);
}

struct message *channel_post(struct channel *channel, enum message_kind kind, uint32_t value,
			     const char *name)
{
	uint64_t ticket = channel->head;
	struct timespec now = { 0 };

	do {
		if ((int64_t)(ticket - channel->tail) >= CHANNEL_MESSAGES || channel->closed)
			return NULL;
	} while (!atomic_compare_exchange_weak(&channel->head, &ticket, ticket + 1));
	struct message *message = &channel->messages[ticket % CHANNEL_MESSAGES];
	size_t length = name ? text_length(name) : 0;

	CALL(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
	message->nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
	message->pid = (int32_t)CALL(SYS_getpid);
	message->tid = (int32_t)CALL(SYS_gettid);
	message->kind = kind;
	message->value = value;
	*bytes_copy(message->name, name,
		    length < sizeof(message->name) ? length : sizeof(message->name) - 1) = '\0';
	message->stamp = ticket + 1;
	if (ticket % (CHANNEL_MESSAGES / 8) == CHANNEL_MESSAGES / 8 - 1)
		channel_ring(channel);
	return message;
}

void ticks_handle(int signal, void (*handler)(int, siginfo_t *, void *), bool blocks_all,
		  struct raw_action *previous)
{
	const uint64_t ignored = SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) | SIGNAL_BIT(SIGURG) |
				 SIGNAL_BIT(SIGWINCH);
	struct raw_action action = {
		.handler = handler,
		.flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK | HAS_RESTORER,
		.restorer = machine_signal_return,
		.mask = blocks_all ? UINT64_MAX : ~ignored,
	};

	CALL(SYS_rt_sigaction, signal, &action, previous, sizeof(action.mask));
}

int ticks_start(struct channel *channel, int signal, int tid)
{
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
				  .sigev_signo = signal,
				  .sigev_value.sival_ptr = channel,
				  ._sigev_un._tid = tid };
	/* It is due at once, so a thread that lives for half a tick is seen half of the time. */
	struct itimerspec setting = { .it_interval.tv_nsec = channel->tick_nanoseconds,
				      .it_value.tv_nsec = 1 };
	uint64_t clock = ~(uint64_t)tid << 3 | 6; /* as pthread_getcpuclockid() makes it */
	int id = -1;
	long err = CALL(SYS_timer_create, clock, &event, &id);

	if (err)
		return (int)err;
	/* A sampled process must wait for advise before it ends, which doubles a fleeting life. */
	if (channel->churning && tid == CALL(SYS_getpid))
		setting.it_value.tv_nsec = REST_OF_START_NANOSECONDS;
	CALL(SYS_timer_settime, id, 0, &setting);
	return id;
}

/* One tick of each `stride` is chosen, at a place that varies, so that threads which take turns
 * all get their share. Returns how many of these ticks are. */
static uint64_t count_chosen(uint64_t first, uint64_t n, uint32_t stride)
{
	uint64_t chosen = 0;

	for (uint64_t block = first / stride; block * stride < first + n; block++) {
		uint64_t mixed = (block + 1) * 0x9e3779b97f4a7c15;

		mixed = (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
		chosen += block * stride + (mixed >> 32) % stride - first < n;
	}
	return chosen;
}

/* The lowest free one, so that few pages of the channel are ever touched; or -1. */
static int take_slot(struct channel *channel)
{
	for (uint64_t taken = channel->taken_slots; ~taken;) {
		int slot = __builtin_ctzll(~taken);

		if (atomic_compare_exchange_weak(&channel->taken_slots, &taken,
						 taken | 1ULL << slot))
			return slot;
	}
	return -1;
}

static void fill_slot(struct slot *slot, const ucontext_t *context)
{
	struct iovec to = { slot->stack, sizeof(slot->stack) };
	struct iovec from = { (void *)machine_save(slot, context), sizeof(slot->stack) };
	/* The kernel copies, since it stops at the stack's end where we would fault. */
	long copied = CALL(SYS_process_vm_readv, CALL(SYS_gettid), &to, 1, &from, 1);

	slot->stack_size = copied < 0 ? 0 : (uint32_t)copied;
}

struct message *ticks_count(const siginfo_t *info, const ucontext_t *context)
{
	struct channel *channel = info->si_value.sival_ptr;
	uint32_t stride = channel->ticks_per_sample;
	uint64_t n = 1 + (uint64_t)info->si_overrun;
	uint64_t chosen =
		stride ? count_chosen(atomic_fetch_add(&channel->ticks, n), n, stride) : 0;
	struct message *message = NULL;

	if (!chosen)
		return NULL;
	int slot = take_slot(channel);

	if (slot >= 0) {
		channel->slots[slot].ticks = chosen * stride;
		fill_slot(&channel->slots[slot], context);
		message = channel_post(channel, MESSAGE_SAMPLE, (uint32_t)slot, NULL);
		if (!message)
			channel->taken_slots &= ~(1ULL << slot);
	}
	channel->dropped += !message;
	channel_ring(channel);
	return message;
}
