#include "collector/os/ledger.h"

#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "collector/capture/procfs.h"

/* With fewer samples, a stretch often lacks one at the place where its counts arose. */
#define ENOUGH_ENTRIES 16
/* A stretch goes on for at most so many, in wait of one that shows where its tasks were started. */
#define MOST_ENTRIES 512
/* How much more of a count goes to a sample that shows its cause than to any other. */
#define SHOWS_CAUSE 200.0
/* About what a page fault costs, to tell how much unsampled kernel time faults can explain. */
#define FAULT_SECONDS 1e-6
/* What one can cost, in a virtual machine or with its share of the unmapping. */
#define SLOW_FAULT_SECONDS 8e-6
/* Samples that lie so close together are taken to be in the same loop. */
#define SAME_CODE_BYTES 128

/* That of a thread that has ended stays as it was. */
static void read_affinity(struct ledger *ledger)
{
	cpu_set_t allowed;

	if (!sched_getaffinity(ledger->tid, sizeof(allowed), &allowed))
		ledger->allowed = allowed;
}

struct ledger *ledger_new(const struct capture_thread *thread, const struct ledger *sibling,
			  enum access access)
{
	struct ledger *ledger = g_new0(struct ledger, 1);

	ledger->pid = thread->pid;
	ledger->tid = thread->tid;
	ledger->born = thread->born;
	ledger->refaults =
		sibling ? refaults_share(sibling->refaults) : refaults_new(thread->born <= 0);
	read_affinity(ledger);
	if (thread->born <= 0) {
		ledger_read(ledger, thread, access);
		memset(ledger->unspread, 0, sizeof(ledger->unspread));
		ledger->unsampled = 0;
	}
	ledger->stretch = (struct stretch){ .began = MAX(ledger->read_at, thread->born),
					    .has_gaps = thread->clocked_since > ledger->read_at };
	return ledger;
}

void ledger_free(struct ledger *ledger)
{
	refaults_release(ledger->refaults, NULL);
	ARRAY_FREE(ledger->entries);
	ARRAY_FREE(ledger->previous);
	g_free(ledger);
}

static void count_fault_time(const struct os_counts *counts, size_t site, double seconds)
{
	os_count(counts, site, OS_KERNEL, seconds);
	os_count(counts, site, OS_KERNEL_FAULTS, seconds);
	os_count(counts, site, OS_FAULTING, seconds);
}

/* At ACCESS_USER, the entry may only be a sample near the calls. */
static void count_call_time(const struct os_counts *counts, const struct ledger_entry *entry,
			    double seconds)
{
	enum os_event by_call = call_running_event(entry->call);

	os_count(counts, entry->site, OS_KERNEL, seconds);
	if (entry->call != CALL_NONE)
		os_count(counts, entry->site, OS_CALLS, seconds);
	if (by_call != OS_EVENTS)
		os_count(counts, entry->site, by_call, seconds);
	os_count(counts, entry->site, OS_CALLS_BRIEF, seconds * entry->brevity);
	if (by_call == OS_CALLS_TRANSFER || entry->call == CALL_NONE || entry->call == CALL_OTHER)
		os_count(counts, entry->site, OS_CALLS_BULK, seconds * (1 - entry->brevity));
}

bool ledger_ran_near(const struct ledger *ledger, uint64_t pc)
{
	for (size_t i = 0; i < MIN(ledger->places_seen, G_N_ELEMENTS(ledger->places)); i++)
		if (ledger->places[i] - pc + SAME_CODE_BYTES <= 2 * SAME_CODE_BYTES)
			return true;
	return false;
}

