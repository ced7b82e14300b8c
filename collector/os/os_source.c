/* What the operating system knows of each thread: where it waits, what it asks of the kernel, and
 * how it fares beside the other threads. None of it needs a privilege. */
#include "collector/host.h"
#include "collector/os/ledger.h"

/* So many ended threads are remembered as peers of those that still run. */
#define ENDED_KEPT 128
/* A sibling is a fellow worker if it has used this much of the CPU time that a thread has. */
#define PEER_SHARE 0.02

struct os {
	const struct capture *capture;
	enum access access;
	unsigned cpus;
	bool begun;
	struct os_counts counts;
	GHashTable *live; /* ledgers by thread id */
	GQueue ended;	  /* ledgers, the latest first */
};

struct peers {
	uint64_t pc; /* of the thread whose peers they are */
	unsigned n, idle;
	unsigned idle_on_same_job;
	double running;
};

static struct ledger *open_ledger(struct os *os, const struct capture_thread *thread)
{
	const struct ledger *leader = g_hash_table_lookup(os->live, GINT_TO_POINTER(thread->pid));
	struct ledger *ledger = ledger_new(thread, leader, os->access);

	ledger->traced = capture_stops_threads(os->capture);
	g_hash_table_insert(os->live, GINT_TO_POINTER(thread->tid), ledger);
	return ledger;
}

static int os_open(void **state, const struct source_context *context)
{
	struct os *os = g_new0(struct os, 1);

	os->capture = context->capture;
	os->access = capture_access(context->capture);
	os->cpus = host_cpu_count();
	os->live = g_hash_table_new(NULL, NULL);
	os_counts_init(&os->counts, context);
	*state = os;
	return 0;
}

static void consider_peer(struct peers *peers, const struct ledger *ledger,
			  const struct ledger *other, bool idle)
{
	if (!other || other == ledger || other->pid != ledger->pid ||
	    other->running < PEER_SHARE * ledger->running)
		return;
	peers->n++;
	peers->idle += idle;
	/* A thread that has joined its workers goes on to code that they never ran. */
	peers->idle_on_same_job += idle && ledger_ran_near(other, peers->pc);
	peers->running += other->running;
}

/* Threads that are each bound to a CPU of their own do not compete, so the CPUs of all count. */
static void count_crowding(const struct os *os, size_t site, double seconds)
{
	const struct capture_thread *thread;
	unsigned busy = 0;
	cpu_set_t allowed;

	CPU_ZERO(&allowed);
	for (size_t i = 0; (thread = capture_thread_at(os->capture, i)); i++) {
		const struct ledger *ledger =
			thread->waiting
				? NULL
				: g_hash_table_lookup(os->live, GINT_TO_POINTER(thread->tid));

		if (!ledger || !ledger->places_seen)
			continue;
		busy++;
		CPU_OR(&allowed, &allowed, &ledger->allowed);
	}

	unsigned cpus = CPU_COUNT(&allowed) ? (unsigned)CPU_COUNT(&allowed) : os->cpus;

	os_count(&os->counts, site, OS_OWN_THREADS_PER_CPU, seconds * busy / cpus);
	if (busy <= cpus)
		return;
	os_count(&os->counts, site, OS_OVERSUBSCRIBED, seconds);
	os_count(&os->counts, site, OS_THREADS_IN_EXCESS, seconds * (busy - cpus) / busy);
}

