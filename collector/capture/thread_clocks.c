#include "collector/capture/thread_clocks.h"

#include <errno.h>
#include <math.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/census.h"
#include "collector/capture/clock_records.h"
#include "collector/perf_open.h"

/* At least; a larger host gets two for each CPU. */
#define MOST_CLOCKS 512
#define SHORTEST_PERIOD 0.0001
/* A thread that has written no record for so long can lose its clock. */
#define IDLE_SECONDS 0.2
/* Among fleeting processes the reader sleeps for so long, or each would pay for waking it. */
#define CHURN_PAUSE 0.002
/* A thread that starts them has a quiet clock, until it has started none for so long. */
#define QUIET_SECONDS 0.1
/* Such a clock is slowed only once a run has enough samples to be judged at all. */
#define DENSE_QUIET_SAMPLES 32
/* The threads without a clock are looked at for this share of the time, with at least this pause.
 */
#define REVIEW_SHARE 0.02
#define REVIEW_PAUSE 0.02

struct thread_clock {
	struct clock_ring ring;
	pid_t tid;
	double period;		 /* as the kernel has it */
	double first_stands_for; /* its first sample; 0 once that has come */
	double last_record, quiet_until;
	bool is_quiet; /* its records wake nobody: even to try interrupts the thread */
	bool tells_mappings, ended;
};

struct thread_clocks {
	struct sampler base;
	struct sampler_target target;
	enum access access;
	ARRAY(struct thread_clock *) clocks;
	size_t most_clocks, step;
	int epoll_fd;
	double review_due;
	bool stopped;
	struct clock_reader reader;
};

struct candidate {
	struct thread *thread;
	double worked; /* CPU seconds since the last review */
};

/* More threads make the pace sparser sooner, so each needs less room. */
static size_t ring_size(size_t clocks)
{
	return (clocks < 4 ? 512 : clocks < 128 ? 128 : 64) << 10;
}

/* A timer that is due before the kernel's tick is set in the hardware each time that its thread
 * wakes or sleeps, as one that starts processes does twice for each. */
static double period_of(const struct thread_clocks *all, bool quiet)
{
	bool is_thinned = quiet && all->target.table->samples > DENSE_QUIET_SAMPLES;

	return fmax(pace_period(&all->target.pace, all->step), is_thinned ? PACE_FULL_PERIOD : 0);
}

/* With a first period that is drawn at random, a thread that lives for half a period is seen half
 * of the time. */
static int open_clock(struct thread_clocks *all, struct thread *thread, bool held,
		      double quiet_until)
{
	bool quiet = clock_seconds() < quiet_until;
	double period = period_of(all, quiet);
	struct thread_clock clock = { .tid = thread->public.tid,
				      .period = held ? period
						     : fmax(period * g_random_double(),
							    fmin(SHORTEST_PERIOD, period)),
				      .first_stands_for = period,
				      .last_record = clock_seconds(),
				      .quiet_until = quiet_until,
				      .is_quiet = quiet };
	struct perf_event_attr attr = clock_attr(clock.period, all->access);

	if (all->clocks.n >= all->most_clocks)
		return -EMFILE;
	/* While any event asks for them, the kernel describes each mapping of every process. */
	attr.mmap = clock.tells_mappings = !thread_table_is_churning(all->target.table);
	attr.disabled = attr.enable_on_exec = held;
	/* A new thread must be heard of at once. */
	attr.watermark = attr.wakeup_watermark = !quiet;

	int fd = perf_open(&attr, clock.tid, -1, -1);

	if (fd < 0)
		return fd;

	int err = ring_map_at_least(&clock.ring.ring, fd, ring_size(all->clocks.n),
				    RING_LEAST_FOR_STACKS);

	if (err) {
		close(fd);
		return err;
	}

	struct epoll_event wanted = { EPOLLIN, { .ptr = g_memdup2(&clock, sizeof(clock)) } };

	*ARRAY_ADD(all->clocks) = wanted.data.ptr;
	epoll_ctl(all->epoll_fd, EPOLL_CTL_ADD, fd, &wanted);
	thread->public.clocked_since = held ? 0 : clock_seconds();
	return 0;
}

