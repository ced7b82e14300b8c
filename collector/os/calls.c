#include "collector/os/calls.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/futex.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* To move so many bytes takes about as long as the rest of the call. */
#define EVEN_FILE_BYTES 4096.0
#define EVEN_SOCKET_BYTES 32768.0

struct call {
	enum call_kind kind;
	bool has_file; /* as its first argument */
	bool has_size; /* as its third */
};

static const struct call calls[] = {
	[SYS_read] = { CALL_READ, true, true },
	[SYS_pread64] = { CALL_READ, true, true },
	[SYS_recvfrom] = { CALL_READ, true, true },
	[SYS_readv] = { CALL_READ, true, false },
	[SYS_preadv] = { CALL_READ, true, false },
	[SYS_preadv2] = { CALL_READ, true, false },
	[SYS_recvmsg] = { CALL_READ, true, false },
	[SYS_recvmmsg] = { CALL_READ, true, false },
	[SYS_write] = { CALL_WRITE, true, true },
	[SYS_pwrite64] = { CALL_WRITE, true, true },
	[SYS_sendto] = { CALL_WRITE, true, true },
	[SYS_writev] = { CALL_WRITE, true, false },
	[SYS_pwritev] = { CALL_WRITE, true, false },
	[SYS_pwritev2] = { CALL_WRITE, true, false },
	[SYS_sendmsg] = { CALL_WRITE, true, false },
	[SYS_sendmmsg] = { CALL_WRITE, true, false },
	[SYS_sendfile] = { CALL_WRITE, true, false },
	[SYS_fsync] = { CALL_SYNC, true, false },
	[SYS_fdatasync] = { CALL_SYNC, true, false },
	[SYS_sync_file_range] = { CALL_SYNC, true, false },
	[SYS_syncfs] = { CALL_SYNC, true, false },
	[SYS_sync] = { .kind = CALL_SYNC },
	[SYS_msync] = { .kind = CALL_SYNC },
	[SYS_flock] = { CALL_LOCK_WAIT, true, false },
	[SYS_semop] = { .kind = CALL_CONDITION_WAIT },
	[SYS_semtimedop] = { .kind = CALL_CONDITION_WAIT },
#ifdef SYS_poll /* newer architectures have only the calls that take a signal mask */
	[SYS_poll] = { .kind = CALL_POLL },
	[SYS_select] = { .kind = CALL_POLL },
	[SYS_epoll_wait] = { .kind = CALL_POLL },
	[SYS_pause] = { .kind = CALL_SLEEP },
	[SYS_fork] = { .kind = CALL_TASK },
	[SYS_vfork] = { .kind = CALL_TASK },
#endif
	[SYS_ppoll] = { .kind = CALL_POLL },
	[SYS_pselect6] = { .kind = CALL_POLL },
	[SYS_epoll_pwait] = { .kind = CALL_POLL },
	[SYS_epoll_pwait2] = { .kind = CALL_POLL },
	[SYS_io_uring_enter] = { .kind = CALL_POLL },
	[SYS_accept] = { .kind = CALL_POLL },
	[SYS_accept4] = { .kind = CALL_POLL },
	[SYS_nanosleep] = { .kind = CALL_SLEEP },
	[SYS_clock_nanosleep] = { .kind = CALL_SLEEP },
	[SYS_restart_syscall] = { .kind = CALL_SLEEP },
	[SYS_sched_yield] = { .kind = CALL_SLEEP },
	[SYS_rt_sigsuspend] = { .kind = CALL_SLEEP },
	[SYS_rt_sigtimedwait] = { .kind = CALL_SLEEP },
	[SYS_wait4] = { .kind = CALL_CHILD_WAIT },
	[SYS_waitid] = { .kind = CALL_CHILD_WAIT },
	[SYS_mmap] = { .kind = CALL_MEMORY },
	[SYS_munmap] = { .kind = CALL_MEMORY },
	[SYS_mremap] = { .kind = CALL_MEMORY },
	[SYS_mprotect] = { .kind = CALL_MEMORY },
	[SYS_madvise] = { .kind = CALL_MEMORY },
	[SYS_brk] = { .kind = CALL_MEMORY },
	[SYS_clone] = { .kind = CALL_TASK },
	[SYS_clone3] = { .kind = CALL_TASK },
	[SYS_execve] = { .kind = CALL_TASK },
	[SYS_exit] = { .kind = CALL_TASK },
	[SYS_exit_group] = { .kind = CALL_TASK },
};

static struct call call_of(const struct sample *sample)
{
	bool listed = sample->syscall >= 0 && sample->syscall < (long)G_N_ELEMENTS(calls);

	return listed ? calls[sample->syscall] : (struct call){ 0 };
}