/* Counts what the other threads do while this one runs. */
static void count_company(const struct os *os, const struct ledger *ledger,
			  const struct sighting *sighting)
{
	size_t site = sighting->site;
	double seconds = sighting->sample->seconds;
	const struct capture_thread *thread;
	struct peers peers = { .pc = sighting->sample->snapshot.pc };
	unsigned runnable = 0;

	for (size_t i = 0; (thread = capture_thread_at(os->capture, i)); i++) {
		runnable += !thread->waiting;
		consider_peer(&peers, ledger,
			      g_hash_table_lookup(os->live, GINT_TO_POINTER(thread->tid)),
			      thread->waiting);
	}
	/* Those that ended before this one began belong to an earlier round of work. */
	for (const GList *link = os->ended.head; link; link = link->next) {
		const struct ledger *other = link->data;

		if (other->ended > ledger->born && other->born > 0)
			consider_peer(&peers, ledger, other, true);
	}
	os_count(&os->counts, site, OS_RUNNABLE_PER_CPU, seconds * runnable / os->cpus);
	if (!peers.n)
		return;

	/* What an even division of the job would gain. With more workers than CPUs, that is nothing
	 * as long as enough of them are busy. */
	unsigned busy = peers.n - peers.idle + 1;
	unsigned usable = MIN(busy + peers.idle_on_same_job, os->cpus);

	os_count(&os->counts, site, OS_CPUS_UNUSED, seconds * (1 - (double)busy / usable));
	if (peers.idle_on_same_job)
		os_count(&os->counts, site, OS_FELLOWS_IDLE,
			 seconds * peers.idle_on_same_job /
				 (peers.n - peers.idle + peers.idle_on_same_job));
	os_count(&os->counts, site, OS_PEERS_BUSY, seconds * (peers.n - peers.idle) / peers.n);
	os_count(&os->counts, site, OS_AHEAD_OF_PEERS,
		 seconds * (1 - peers.running / peers.n / ledger->running));
}

static void os_sample(void *state, const struct sighting *sighting)
{
	struct os *os = state;
	const struct sample *sample = sighting->sample;
	const struct capture_thread *thread = capture_thread(os->capture, sample->tid);

	if (!thread || sample->seconds <= 0)
		return;

	struct ledger *ledger = g_hash_table_lookup(os->live, GINT_TO_POINTER(sample->tid));

	if (!ledger)
		ledger = open_ledger(os, thread);
	ledger_add(ledger, &os->counts, os->access, sighting);
	if (sample->kind != SAMPLE_RUNNING)
		return;
	count_company(os, ledger, sighting);
	count_crowding(os, sighting->site, sample->seconds);
}

static void read_ledgers(const struct os *os)
{
	GHashTableIter each;
	void *value;

	g_hash_table_iter_init(&each, os->live);
	while (g_hash_table_iter_next(&each, NULL, &value)) {
		struct ledger *ledger = value;
		const struct capture_thread *thread = capture_thread(os->capture, ledger->tid);
		/* At ACCESS_USER, a thread that stays in the kernel runs without giving samples. */
		bool unseen = os->access == ACCESS_USER && thread && !thread->waiting;

		if (ledger->fresh || unseen || !thread)
			ledger_read(ledger, thread, os->access);
	}
}

static void update_ledgers(struct os *os, bool last)
{
	GHashTableIter each;
	void *value;

	read_ledgers(os);

	double latest_loss = capture_latest_loss(os->capture);

	g_hash_table_iter_init(&each, os->live);
	while (g_hash_table_iter_next(&each, NULL, &value)) {
		struct ledger *ledger = value;
		const struct capture_thread *thread = capture_thread(os->capture, ledger->tid);

		ledger_settle(ledger, &os->counts, os->access, latest_loss, last || !thread);
		if (thread)
			continue;
		g_hash_table_iter_remove(&each);
		ledger->ended = MAX(ledger->last_time, ledger->born);
		g_queue_push_head(&os->ended, ledger);
		if (os->ended.length > ENDED_KEPT)
			ledger_free(g_queue_pop_tail(&os->ended));
	}
}

static void os_tick(void *state, double time)
{
	struct os *os = state;
	const struct capture_thread *thread;

	(void)time;
	for (size_t i = 0; !os->begun && (thread = capture_thread_at(os->capture, i)); i++)
		open_ledger(os, thread);
	if (os->begun)
		update_ledgers(os, false);
	os->begun = true;
}

static void os_finish(void *state)
{
	struct os *os = state;

	update_ledgers(os, true);
	if (os->access != ACCESS_KERNEL)
		tally_set_counted(os->counts.tally, os->counts.index[OS_KERNEL_FAULTS], 0);
}

static void os_close(void *state)
{
	struct os *os = state;

	g_list_free_full(g_hash_table_get_values(os->live), (GDestroyNotify)ledger_free);
	g_queue_clear_full(&os->ended, (GDestroyNotify)ledger_free);
	g_hash_table_destroy(os->live);
	g_free(os);
}

const struct event_source os_source = {
	.source = SOURCE_OS,
	.open = os_open,
	.sample = os_sample,
	.tick = os_tick,
	.finish = os_finish,
	.close = os_close,
};