static void close_clock(struct thread_clocks *all, size_t index)
{
	ring_close(&all->clocks.at[index]->ring.ring);
	g_free(all->clocks.at[index]);
	all->clocks.at[index] = all->clocks.at[--all->clocks.n];
}

static bool lacks_room(int err)
{
	return err == -EMFILE || err == -ENFILE || err == -ENOMEM;
}

/* The CPU time that it has used since this was last asked. */
static double read_work(struct thread *thread)
{
	struct thread_schedule schedule;
	double before = thread->unclocked_seconds;

	if (procfs_schedule(thread->public.pid, thread->public.tid, &schedule))
		thread->unclocked_seconds = schedule.running_seconds;
	return thread->unclocked_seconds - before;
}

static bool close_idlest(struct thread_clocks *all, double now)
{
	size_t idlest = 0;

	for (size_t i = 1; i < all->clocks.n; i++)
		if (all->clocks.at[i]->last_record < all->clocks.at[idlest]->last_record)
			idlest = i;
	if (!all->clocks.n || all->clocks.at[idlest]->last_record > now - IDLE_SECONDS)
		return false;

	struct thread *thread = thread_table_find(all->target.table, all->clocks.at[idlest]->tid);

	if (thread) {
		thread->public.clocked_since = INFINITY;
		read_work(thread);
	}
	close_clock(all, idlest);
	return true;
}

/* Gives clocks to the threads that have none, the busiest first. Returns the last error. */
static int review(struct thread_clocks *all)
{
	struct thread_table *table = all->target.table;
	double now = clock_seconds(), spent = clock_thread_seconds();
	ARRAY(struct candidate) candidates = { 0 };
	int err = 0;

	for (size_t i = 0; i < table->threads->len; i++) {
		struct thread *thread = table->threads->pdata[i];

		if (thread->announced && isinf(thread->public.clocked_since) && !thread->unsampled)
			*ARRAY_ADD(candidates) = (struct candidate){ thread, read_work(thread) };
	}
	SORT_DOWN(candidates, worked);
	ARRAY_EACH(candidate, candidates) {
		if (all->review_due > 0 && now > table->begins)
			losses_add(&table->losses, LOSS_NO_CLOCK, candidate->worked, now);
		if (!lacks_room(err))
			err = open_clock(all, candidate->thread, false, 0);
		if (lacks_room(err) && candidate->worked > 0 && close_idlest(all, now))
			err = open_clock(all, candidate->thread, false, 0);
	}
	ARRAY_FREE(candidates);
	all->review_due =
		now + CLAMP((clock_thread_seconds() - spent) / REVIEW_SHARE, REVIEW_PAUSE, 1);
	return err;
}

/* No record tells of what a thread did before it had its clock. */
static void catch_up(struct thread_table *table, struct thread *thread)
{
	pid_t pid = thread->public.pid, tid = thread->public.tid;
	struct thread_stat stat;

	if (pid == tid && procfs_stat(pid, tid, &stat) && stat.executed)
		thread->start_seconds = PROCESS_START_SECONDS;
	census_add_offspring(table, pid, tid);
}

/* Returns whether it is still listed. */
static bool welcome(struct thread_clocks *all, struct thread *thread)
{
	struct thread_table *table = all->target.table;

	thread->announced = true;
	thread->public.clocked_since = INFINITY;

	int err = open_clock(all, thread, false, 0);

	if (err == -ESRCH) {
		thread_table_ended(table, thread->public.tid,
				   thread->public.born + thread->start_seconds);
		return false;
	}
	if (err && !lacks_room(err))
		thread->unsampled = UNSAMPLED_PRIVILEGED;
	if (!err)
		catch_up(table, thread);
	return true;
}

