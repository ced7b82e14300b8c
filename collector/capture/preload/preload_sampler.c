#include "collector/capture/preload/preload_sampler.h"

#include <errno.h>
#include <linux/futex.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/arch.h"
#include "collector/capture/preload/inject.h"
#include "collector/capture/preload/mailboxes.h"

/* Since this release, a CPU timer signals on the way back to user mode and not from its interrupt.
 */
#ifdef __x86_64__
#define LEAST_KERNEL "5.9"
#define ALL_REGISTERS 0xffff
#else
#define LEAST_KERNEL "5.16"
#define ALL_REGISTERS UINT32_MAX
#endif

/* A message that stays unfinished for so long has lost its writer. */
#define ABANDONED_SECONDS 1.0
#define MOST_TICKS_PER_SAMPLE 4096

struct preload_sampler {
	struct sampler base;
	struct sampler_target target;
	struct host host;
	struct mailboxes mailboxes;
	uint64_t tail;
	bool taken[CHANNEL_MESSAGES]; /* of those past the tail */
	double stuck_since;
	size_t step;
	uint32_t ticks_per_sample;
	uint32_t dropped,
		dropped_counted; /* the channel's, at the last back-off and the last look */
	int bell_fd;
	pthread_t listener;
	atomic_bool listening;
};

/* Turns the channel's futex into a descriptor that the capture can poll. */
static void *listen_for_bell(void *data)
{
	struct preload_sampler *preload = data;
	_Atomic uint32_t *bell = &preload->host.channel->bell;

	for (uint32_t heard = 0; preload->listening;) {
		syscall(SYS_futex, bell, FUTEX_WAIT, heard, NULL, NULL, 0);
		heard = *bell;
		eventfd_write(preload->bell_fd, 1);
	}
	return NULL;
}

static void take_sample(struct preload_sampler *preload, struct sample *sample, uint32_t index)
{
	struct channel *channel = preload->host.channel;
	const struct slot *slot = &channel->slots[index % CHANNEL_SLOTS];
	struct snapshot *snapshot = &sample->snapshot;
	struct vector_registers vectors;

	sample->seconds = (double)MIN(slot->ticks, UINT16_MAX) * pace_tick_seconds();
	sample->light =
		pace_draw_light(preload->step, preload->target.table->spared, sample->seconds);
	*snapshot = (struct snapshot){ .pc = slot->pc,
				       .known = ALL_REGISTERS,
				       .flags = slot->flags,
				       .thread_pointer = slot->thread_pointer,
				       .stack = slot->stack,
				       .stack_address = slot->registers[SNAPSHOT_SP],
				       .stack_size = MIN(slot->stack_size, sizeof(slot->stack)) };
	memcpy(snapshot->registers, slot->registers, sizeof(snapshot->registers));
	if (arch_read_vectors(&vectors, slot->vectors,
			      MIN(slot->vectors_size, sizeof(slot->vectors))))
		snapshot->vectors = &vectors;
	thread_table_deliver_tick(preload->target.table, sample);
	snapshot->vectors = NULL;
	channel->taken_slots &= ~(1ULL << index % CHANNEL_SLOTS);
}

static void take_start(struct thread_table *table, const struct sample *about, pid_t starter)
{
	const struct thread *known = thread_table_find(table, about->tid);

	if (known && known->announced) /* it tries the next folder of its PATH */
		return;
	thread_table_started(table, about->pid, about->tid, about->time);
	thread_table_cloned(table, starter, about->tid, about->pid == about->tid);
	thread_table_find(table, about->tid)->announced = true;
}

static void take_exec(struct thread_table *table, const struct sample *about)
{
	thread_table_executed(table, about->pid, about->time);
	thread_table_find(table, about->pid)->announced = true;
}

static void take_static_exec(struct preload_sampler *preload, struct message *message,
			     const struct sample *about, const char *name)
{
	int mailbox = mailboxes_find_free(&preload->mailboxes);
	struct injection done =
		inject_at_exec(&preload->host, message, about->pid, about->tid, mailbox);

	if (done.executed)
		take_exec(preload->target.table, about);
	if (done.reason)
		thread_table_unsampled(preload->target.table, about->pid, name, done.reason);
	else if (done.has_threads)
		preload->mailboxes.at[mailbox].pid = about->pid;
}

static void take_message(struct preload_sampler *preload, struct message *message)
{
	struct thread_table *table = preload->target.table;
	struct sample about = { .pid = message->pid,
				.tid = message->tid,
				.time = (double)message->nanoseconds * 1e-9,
				.syscall = -1 };
	uint32_t value = message->value;
	char name[sizeof(message->name) + 1] = "";

	memcpy(name, message->name, sizeof(message->name));
	switch (about.pid > 0 && about.tid > 0 ? message->kind : 0) {
	case MESSAGE_SAMPLE:
		take_sample(preload, &about, value);
		break;
	case MESSAGE_STARTED:
		take_start(table, &about, (pid_t)value);
		break;
	case MESSAGE_EXECUTED:
		take_exec(table, &about);
		break;
	case MESSAGE_THREAD_ENDED:
		thread_table_ended(table, about.tid, about.time);
		break;
	case MESSAGE_PROCESS_ENDED:
		thread_table_process_ended(table, about.pid, about.time);
		break;
	case MESSAGE_UNSAMPLED:
		thread_table_add(table, about.pid, about.pid, about.time);
		thread_table_remapped(table, about.pid);
		if (value && value < UNSAMPLED_REASONS)
			thread_table_unsampled(table, about.pid, name, value);
		break;
	case MESSAGE_STATIC_EXEC:
		take_static_exec(preload, message, &about, name);
		break;
	case MESSAGE_TIMER_KEEPER:
		mailboxes_open(&preload->mailboxes, table, about.pid, (pid_t)value);
		break;
	default:
		break;
	}
}