void ledger_add(struct ledger *ledger, const struct os_counts *counts, enum access access,
		const struct sighting *sighting)
{
	const struct sample *sample = sighting->sample;
	struct ledger_entry *entry = ARRAY_ADD(ledger->entries);

	*entry = (struct ledger_entry){ .site = sighting->site,
					.focus = tally_focus(counts->tally),
					.seconds = sample->seconds,
					.brevity = call_brevity(sample, ledger->sizes),
					.call = call_kind_of(sample),
					.blocked = sample->kind == SAMPLE_BLOCKED,
					.in_kernel = sample->in_kernel || sample->at_syscall };
	ledger->fresh = true;
	os_count(counts, entry->site, OS_THREAD_SECONDS, entry->seconds);
	call_add_clues(counts, sighting, entry->call);
	if (entry->blocked) {
		enum os_event by_call = call_blocked_event(sighting->wait);

		os_count(counts, entry->site, OS_BLOCKED, entry->seconds);
		if (by_call != OS_EVENTS)
			os_count(counts, entry->site, by_call, entry->seconds);
		return;
	}
	if (entry->call != CALL_NONE)
		count_call_time(counts, entry, entry->seconds);
	else if (entry->in_kernel)
		count_fault_time(counts, entry->site, entry->seconds);
	if (access == ACCESS_USER && ledger->last_time > 0)
		entry->missed =
			CLAMP((sample->time - ledger->last_time) / entry->seconds - 1, 0, 8);
	if (access == ACCESS_USER || (access == ACCESS_TIMER && entry->in_kernel))
		ledger->unsampled -= entry->seconds;
	ledger->last_time = sample->time;
	if (!ledger_ran_near(ledger, sample->snapshot.pc))
		ledger->places[ledger->places_seen++ % G_N_ELEMENTS(ledger->places)] =
			sample->snapshot.pc;
	ledger->running += entry->seconds;
}

/* Totals only rise. One that cannot be read any more comes as 0. */
static double advance(double *total, double now)
{
	double increase = MAX(now - *total, 0);

	*total += increase;
	return increase;
}

static void update_size(double *size, double bytes, double calls)
{
	if (calls > 0)
		*size = MAX(bytes / calls, 1);
}

static void read_transfers(struct ledger *ledger, double *totals)
{
	char text[256];

	procfs_read(ledger->pid, ledger->tid, "io", text, sizeof(text));
	totals[OS_READ_CALLS] = (double)procfs_field(text, "syscr", 10);
	totals[OS_WRITE_CALLS] = (double)procfs_field(text, "syscw", 10);
	totals[OS_TRANSFER_CALLS] = totals[OS_READ_CALLS] + totals[OS_WRITE_CALLS];
	totals[OS_TRANSFER_BYTES] = totals[OS_BYTES_PER_CALL] =
		(double)(procfs_field(text, "rchar", 10) + procfs_field(text, "wchar", 10));
	totals[OS_DISK_BYTES] = (double)(procfs_field(text, "read_bytes", 10) +
					 procfs_field(text, "write_bytes", 10));
	update_size(&ledger->sizes.read,
		    advance(&ledger->bytes_read, (double)procfs_field(text, "rchar", 10)),
		    totals[OS_READ_CALLS] - ledger->totals[OS_READ_CALLS]);
	update_size(&ledger->sizes.written,
		    advance(&ledger->bytes_written, (double)procfs_field(text, "wchar", 10)),
		    totals[OS_WRITE_CALLS] - ledger->totals[OS_WRITE_CALLS]);
}

static void read_status(const struct ledger *ledger, double *totals)
{
	char text[PROCFS_STATUS_SIZE];

	procfs_read(ledger->pid, ledger->tid, "status", text, sizeof(text));
	refaults_see_size(ledger->refaults, text);
	totals[OS_VOLUNTARY_SWITCHES] = (double)procfs_field(text, "voluntary_ctxt_switches", 10);
	totals[OS_WAKEUPS] = totals[OS_VOLUNTARY_SWITCHES];
	totals[OS_INVOLUNTARY_SWITCHES] =
		(double)procfs_field(text, "nonvoluntary_ctxt_switches", 10);
}