/* Among fleeting processes, one gets a clock only once it has outlived its start. */
static bool must_wait(struct thread_clocks *all, struct thread *thread)
{
	if (thread->public.pid != thread->public.tid ||
	    !thread_table_is_churning(all->target.table))
		return false;
	thread->start_seconds = PROCESS_START_SECONDS;
	thread->public.clocked_since = INFINITY;
	if (!thread_is_fleeting(all->target.table, thread, clock_seconds()))
		return false;
	all->base.due = clock_seconds() + CHURN_PAUSE;
	return true;
}

static void welcome_new_threads(struct thread_clocks *all)
{
	const GPtrArray *threads = all->target.table->threads;

	all->base.due = INFINITY;
	for (size_t i = 0; i < threads->len;) {
		struct thread *thread = threads->pdata[i];

		i += thread->announced || must_wait(all, thread) || welcome(all, thread);
	}
	all->base.ready.at[0].events = isinf(all->base.due) ? POLLIN : 0;
}

static void set_period(const struct thread_clocks *all, struct thread_clock *clock)
{
	double period = period_of(all, clock->is_quiet);
	uint64_t nanoseconds = (uint64_t)(period * 1e9);

	if (clock->period != period && clock->first_stands_for <= 0 &&
	    !ioctl(clock->ring.ring.fd, PERF_EVENT_IOC_PERIOD, &nanoseconds))
		clock->period = period;
}

static void take_sample(struct thread_clocks *all, struct thread_clock *clock)
{
	double seconds = clock->first_stands_for > 0 ? clock->first_stands_for : clock->period;
	struct sample sample;

	clock->first_stands_for = 0;
	if (!clock_read_sample(&all->reader, &sample))
		return;

	struct thread *thread = thread_table_add(all->target.table, sample.pid, sample.tid, 0);

	thread->announced = true;
	if (!clock->tells_mappings)
		thread_table_check_code(all->target.table, &sample);
	sample.seconds = seconds;
	sample.light = pace_draw_light(all->step, all->target.table->spared, seconds) ||
		       (!all->target.table->fixed_pace && clock_ring_needs_haste(&clock->ring));
	if (thread_has_started(thread, sample.time))
		thread_table_deliver(all->target.table, &sample);
}

static void take_record(struct clock_reader *reader, struct clock_ring *ring, double time)
{
	struct thread_clocks *all = reader->owner;
	struct thread_clock *clock = (struct thread_clock *)ring;
	const struct task_record *task = (const void *)reader->record;

	clock->last_record = time;
	if (task->header.type == PERF_RECORD_SAMPLE) {
		take_sample(all, clock);
		return;
	}
	clock_pass_on(reader, time);
	if (task->header.type == PERF_RECORD_FORK && !all->stopped) {
		bool churns = task->pid == task->tid && thread_table_is_churning(reader->table);

		clock->quiet_until = churns ? time + QUIET_SECONDS : 0;
		welcome_new_threads(all);
	}
	/* A thread that runs exec keeps its clock, and takes the id of its process. */
	if (task->header.type == PERF_RECORD_COMM &&
	    task->header.misc & PERF_RECORD_MISC_COMM_EXEC) {
		clock->tid = (pid_t)task->pid;
		thread_table_find(reader->table, clock->tid)->announced = true;
	}
}

static void find_ended(const struct thread_clocks *all)
{
	struct epoll_event events[64];

	for (int n = epoll_wait(all->epoll_fd, events, G_N_ELEMENTS(events), 0); n-- > 0;)
		if (events[n].events & EPOLLHUP)
			((struct thread_clock *)events[n].data.ptr)->ended = true;
}

/* Whom a ring wakes is fixed when it is made, so a change takes a new clock. The old one is read
 * once more before it is closed. */
static void adapt_waking(struct thread_clocks *all, struct thread_clock *clock, double now)
{
	struct thread *thread = thread_table_find(all->target.table, clock->tid);

	if (clock->is_quiet)
		all->base.due = fmin(all->base.due, now + CHURN_PAUSE);
	if (!thread || clock->is_quiet == (now < clock->quiet_until))
		return;

	double clocked_since = thread->public.clocked_since;

	if (open_clock(all, thread, false, clock->quiet_until))
		return;
	thread->public.clocked_since = clocked_since; /* there is no gap */
	ioctl(clock->ring.ring.fd, PERF_EVENT_IOC_DISABLE, 0);
	clock->ended = true;
	all->base.due = fmin(all->base.due, now + CHURN_PAUSE);
}

