/* Attaches to a child that is blocked in read(), as training does, at every level of access. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/capture/procfs.h"
#include "collector/host.h"
#include "collector/recorder.h"
#include "tests/support/unit.h"

#define WORK_SECONDS 0.1
#define LEAST_ROUNDS 30

struct child {
	pid_t pid;
	int go, done;
};

struct seen {
	pid_t pid;
	double main_running, others_running, sleeping;
	size_t samples, with_stack, with_thread_pointer, with_vectors;
};

static void repeat(void (*step)(void))
{
	for (double end = clock_thread_seconds() + WORK_SECONDS; clock_thread_seconds() < end;)
		step();
}

/* Not inlined, so that all threads run the same code. */
__attribute__((noinline)) static void spin(void)
{
	for (volatile int i = 0; i < 50000; i++)
		continue;
}

static void doze(void)
{
	usleep((useconds_t)(WORK_SECONDS * 1e5));
}

static void spin_a_while(void)
{
	repeat(spin);
}

/* The parent sleeps between its rounds over the blocked threads. */
static uint64_t parent_rounds(void)
{
	char status[PROCFS_STATUS_SIZE];

	procfs_read(getppid(), getppid(), "status", status, sizeof(status));
	return procfs_field(status, "voluntary_ctxt_switches", 10);
}

/* On a busy machine the parent could miss all of a phase that had a fixed length. */
static void until_seen(void (*phase)(void))
{
	uint64_t enough = parent_rounds() + LEAST_ROUNDS;

	do
		phase();
	while (parent_rounds() < enough);
}

static void *spin_with_signals_blocked(void *unused)
{
	sigset_t all;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, NULL);
	until_seen(spin_a_while);
	return unused;
}

/* The longer a thread has waited, the more seldom it is visited, so the sleep matches the wait. */
static void thread_then_sleep(void)
{
	double start = clock_seconds();
	pthread_t thread;

	pthread_create(&thread, NULL, spin_with_signals_blocked, NULL);
	pthread_join(thread, NULL);
	g_usleep((gulong)((clock_seconds() - start) * 1e6));
	until_seen(doze);
}

static void write_a_little(void)
{
	int fd = open("/dev/null", O_WRONLY);

	for (int i = 0; i < 1000; i++)
		syscall(SYS_write, fd, "abc", 3);
	close(fd);
}

static void small_writes(void)
{
	repeat(write_a_little);
}

static void *touch_new_pages(size_t size)
{
	volatile char *pages =
		mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (size_t i = 0; i < size; i += 4096)
		pages[i] = 1;
	spin();
	return (void *)pages;
}

static void fault_a_little(void)
{
	munmap(touch_new_pages(1 << 20), 1 << 20);
}

static void faults_that_are_kept(void)
{
	for (int i = 0; i < 1000; i++)
		touch_new_pages(32 << 10);
}

static void faults(void)
{
	repeat(fault_a_little);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *take_lock(void *unused)
{
	pthread_mutex_lock(&lock);
	pthread_mutex_unlock(&lock);
	return unused;
}

static void hold_lock(void)
{
	pthread_t thread;

	pthread_mutex_lock(&lock);
	pthread_create(&thread, NULL, take_lock, NULL);
	until_seen(spin_a_while);
	pthread_mutex_unlock(&lock);
	pthread_join(thread, NULL);
}

static void uneven_threads(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, spin_with_signals_blocked, NULL);
	repeat(spin);
	pthread_join(thread, NULL);
	for (int i = 0; i < 4; i++) /* a busy machine's ticks find the thread running only seldom */
		until_seen(spin_a_while);
}

static void *spin_seen(void *unused)
{
	for (int i = 0; i < 2; i++)
		until_seen(spin_a_while);
	return unused;
}

static void run_on_one_cpu(size_t n)
{
	pthread_t threads[4];
	cpu_set_t one;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	sched_setaffinity(0, sizeof(one), &one);
	for (size_t i = 1; i < n; i++)
		pthread_create(&threads[i], NULL, spin_seen, NULL);
	spin_seen(NULL);
	for (size_t i = 1; i < n; i++)
		pthread_join(threads[i], NULL);
}