/* The CPU time of the process's ended threads and reaped children. */
static double ended_seconds(pid_t pid, const struct thread_stat *stat)
{
	struct timespec whole;
	clockid_t clock;

	if (clock_getcpuclockid(pid, &clock) || clock_gettime(clock, &whole))
		return 0;

	double seconds = (double)whole.tv_sec + (double)whole.tv_nsec * 1e-9;
	struct id_list threads = procfs_threads(pid);
	struct thread_schedule schedule;

	ARRAY_EACH(tid, threads)
		if (procfs_schedule(pid, *tid, &schedule))
			seconds -= schedule.running_seconds;
	ARRAY_FREE(threads);
	return seconds + stat->children_user_seconds + stat->children_kernel_seconds;
}

/* What it costs to start and end threads and processes is charged to the one that started them, as
 * far as the CPU time of all that ended is not in their own samples. */
static double read_brief_tasks(struct ledger *ledger, const struct capture_thread *thread,
			       const struct thread_stat *stat)
{
	if (thread->brief_seconds <= ledger->brief_seconds)
		return 0;

	double ended = ended_seconds(ledger->pid, stat);

	if (ledger->brief_seconds <= 0)
		ledger->ended_before = ended - thread->offspring_seconds;
	ledger->brief_seconds = thread->brief_seconds;
	return MIN(ended - ledger->ended_before - thread->offspring_seconds, thread->brief_seconds);
}

void ledger_read(struct ledger *ledger, const struct capture_thread *thread, enum access access)
{
	double totals[OS_EVENTS] = { 0 };
	struct thread_schedule schedule = { 0 };
	struct thread_stat stat = { 0 };

	ledger->fresh = false;
	ledger->read_at = clock_seconds();
	procfs_schedule(ledger->pid, ledger->tid, &schedule);
	if (procfs_stat(ledger->pid, ledger->tid, &stat)) {
		read_transfers(ledger, totals);
		read_status(ledger, totals);
		read_affinity(ledger);
	}
	if (thread) {
		totals[OS_BRIEF_TASKS] = read_brief_tasks(ledger, thread, &stat);
		totals[OS_THREADS_STARTED] = thread->threads_started;
		totals[OS_PROCESSES_STARTED] = thread->processes_started;
	}
	totals[OS_MINOR_FAULTS] = (double)stat.minor_faults;
	totals[OS_MAJOR_FAULTS] = (double)stat.major_faults;
	totals[OS_QUEUED] = schedule.queued_seconds;
	for (size_t i = 0; i < OS_EVENTS; i++)
		ledger->unspread[i] += advance(&ledger->totals[i], totals[i]);

	double cpu = advance(&ledger->cpu_seconds, schedule.running_seconds);
	double kernel = advance(&ledger->kernel_seconds, stat.kernel_seconds);
	struct stretch *stretch = &ledger->stretch;

	stretch->cpu_seconds += cpu;
	stretch->kernel_seconds += kernel;
	stretch->user_seconds += advance(&ledger->user_seconds, stat.user_seconds);
	stretch->has_gaps |= thread && thread->clocked_since > stretch->began;
	/* At ACCESS_USER no sample is taken in the kernel. A timer's sample shows a system call,
	 * but not a fault. */
	if (access == ACCESS_USER)
		ledger->unsampled += cpu;
	else if (access == ACCESS_TIMER)
		ledger->unsampled += kernel;
	if (thread && thread->shares_samples)
		ledger->unsampled = MIN(ledger->unsampled, 0);
}