static void drain(struct sampler *sampler)
{
	struct thread_clocks *all = (struct thread_clocks *)sampler;

	find_ended(all);
	ARRAY_EACH(clock, all->clocks)
		clock_reader_add(&all->reader, &(*clock)->ring);
	clock_reader_run(&all->reader);
	if (all->stopped)
		return;
	for (size_t i = all->clocks.n; i-- > 0;)
		if (all->clocks.at[i]->ended)
			close_clock(all, i);
		else
			set_period(all, all->clocks.at[i]);
	welcome_new_threads(all);
	for (size_t i = all->clocks.n; i-- > 0;)
		adapt_waking(all, all->clocks.at[i], clock_seconds());
	if (clock_seconds() >= all->review_due)
		review(all);
}

static bool is_losing(struct sampler *sampler)
{
	ARRAY_EACH(clock, ((struct thread_clocks *)sampler)->clocks)
		if (clock_ring_is_full(&(*clock)->ring))
			return true;
	return false;
}

static void slow_down(struct sampler *sampler, size_t step)
{
	((struct thread_clocks *)sampler)->step = step;
}

static void stop(struct sampler *sampler)
{
	struct thread_clocks *all = (struct thread_clocks *)sampler;

	all->stopped = true;
	ARRAY_EACH(clock, all->clocks)
		ioctl((*clock)->ring.ring.fd, PERF_EVENT_IOC_DISABLE, 0);
}

static void free_sampler(struct sampler *sampler)
{
	struct thread_clocks *all = (struct thread_clocks *)sampler;

	while (all->clocks.n)
		close_clock(all, 0);
	close(all->epoll_fd);
	ARRAY_FREE(all->clocks);
	ARRAY_FREE(all->reader.unread);
	ARRAY_FREE(sampler->ready);
	g_free(all);
}

/* Half of the descriptors are left for all else. */
static size_t count_most_clocks(void)
{
	struct rlimit descriptors = { 0 };
	size_t for_cpus = 2 * (size_t)sysconf(_SC_NPROCESSORS_ONLN);

	getrlimit(RLIMIT_NOFILE, &descriptors);
	return MIN(MAX(MOST_CLOCKS, for_cpus), descriptors.rlim_cur / 2);
}

int thread_clocks_new(struct sampler **out, const struct sampler_target *target, enum access access)
{
	int epoll_fd = epoll_create1(EPOLL_CLOEXEC);

	if (epoll_fd < 0)
		return -errno;

	struct thread_clocks *all = g_new0(struct thread_clocks, 1);
	const GPtrArray *threads = target->table->threads;

	all->base = (struct sampler){ .due = INFINITY,
				      .drain = drain,
				      .is_losing = is_losing,
				      .slow_down = slow_down,
				      .stop = stop,
				      .free = free_sampler };
	*ARRAY_ADD(all->base.ready) = (struct pollfd){ .fd = epoll_fd, .events = POLLIN };
	all->target = *target;
	all->access = access;
	all->epoll_fd = epoll_fd;
	all->most_clocks = count_most_clocks();
	all->reader.table = target->table;
	all->reader.take = take_record;
	all->reader.owner = all;
	for (size_t i = 0; i < threads->len; i++) {
		((struct thread *)threads->pdata[i])->announced = true;
		((struct thread *)threads->pdata[i])->public.clocked_since = INFINITY;
	}

	int err = target->held && threads->len ? open_clock(all, threads->pdata[0], true, 0)
					       : review(all);

	if (all->clocks.n) {
		*out = &all->base;
		return 0;
	}
	for (size_t i = 0; i < threads->len; i++) {
		((struct thread *)threads->pdata[i])->announced = false;
		((struct thread *)threads->pdata[i])->public.clocked_since = 0;
	}
	free_sampler(&all->base);
	return err ? err : -ESRCH;
}