/* A writer may be preempted or killed halfway, so those behind it are not kept waiting. */
static void take_messages(struct preload_sampler *preload)
{
	struct channel *channel = preload->host.channel;
	uint64_t end = preload->tail + MIN(channel->head - preload->tail, CHANNEL_MESSAGES);

	for (uint64_t ticket = preload->tail; ticket < end; ticket++) {
		struct message *message = &channel->messages[ticket % CHANNEL_MESSAGES];
		bool *taken = &preload->taken[ticket % CHANNEL_MESSAGES];

		if (!*taken && message->stamp == ticket + 1) {
			take_message(preload, message);
			*taken = true;
		}
		if (ticket != preload->tail)
			continue;
		if (!*taken && !preload->stuck_since)
			preload->stuck_since = clock_seconds();
		if (*taken || clock_seconds() > preload->stuck_since + ABANDONED_SECONDS) {
			*taken = false;
			preload->stuck_since = 0;
			channel->tail = ++preload->tail;
		}
	}
}

static void set_pace(struct preload_sampler *preload, double ticks)
{
	preload->ticks_per_sample = MAX(preload->ticks_per_sample,
					(uint32_t)CLAMP(round(ticks), 1, MOST_TICKS_PER_SAMPLE));
	preload->host.channel->ticks_per_sample = preload->ticks_per_sample;
}

static void drain(struct sampler *sampler)
{
	struct preload_sampler *preload = (struct preload_sampler *)sampler;
	struct channel *channel = preload->host.channel;
	eventfd_t count;

	eventfd_read(preload->bell_fd, &count);
	take_messages(preload);
	channel->churning = thread_table_is_churning(preload->target.table);
	mailboxes_serve(&preload->mailboxes, channel, preload->target.table);
	uint32_t dropped = channel->dropped - preload->dropped_counted;

	preload->dropped_counted += dropped;
	if (dropped)
		losses_add(&preload->target.table->losses, LOSS_OVERFLOW,
			   pace_tick_seconds() * dropped * preload->ticks_per_sample,
			   clock_seconds());
	/* The program has more threads at work than we can keep up with. */
	if (channel->dropped - preload->dropped > CHANNEL_SLOTS / 4) {
		preload->dropped = channel->dropped;
		set_pace(preload, preload->ticks_per_sample * 1.5);
	}
}

static bool is_losing(struct sampler *sampler)
{
	const struct preload_sampler *preload = (struct preload_sampler *)sampler;

	return preload->host.channel->dropped != preload->dropped_counted;
}

static void slow_down(struct sampler *sampler, size_t step)
{
	struct preload_sampler *preload = (struct preload_sampler *)sampler;
	const struct pace *pace = &preload->target.pace;

	preload->step = MIN(step, pace->n_steps - 1);
	set_pace(preload, pace->periods[preload->step] / pace_tick_seconds());
}

static void begin(struct sampler *sampler)
{
	slow_down(sampler, 0);
}

static void stop(struct sampler *sampler)
{
	((struct preload_sampler *)sampler)->host.channel->closed = true;
}

static void free_sampler(struct sampler *sampler)
{
	struct preload_sampler *preload = (struct preload_sampler *)sampler;

	if (atomic_exchange(&preload->listening, false)) {
		preload->host.channel->bell++;
		syscall(SYS_futex, &preload->host.channel->bell, FUTEX_WAKE, 1, NULL, NULL, 0);
		pthread_join(preload->listener, NULL);
	}
	if (preload->bell_fd >= 0)
		close(preload->bell_fd);
	mailboxes_clear(&preload->mailboxes);
	host_close(&preload->host);
	ARRAY_FREE(sampler->ready);
	g_free(preload);
}

static int start_listener(struct preload_sampler *preload)
{
	sigset_t all, mask;

	preload->bell_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (preload->bell_fd < 0)
		return -errno;
	*ARRAY_ADD(preload->base.ready) =
		(struct pollfd){ .fd = preload->bell_fd, .events = POLLIN };
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	preload->listening = true;
	int reason = pthread_create(&preload->listener, NULL, listen_for_bell, preload);

	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	if (reason)
		preload->listening = false;
	return -reason;
}

int preload_sampler_new(struct sampler **out, const struct sampler_target *target)
{
	struct utsname system;

	if (uname(&system) || strverscmp(system.release, LEAST_KERNEL) < 0)
		return -ENOSYS;
	struct preload_sampler *preload = g_new0(struct preload_sampler, 1);

	preload->base = (struct sampler){ .due = INFINITY,
					  .library = preload->host.path,
					  .begin = begin,
					  .drain = drain,
					  .is_losing = is_losing,
					  .slow_down = slow_down,
					  .stop = stop,
					  .free = free_sampler };
	preload->target = *target;
	preload->bell_fd = -1;
	int err = host_open(&preload->host);

	if (!err)
		err = start_listener(preload);
	if (err)
		free_sampler(&preload->base);
	else
		*out = &preload->base;
	target->table->expects_announcements = !err;
	return err;
}