/* How likely it is that `event` arose where this sample was taken, for each second of it. */
static double affinity(const struct ledger_entry *entry, enum os_event event)
{
	bool reads = entry->call == CALL_READ, writes = entry->call == CALL_WRITE, shows_cause;
	double plain = entry->blocked ? 1e-3 : 1 + entry->missed;

	switch (event) {
	case OS_MINOR_FAULTS:
		shows_cause = entry->in_kernel && entry->call == CALL_NONE;
		break;
	case OS_MAJOR_FAULTS:
		return entry->blocked && entry->call == CALL_NONE ? SHOWS_CAUSE : plain;
	case OS_VOLUNTARY_SWITCHES:
	case OS_WAKEUPS:
		return entry->blocked || entry->call != CALL_NONE ? SHOWS_CAUSE : plain;
	case OS_READ_CALLS:
		shows_cause = reads;
		break;
	case OS_WRITE_CALLS:
		shows_cause = writes;
		break;
	case OS_TRANSFER_CALLS:
	case OS_TRANSFER_BYTES:
	case OS_BYTES_PER_CALL:
	case OS_DISK_BYTES:
		shows_cause = reads || writes || entry->call == CALL_SYNC;
		break;
	case OS_BRIEF_TASKS:
	case OS_THREADS_STARTED:
	case OS_PROCESSES_STARTED:
		shows_cause = entry->call == CALL_TASK;
		break;
	case OS_CALLS:
		shows_cause = entry->call != CALL_NONE;
		break;
	case OS_KERNEL_FAULTS:
		return entry->call == CALL_NONE ? plain : plain / SHOWS_CAUSE;
	default:
		return entry->blocked ? plain : 1;
	}
	return shows_cause ? plain * SHOWS_CAUSE : plain;
}

/* Gives each entry its part of `amount`. OS_CALLS and OS_KERNEL_FAULTS stand for kernel time. */
static void spread(const struct ledger *ledger, const struct os_counts *counts, enum access access,
		   enum os_event event, double amount)
{
	bool is_kernel_time = event == OS_CALLS || event == OS_KERNEL_FAULTS;
	bool is_unsampled = event == OS_BRIEF_TASKS || (is_kernel_time && access == ACCESS_USER);
	double sum = 0;

	if (amount <= 0)
		return;
	ARRAY_EACH(entry, ledger->entries)
		sum += entry->seconds * affinity(entry, event);
	if (sum <= 0)
		return;
	ARRAY_EACH(entry, ledger->entries) {
		double part = amount * entry->seconds * affinity(entry, event) / sum;

		tally_set_focus(counts->tally, entry->focus);
		if (event == OS_CALLS)
			count_call_time(counts, entry, part);
		else if (event == OS_KERNEL_FAULTS)
			count_fault_time(counts, entry->site, part);
		else
			os_count(counts, entry->site, event, part);
		if (event == OS_MINOR_FAULTS)
			refaults_add(ledger->refaults, entry->site, part);
		if (is_unsampled) {
			tally_add_running(counts->tally, entry->site, part);
			os_count(counts, entry->site, OS_THREAD_SECONDS, part);
		}
		if (is_unsampled && event != OS_KERNEL_FAULTS)
			tally_add_unseen_calls(counts->tally, entry->site, part);
		if (is_kernel_time || is_unsampled)
			tally_add_kernel(counts->tally, entry->site, part);
	}
	tally_set_focus(counts->tally, NONE);
}

static void spread_kernel_time(struct ledger *ledger, const struct os_counts *counts,
			       enum access access)
{
	double faults = ledger->unspread[OS_MINOR_FAULTS] + ledger->unspread[OS_MAJOR_FAULTS];
	double period = 0, per_fault = SLOW_FAULT_SECONDS;

	ARRAY_EACH(entry, ledger->entries) {
		if (entry->blocked)
			continue;
		period = entry->seconds;
		if (entry->call != CALL_NONE && entry->call != CALL_MEMORY)
			per_fault = FAULT_SECONDS;
	}

	/* Up to a period has passed that the next sample will stand for. */
	double seconds = ledger->unsampled - (access == ACCESS_USER ? period : 0);

	if (seconds <= 0)
		return;

	double in_faults = access == ACCESS_USER ? MIN(seconds, faults * per_fault) : seconds;

	ledger->unsampled -= seconds;
	spread(ledger, counts, access, OS_KERNEL_FAULTS, in_faults);
	spread(ledger, counts, access, OS_CALLS, seconds - in_faults);
	if (access == ACCESS_USER)
		ledger->running += seconds;
}

/* Each of a tracer's samples makes the thread leave its CPU once. */
static void discount_tracer(struct ledger *ledger)
{
	ARRAY_EACH(entry, ledger->entries) {
		ledger->unspread[OS_VOLUNTARY_SWITCHES] -= !entry->blocked;
		ledger->unspread[OS_WAKEUPS] -= !entry->blocked;
	}
}