/* glibc's mutexes use the plain wait, and its conditions, joins and semaphores the one with a bit
 * set. A mutex with waiters holds 2, or has the waiters' bit; a barrier holds its round. */
static enum call_kind futex_kind(const uint64_t *arguments)
{
	uint32_t expected = (uint32_t)arguments[2];

	switch ((int)arguments[1] & FUTEX_CMD_MASK) {
	case FUTEX_WAIT:
		return expected == 2 || expected & FUTEX_WAITERS ? CALL_LOCK_WAIT
								 : CALL_CONDITION_WAIT;
	case FUTEX_WAIT_BITSET: /* read-write locks wait for 2 or 3 */
		return expected == 2 || expected == 3 ? CALL_LOCK_WAIT : CALL_CONDITION_WAIT;
	case FUTEX_LOCK_PI:
		return CALL_LOCK_WAIT;
	default:
		return CALL_WAKE;
	}
}

enum call_kind call_kind_of(const struct sample *sample)
{
	if (!sample->at_syscall)
		return CALL_NONE;
	if (sample->syscall == SYS_futex)
		return futex_kind(sample->syscall_arguments);
	return MAX(call_of(sample).kind, CALL_OTHER);
}

enum os_event call_running_event(enum call_kind kind)
{
	switch (kind) {
	case CALL_READ:
	case CALL_WRITE:
		return OS_CALLS_TRANSFER;
	case CALL_SYNC:
		return OS_CALLS_SYNC;
	case CALL_LOCK_WAIT:
	case CALL_CONDITION_WAIT:
	case CALL_WAKE:
		return OS_CALLS_FUTEX;
	case CALL_SLEEP:
		return OS_CALLS_YIELD;
	case CALL_MEMORY:
		return OS_CALLS_MEMORY;
	case CALL_TASK:
		return OS_CALLS_TASK;
	default:
		return OS_EVENTS;
	}
}

static bool is_socket_call(long number)
{
	return number == SYS_recvfrom || number == SYS_recvmsg || number == SYS_recvmmsg ||
	       number == SYS_sendto || number == SYS_sendmsg || number == SYS_sendmmsg;
}

static bool is_bulk_call(long number)
{
	return number == SYS_copy_file_range || number == SYS_splice || number == SYS_vmsplice ||
	       number == SYS_fallocate || number == SYS_readahead;
}

/* If it is a read or a write, its third argument is the size. Others have a pointer there, or else
 * little. */
static double bytes_of_unknown_call(const struct sample *sample, struct transfer_sizes usual)
{
	uint64_t third = sample->syscall_arguments[2];

	return third > INT_MAX ? 0 : MIN((double)third, MAX(usual.read, usual.written));
}

static double brevity_of(double bytes, double even_bytes)
{
	return even_bytes / (even_bytes + bytes);
}

double call_brevity(const struct sample *sample, struct transfer_sizes usual)
{
	enum call_kind kind = call_kind_of(sample);
	double asked = call_of(sample).has_size ? (double)sample->syscall_arguments[2] : 0;
	double mean = kind == CALL_READ ? usual.read : usual.written;

	if (kind == CALL_NONE)
		return brevity_of(MAX(usual.read, usual.written), EVEN_FILE_BYTES);
	if (sample->syscall < 0)
		return brevity_of(bytes_of_unknown_call(sample, usual), EVEN_FILE_BYTES);
	if (kind != CALL_READ && kind != CALL_WRITE)
		return (kind == CALL_OTHER || kind == CALL_POLL) && !is_bulk_call(sample->syscall);
	if (is_socket_call(sample->syscall)) /* which the totals leave out */
		return brevity_of(asked, EVEN_SOCKET_BYTES);
	/* A read often asks for much more than it gets. */
	if (!asked || (kind == CALL_READ && mean > 0))
		return brevity_of(asked ? MIN(asked, mean) : mean, EVEN_FILE_BYTES);
	return brevity_of(asked, EVEN_FILE_BYTES);
}

static void file_link(const struct sample *sample, char *link, size_t size)
{
	snprintf(link, size, "/proc/%d/fd/%d", sample->tid, (int)sample->syscall_arguments[0]);
}

static bool is_on_disk(const struct sample *sample)
{
	struct statx file;
	char link[48];

	file_link(sample, link, sizeof(link));
	/* Without the flag, a network file system that hangs would hang us too. */
	return !statx(AT_FDCWD, link, AT_STATX_DONT_SYNC, STATX_TYPE, &file) &&
	       (S_ISREG(file.stx_mode) || S_ISBLK(file.stx_mode));
}

