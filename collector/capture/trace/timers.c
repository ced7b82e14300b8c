#include "collector/capture/trace/timers.h"

#include <math.h>
#include <sys/syscall.h>
#include <time.h>

#include "collector/capture/pace.h"
#include "collector/capture/procfs.h"

/* Tells our signals from any other. */
#define TIMER_MARK 0x61647669

void timers_add_thread(struct timers *timers, pid_t tid, pid_t own_tid)
{
	*ARRAY_ADD(timers->threads) =
		(struct thread_timer){ .tid = tid, .own_tid = own_tid, .id = -1 };
}

void timers_end_thread(struct timers *timers, pid_t tid)
{
	for (size_t i = timers->threads.n; i-- > 0;) {
		struct thread_timer *timer = &timers->threads.at[i];

		if (timer->tid != tid)
			continue;
		timer->tid = 0;
		if (timer->id < 0)
			*timer = timers->threads.at[--timers->threads.n];
	}
}

bool timers_match(const struct timers *timers, double period)
{
	ARRAY_EACH(timer, timers->threads)
		if (!timer->tid || timer->period != period)
			return false;
	return period > 0 || !timers->signal_ignored;
}

static bool set_disposition(struct remote *remote, void (*handler)(int))
{
	uint64_t action[4] = { (uint64_t)handler }; /* the kernel's struct sigaction */

	return !remote_call(remote, SYS_rt_sigaction,
			    (uint64_t[4]){ TIMER_SIGNAL, remote->scratch, 0, 8 }, action,
			    sizeof(action));
}

static int create_timer(struct remote *remote, pid_t own_tid)
{
	struct {
		struct sigevent event;
		int id;
	} data = { .event = { .sigev_notify = SIGEV_THREAD_ID,
			      .sigev_signo = TIMER_SIGNAL,
			      .sigev_value.sival_int = TIMER_MARK,
			      ._sigev_un._tid = own_tid } };
	/* As pthread_getcpuclockid() makes it. */
	uint64_t clock = ~(uint64_t)own_tid << 3 | 6;
	uint64_t arguments[4] = { clock, remote->scratch, remote->scratch + sizeof(data.event) };

	return remote_call(remote, SYS_timer_create, arguments, &data, sizeof(data)) ? -1 : data.id;
}

static struct timespec timespec_of(double seconds)
{
	return (struct timespec){ (time_t)seconds,
				  (long)((seconds - (double)(time_t)seconds) * 1e9) };
}

static void apply_to_thread(struct thread_timer *timer, struct remote *remote, double period)
{
	/* From a random start, a thread that is shorter than the period has its fair chance. */
	double first = fmax(period * g_random_double() - pace_tick_seconds() / 2, 1e-9);
	struct itimerspec setting = { timespec_of(period), timespec_of(first) };

	if (timer->period == period)
		return;
	timer->period = period;
	if (period > 0 && timer->id < 0)
		timer->id = create_timer(remote, timer->own_tid);
	if (timer->id < 0)
		return;
	if (period > 0) {
		remote_call(remote, SYS_timer_settime,
			    (uint64_t[4]){ timer->id, 0, remote->scratch }, &setting,
			    sizeof(setting));
	} else {
		remote_call(remote, SYS_timer_delete, (uint64_t[4]){ timer->id }, NULL, 0);
		timer->id = -1;
	}
}

void timers_apply(struct timers *timers, struct remote *remote, const char *status, double period)
{
	uint64_t bit = 1ULL << (TIMER_SIGNAL - 1);
	bool ignored = procfs_field(status, "SigIgn", 16) & bit;

	if (period > 0 && !ignored && !(procfs_field(status, "SigCgt", 16) & bit)) {
		if (!set_disposition(remote, SIG_IGN))
			return;
		timers->signal_ignored = true;
	}
	for (size_t i = timers->threads.n; i-- > 0 && !remote->lost;) {
		struct thread_timer *timer = &timers->threads.at[i];

		apply_to_thread(timer, remote, timer->tid ? period : 0);
		if (!timer->tid)
			*timer = timers->threads.at[--timers->threads.n];
	}
	if (period > 0 || !timers->signal_ignored || remote->lost)
		return;
	/* To ignore it once more throws away the signals that are still queued. */
	if (ignored && set_disposition(remote, SIG_IGN))
		set_disposition(remote, SIG_DFL);
	timers->signal_ignored = false;
}

bool timers_sent(const siginfo_t *info)
{
	return info->si_code == SI_TIMER && info->si_value.sival_int == TIMER_MARK;
}

double timers_period(const struct timers *timers, pid_t tid)
{
	ARRAY_EACH(timer, timers->threads)
		if (timer->tid == tid)
			return timer->period;
	return 0;
}