static void one_thread_on_one_cpu(void)
{
	run_on_one_cpu(1);
}

static void two_threads_on_one_cpu(void)
{
	run_on_one_cpu(2);
}

static void join_then_other_work(void)
{
	pthread_t thread;

	pthread_create(&thread, NULL, spin_with_signals_blocked, NULL);
	pthread_join(thread, NULL);
	for (int i = 0; i < 4; i++)
		until_seen(small_writes);
}

static void *spin_once(void *unused)
{
	spin();
	return unused;
}

static void brief_threads(void)
{
	for (int i = 0; i < 1000; i++) {
		pthread_t thread;

		pthread_create(&thread, NULL, spin_once, NULL);
		pthread_join(thread, NULL);
	}
}

static void nothing(void)
{
}

/* The child runs `job` once for each byte that it is sent, and answers with a byte. */
static struct child child_start(void (*job)(void))
{
	int go[2], done[2];
	char byte;

	assert_int_equal(pipe(go) | pipe(done), 0);

	struct child child = { fork(), go[1], done[0] };
	struct thread_wait wait;

	if (!child.pid) {
		close(go[1]);
		while (read(go[0], &byte, 1) == 1) {
			job();
			if (write(done[1], &byte, 1) != 1)
				break;
		}
		_exit(42);
	}
	close(go[0]);
	close(done[1]);
	while (!procfs_wait(child.pid, child.pid, &wait))
		usleep(100);
	return child;
}

static void child_release(void *child)
{
	assert_int_equal(write(((struct child *)child)->go, "", 1), 1);
}

static void child_end(const struct child *child)
{
	int status = 0;

	close(child->go);
	assert_int_equal(waitpid(child->pid, &status, 0), child->pid);
	assert_int_equal(status, 42 << 8);
	close(child->done);
}

static struct capture_options options_for(const struct child *child, void **state)
{
	enum access access = (enum access)(uintptr_t)*state;

	if (access > capture_best_access())
		skip();
	return (struct capture_options){ .pid = child->pid,
					 .access = access,
					 .trace = true,
					 .until_fd = child->done,
					 .fixed_rate = 1000 };
}

static void on_sample(void *context, const struct sample *sample)
{
	struct seen *seen = context;

	if (sample->kind == SAMPLE_BLOCKED) {
		seen->sleeping += sample->syscall == SYS_clock_nanosleep ? sample->seconds : 0;
	} else {
		*(sample->tid == seen->pid ? &seen->main_running : &seen->others_running) +=
			sample->seconds;
		seen->samples++;
		seen->with_stack += sample->snapshot.stack_size > 0;
		seen->with_thread_pointer += sample->snapshot.thread_pointer != 0;
		seen->with_vectors += sample->snapshot.vectors != NULL;
	}
}

static void on_remap(void *context, pid_t pid, bool replaced)
{
	(void)context, (void)pid, (void)replaced;
}

static void on_end(void *context, pid_t pid)
{
	(void)context, (void)pid;
}

static void on_tick(void *context, double time)
{
	(void)context, (void)time;
}

static void on_note(void *context, const char *text)
{
	(void)context;
	if (!strstr(text, "could not keep up")) /* as on any busy machine */
		fail_msg("%s", text);
}

static struct capture *attach(const struct child *child, void **state, struct seen *seen)
{
	const struct capture_sink sink = { seen, on_sample, on_remap, on_end, on_tick, on_note };
	const struct capture_options options = options_for(child, state);
	struct capture *capture = NULL;

	*seen = (struct seen){ .pid = child->pid };
	if (capture_new(&capture, &options, &sink))
		fail_msg("%s", error_text());
	assert_int_equal(capture_access(capture), options.access);
	return capture;
}