enum wait_kind call_wait_of(const struct sample *sample)
{
	if (sample->kind != SAMPLE_BLOCKED)
		return WAIT_UNKNOWN;
	switch (call_kind_of(sample)) {
	case CALL_READ:
	case CALL_WRITE:
		return is_on_disk(sample) ? WAIT_DISK : WAIT_STREAM;
	case CALL_SYNC:
		return WAIT_DISK;
	case CALL_LOCK_WAIT:
		return WAIT_LOCK;
	case CALL_CONDITION_WAIT:
		return WAIT_CONDITION;
	case CALL_POLL:
		return WAIT_POLL;
	case CALL_SLEEP:
		return WAIT_SLEEP;
	case CALL_CHILD_WAIT:
	case CALL_TASK:
		return WAIT_CHILD;
	case CALL_NONE: /* a page fault */
	case CALL_MEMORY:
		return WAIT_MEMORY;
	default:
		return WAIT_UNKNOWN;
	}
}

enum os_event call_blocked_event(enum wait_kind wait)
{
	static const enum os_event events[WAIT_KINDS] = {
		[WAIT_UNKNOWN] = OS_EVENTS,
		[WAIT_LOCK] = OS_BLOCKED_LOCK,
		[WAIT_CONDITION] = OS_BLOCKED_CONDITION,
		[WAIT_CHILD] = OS_BLOCKED_CHILD,
		[WAIT_DISK] = OS_BLOCKED_DISK,
		[WAIT_STREAM] = OS_BLOCKED_STREAM,
		[WAIT_POLL] = OS_BLOCKED_POLL,
		[WAIT_SLEEP] = OS_BLOCKED_SLEEP,
		[WAIT_MEMORY] = OS_BLOCKED_MEMORY,
	};

	return events[wait];
}

const char *call_name_of(const struct sample *sample)
{
	bool known = sample->at_syscall && (size_t)sample->syscall < system_call_count;

	return known ? system_call_names[sample->syscall] : NULL;
}

static void add_clue(const struct os_counts *counts, size_t site, const struct tally_clue *clue,
		     const enum os_event *events)
{
	for (; *events != OS_EVENTS; events++)
		tally_add_clue(counts->tally, site, counts->index[*events], clue);
}

static void add_file_clue(const struct os_counts *counts, const struct sighting *sighting,
			  enum call_kind kind)
{
	static const enum os_event events[] = { OS_KERNEL,     OS_CALLS,	  OS_CALLS_TRANSFER,
						OS_CALLS_SYNC, OS_TRANSFER_CALLS, OS_BYTES_PER_CALL,
						OS_BLOCKED,    OS_BLOCKED_DISK,	  OS_BLOCKED_STREAM,
						OS_DISK_BYTES, OS_CALLS_BRIEF,	  OS_CALLS_BULK,
						OS_EVENTS };
	const struct sample *sample = sighting->sample;
	uint64_t size = sample->syscall_arguments[2];
	char link[48], name[PATH_MAX], detail[64];

	file_link(sample, link, sizeof(link));

	ssize_t length = readlink(link, name, sizeof(name) - 1);
	struct tally_clue clue = { .weight = sample->seconds,
				   .object = length > 0 ? name : NULL,
				   .detail = call_of(sample).has_size ? detail : NULL };

	name[MAX(length, 0)] = '\0';
	snprintf(detail, sizeof(detail), "%" PRIu64 " byte%s per %s", size, size == 1 ? "" : "s",
		 kind == CALL_READ ? "read" : "write");
	if (!clue.object && !clue.detail)
		return;
	add_clue(counts, sighting->site, &clue, events);
	if (kind == CALL_READ || kind == CALL_WRITE)
		tally_add_clue(counts->tally, sighting->site,
			       counts->index[kind == CALL_READ ? OS_READ_CALLS : OS_WRITE_CALLS],
			       &clue);
}

static void add_futex_clue(const struct os_counts *counts, const struct sighting *sighting)
{
	static const enum os_event events[] = {
		OS_CALLS_FUTEX,	       OS_BLOCKED, OS_BLOCKED_LOCK, OS_BLOCKED_CONDITION,
		OS_VOLUNTARY_SWITCHES, OS_WAKEUPS, OS_EVENTS
	};
	const struct sample *sample = sighting->sample;
	struct tally_clue clue = { .weight = sample->seconds,
				   .data = space_locate_data(sighting->space, &sample->snapshot,
							     sample->syscall_arguments[0]) };

	if (clue.data.kind != DATA_UNKNOWN)
		add_clue(counts, sighting->site, &clue, events);
}

void call_add_clues(const struct os_counts *counts, const struct sighting *sighting,
		    enum call_kind kind)
{
	if (sighting->sample->syscall == SYS_futex)
		add_futex_clue(counts, sighting);
	else if (call_of(sighting->sample).has_file)
		add_file_clue(counts, sighting, kind);
}
