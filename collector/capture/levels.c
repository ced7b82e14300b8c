#include "collector/capture/levels.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/capture/perf_sampler.h"
#include "collector/capture/preload/preload_sampler.h"
#include "collector/capture/trace/trace_sampler.h"

enum access capture_best_access(void)
{
	if (!perf_sampler_check(ACCESS_KERNEL))
		return ACCESS_KERNEL;
	return perf_sampler_check(ACCESS_USER) ? ACCESS_TIMER : ACCESS_USER;
}

void capture_warm_up_during(void (*work)(void *context), void *context)
{
	pid_t child = fork();

	if (!child)
		_exit(perf_sampler_check(ACCESS_USER) ? 1 : 0);
	work(context);
	if (child > 0)
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}

static bool setting_forbids_perf(void)
{
	g_autofree char *level = NULL;

	return g_file_get_contents("/proc/sys/kernel/perf_event_paranoid", &level, NULL, NULL) &&
	       strtol(level, NULL, 10) > 2;
}

static const char *perf_remedy(int err)
{
	switch (-err) {
	case EACCES:
		if (setting_forbids_perf())
			return "run `sudo sysctl kernel.perf_event_paranoid=2` to allow it";
		if (!perf_sampler_check(ACCESS_USER))
			return "the process is not yours to measure; run advise as its owner, or with sudo";
		return "a seccomp filter or a security module forbids it; run `advise doctor`";
	case EPERM:
	case ENOSYS:
		return "a seccomp filter forbids it; in a container, add `--cap-add PERFMON`";
	case EMFILE:
		return "raise `ulimit -n`";
	case ENOMEM:
		return "raise `ulimit -l` or kernel.perf_event_mlock_kb";
	default:
		return "run `advise doctor` to see what is in the way";
	}
}

static void do_nothing(struct sampler *sampler)
{
	(void)sampler;
}

static void keep_pace(struct sampler *sampler, size_t step)
{
	(void)sampler, (void)step;
}

static void free_absent(struct sampler *sampler)
{
	g_free(sampler);
}

/* Waiting threads and the kernel's totals can still be seen. */
static struct sampler *absent_sampler(const struct sampler_target *target,
				      enum unsampled_reason reason)
{
	struct sampler *sampler = g_new(struct sampler, 1);

	*sampler = (struct sampler){ .due = INFINITY,
				     .drain = do_nothing,
				     .slow_down = keep_pace,
				     .stop = do_nothing,
				     .free = free_absent };
	target->table->why_unsampled = unsampled_text(reason);
	thread_table_note(target->table, "%s", unsampled_text(reason));
	return sampler;
}

static int open_without_perf(struct sampler **out, const struct capture_options *options,
			     const struct sampler_target *target)
{
	if (options->trace)
		return trace_sampler_new(out, target);
	if (!target->held)
		*out = absent_sampler(target, UNSAMPLED_ALREADY_RUNNING);
	else if (preload_sampler_new(out, target))
		*out = absent_sampler(target, UNSAMPLED_NO_SAFE_TIMER);
	return 0;
}

int levels_open_sampler(struct sampler **out, enum access *access,
			const struct capture_options *options, const struct sampler_target *target)
{
	int refusal = 0;

	for (*access = MIN(options->access, ACCESS_KERNEL); *access > ACCESS_TIMER; --*access) {
		refusal = perf_sampler_new(out, target, *access);
		if (!refusal)
			return 0;
	}
	int err = open_without_perf(out, options, target);

	if (refusal && err)
		return error_set(err, "perf_event_open was refused (%s): %s. Without it, %s",
				 strerror(-refusal), perf_remedy(refusal), error_text());
	if (refusal)
		thread_table_note(target->table, "perf_event_open was refused (%s): %s",
				  strerror(-refusal), perf_remedy(refusal));
	return err;
}