/* Where samples are missing, time without one need not be the kernel's, and the others must not
 * bear the counts of the whole stretch. They keep their share; the rest stays unjudged. */
static void keep_seen_share(struct ledger *ledger, enum access access)
{
	const struct stretch *stretch = &ledger->stretch;
	double coarse = stretch->user_seconds + stretch->kernel_seconds, seen = 0;
	double kernel = coarse > 0 ? stretch->cpu_seconds * stretch->kernel_seconds / coarse : 0;
	double visible = stretch->cpu_seconds - (access == ACCESS_USER ? kernel : 0);

	ARRAY_EACH(entry, ledger->entries)
		seen += entry->blocked ? 0 : entry->seconds;

	double share = visible > seen ? seen / visible : 1;

	for (size_t i = 0; i < OS_EVENTS; i++)
		if (i != OS_BRIEF_TASKS && i != OS_THREADS_STARTED && i != OS_PROCESSES_STARTED)
			ledger->unspread[i] *= share; /* those three come from the capture */
	if (access == ACCESS_USER)
		ledger->unsampled = MIN(ledger->unsampled, share * kernel);
	else if (access == ACCESS_TIMER)
		ledger->unsampled -= (1 - share) * stretch->kernel_seconds;
}

static bool shows_start(const struct ledger_entry *entry)
{
	return entry->call == CALL_TASK && !entry->blocked;
}

/* Brief tasks ran all through the stretch. Piled up at the few samples of their starts, their time
 * would leave gaps in which the program seems to stand still. */
static void widen_starts(const struct ledger *ledger, struct tally *tally)
{
	ARRAY_EACH(entry, ledger->entries) {
		if (!shows_start(entry))
			continue;
		tally_set_focus(tally, entry->focus);
		tally_widen_focus(tally, entry->site, ledger->stretch.began, ledger->read_at);
	}
	tally_set_focus(tally, NONE);
}

/* Such a thread mostly waits, and is seldom seen to start one. */
static bool mostly_starts_tasks(const struct ledger *ledger)
{
	return ledger->unspread[OS_BRIEF_TASKS] > ledger->stretch.cpu_seconds;
}

/* Only samples of the kernel are sure to show a start before long. */
static bool has_enough_entries(const struct ledger *ledger, enum access access)
{
	bool is_placed = access != ACCESS_KERNEL || !mostly_starts_tasks(ledger);

	ARRAY_EACH(entry, ledger->entries)
		is_placed |= shows_start(entry);
	return ledger->entries.n >= (is_placed ? ENOUGH_ENTRIES : MOST_ENTRIES);
}

void ledger_settle(struct ledger *ledger, const struct os_counts *counts, enum access access,
		   double latest_loss, bool last)
{
	bool is_short = !has_enough_entries(ledger, access);

	if (is_short && !last)
		return;
	if (ledger->stretch.has_gaps || latest_loss > ledger->stretch.began)
		keep_seen_share(ledger, access);
	if (ledger->traced)
		discount_tracer(ledger);
	if (is_short) /* a short end borrows the stretch before it */
		ARRAY_EACH(entry, ledger->previous)
			*ARRAY_ADD(ledger->entries) = *entry;
	if (mostly_starts_tasks(ledger))
		widen_starts(ledger, counts->tally);
	ledger->stretch = (struct stretch){ .began = ledger->read_at };
	spread_kernel_time(ledger, counts, access);
	for (size_t i = 0; i < OS_EVENTS; i++) {
		spread(ledger, counts, access, i, ledger->unspread[i]);
		ledger->unspread[i] = 0;
	}
	ledger->previous.n = 0;
	ARRAY_EACH(entry, ledger->entries)
		*ARRAY_ADD(ledger->previous) = *entry;
	ledger->entries.n = 0;
	if (last)
		refaults_release(g_steal_pointer(&ledger->refaults), counts);
}