static void run_job(struct capture *capture, struct child *child)
{
	struct capture_result result;
	char byte;

	child_release(child);
	assert_int_equal(capture_run(capture, &result), 0);
	assert_int_equal(result.exit_status, -1);
	assert_int_equal(read(child->done, &byte, 1), 1);
}

static void weights_add_up_to_the_time_spent(void **state)
{
	struct child child = child_start(thread_then_sleep);
	struct seen seen;
	struct capture *capture = attach(&child, state, &seen);

	run_job(capture, &child);
	capture_free(capture);
	child_end(&child);
	assert_true(seen.others_running > WORK_SECONDS / 2);
	assert_true(seen.main_running < seen.others_running / 2);
	assert_true(seen.sleeping > WORK_SECONDS / 4);
	assert_true(seen.with_stack > seen.samples / 2);
	assert_int_equal(seen.with_vectors, *state == (void *)ACCESS_TIMER ? seen.samples : 0);
	assert_true(seen.with_thread_pointer > 0);
}

static size_t count_descriptors(void)
{
	GDir *folder = g_dir_open("/proc/self/fd", 0, NULL);
	size_t n = 0;

	while (g_dir_read_name(folder))
		n++;
	g_dir_close(folder);
	return n;
}

static void attaching_leaves_nothing_behind(void **state)
{
	struct child child = child_start(nothing);
	size_t descriptors = count_descriptors();
	char before[PROCFS_STATUS_SIZE], after[PROCFS_STATUS_SIZE];
	struct seen seen;

	procfs_read(child.pid, child.pid, "status", before, sizeof(before));
	for (int i = 0; i < 100; i++) {
		struct capture *capture = attach(&child, state, &seen);

		if (i % 10)
			run_job(capture, &child);
		capture_free(capture);
	}
	procfs_read(child.pid, child.pid, "status", after, sizeof(after));
	assert_int_equal(procfs_field(after, "TracerPid", 10), 0);
	assert_int_equal(procfs_field(after, "SigIgn", 16), procfs_field(before, "SigIgn", 16));
	assert_int_equal(procfs_field(after, "SigBlk", 16), procfs_field(before, "SigBlk", 16));
	assert_true(procfs_read(child.pid, child.pid, "../../timers", after, sizeof(after)) <= 0);
	assert_int_equal(count_descriptors(), descriptors);
	child_end(&child);
}

static struct recording *record_os(void (*job)(void), void **state)
{
	struct child child = child_start(job);
	const struct recorder_options options = { .capture = options_for(&child, state),
						  .sources = SOURCE_OS,
						  .ready = child_release,
						  .context = &child };
	struct recording *recording = NULL;
	int status;

	assert_int_equal(recorder_run(&options, &recording, &status), 0);
	child_end(&child);
	return recording;
}

static double total_of(const struct recording *recording, const char *name)
{
	size_t event = event_table_find(&recording->events, name);
	double total = 0;

	assert_int_not_equal(event, NONE);
	ARRAY_EACH(region, recording->regions)
		total += region->counts[event];
	return total;
}

static void os_counts_calls_and_bytes(void **state)
{
	struct recording *recording = record_os(small_writes, state);
	double calls = total_of(recording, "os:write-calls");

	assert_true(calls > 10000);
	assert_near(total_of(recording, "os:read-write-bytes") / calls, 3, 0.1);
	assert_true(total_of(recording, "os:kernel-time") > WORK_SECONDS / 20);
	assert_true(total_of(recording, "os:time-in-brief-calls") >
		    10 * total_of(recording, "os:time-in-bulk-transfers"));
	recording_free(recording);
}

static void os_counts_faults(void **state)
{
	struct recording *recording = record_os(faults, state);

	assert_true(total_of(recording, "os:minor-page-faults") > 2000);
	assert_true(total_of(recording, "os:refaulted-pages") > 1000);
	assert_true(total_of(recording, "os:read-write-calls") < 10);
	recording_free(recording);
	recording = record_os(faults_that_are_kept, state);
	assert_true(total_of(recording, "os:refaulted-pages") <
		    total_of(recording, "os:minor-page-faults") / 4);
	recording_free(recording);
}

static void os_tells_a_lock_from_a_join(void **state)
{
	struct recording *locked = record_os(hold_lock, state);
	struct recording *joined = record_os(thread_then_sleep, state);

	assert_true(total_of(locked, "os:blocked-on-lock") > WORK_SECONDS / 4);
	assert_true(total_of(joined, "os:blocked-on-lock") < WORK_SECONDS / 4);
	assert_true(total_of(joined, "os:blocked-on-condition") > WORK_SECONDS / 4);
	assert_true(total_of(joined, "os:blocked-in-sleep") > WORK_SECONDS / 4);
	assert_near(total_of(locked, "os:threads-started"), 1, 0.01);
	recording_free(locked);
	recording_free(joined);
}

static void os_sees_a_thread_work_alone(void **state)
{
	struct recording *recording = record_os(uneven_threads, state);

	assert_true(host_cpu_count() == 1 ||
		    total_of(recording, "os:cpus-left-idle-by-fellows") > WORK_SECONDS / 4);
	assert_true(total_of(recording, "os:workers-of-same-job-idle") > WORK_SECONDS / 2);
	assert_true(total_of(recording, "os:cpu-time-beyond-peers") > 0);
	recording_free(recording);
}

static void os_forgets_workers_that_were_joined(void **state)
{
	struct recording *recording = record_os(join_then_other_work, state);

	assert_true(total_of(recording, "os:workers-of-same-job-idle") <
		    total_of(recording, "os:time-in-system-calls") / 2);
	recording_free(recording);
}

static void os_counts_threads_against_their_affinity(void **state)
{
	struct recording *alone = record_os(one_thread_on_one_cpu, state);
	struct recording *crowded = record_os(two_threads_on_one_cpu, state);

	assert_true(total_of(alone, "os:time-with-more-threads-than-cpus") == 0);
	assert_true(total_of(crowded, "os:time-with-more-threads-than-cpus") > WORK_SECONDS / 2);
	assert_true(total_of(crowded, "os:threads-without-a-cpu") > WORK_SECONDS / 4);
	assert_true(total_of(crowded, "os:own-threads-per-allowed-cpu") > WORK_SECONDS);
	recording_free(alone);
	recording_free(crowded);
}

static void os_charges_brief_threads_to_their_starter(void **state)
{
	struct recording *recording = record_os(brief_threads, state);
	double running = 0;

	ARRAY_EACH(region, recording->regions)
		running += region->running;
	assert_true(total_of(recording, "os:threads-started") > 500);
	assert_true(total_of(recording, "os:time-in-brief-threads") > 0.002);
	assert_true(running > total_of(recording, "os:time-in-brief-threads"));
	recording_free(recording);
}

#define AT(test, access)                                                                           \
	{                                                                                          \
#test " at " #access, test, NULL, NULL, (void *)(access)                           \
	}
#define WITH_PERF(test) AT(test, ACCESS_KERNEL), AT(test, ACCESS_USER)
#define AT_ALL_LEVELS(test) WITH_PERF(test), AT(test, ACCESS_TIMER)

int main(void)
{
	const struct CMUnitTest tests[] = {
		AT_ALL_LEVELS(weights_add_up_to_the_time_spent),
		AT_ALL_LEVELS(attaching_leaves_nothing_behind),
		AT_ALL_LEVELS(os_counts_calls_and_bytes),
		AT_ALL_LEVELS(os_counts_faults),
		AT_ALL_LEVELS(os_tells_a_lock_from_a_join),
		AT_ALL_LEVELS(os_charges_brief_threads_to_their_starter),
		AT_ALL_LEVELS(os_sees_a_thread_work_alone),
		AT(os_forgets_workers_that_were_joined, ACCESS_KERNEL),
		AT(os_counts_threads_against_their_affinity, ACCESS_KERNEL),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
