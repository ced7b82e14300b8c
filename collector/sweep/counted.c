#include "collector/sweep/counted.h"

#include <errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "collector/os/counters.h"
#include "collector/sweep/families.h"
#include "collector/sweep/live_events.h"
#include "collector/workload/runner.h"

enum {
	MOST_ROUNDS = 3,
	/* With more hardware events than these, there is time for fewer variants of each family. */
	EVENTS_FOR_THREE_VARIANTS = 250,
	EVENTS_FOR_TWO_VARIANTS = 500,
	PAIR = 2, /* indexed by ROLE_FAULT and ROLE_COUNTERCASE */
};

#define SEARCH_UNIT "search"
#define RUN_SECONDS 0.001
#define SHORTEST_RUN_SECONDS 0.0003
#define TIMING_SECONDS 0.01
/* What counting one kernel may take. It sets the rounds, and shortens runs for many groups. */
#define FEW_GROUPS_SECONDS 0.012
#define MANY_GROUPS_SECONDS 0.25

struct job {
	const struct catalogue_family *family;
	unsigned number;
	char *unit;
};

struct job_list {
	ARRAY_FIELDS(struct job);
};

/* What the child reports. All of it is scaled to `work` units of the kernel. */
struct outcome {
	double slowdown, work;
	double running[PAIR], blocked[PAIR];
	float counts[]; /* the fault's, then the counter-case's */
};

struct task {
	const struct live_events *live;
	const struct job *job;
};

struct run {
	struct variant *variant;
	enum role role;
	uint64_t n;
};

static double cpu_seconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void run_kernel(void *context)
{
	const struct run *run = context;

	variant_run(run->variant, run->role, run->n);
}

static void time_run(struct run *run, double *running, double *blocked)
{
	double process = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
	double thread = cpu_seconds(CLOCK_THREAD_CPUTIME_ID), start = clock_seconds();

	run_kernel(run);
	*blocked =
		fmax(clock_seconds() - start - (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - thread), 0);
	*running = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - process;
}

static void run_nothing(G_GNUC_UNUSED void *context)
{
}

/* The calls that start and stop a group are system events too; an empty run shows how many. */
static void count_group(const struct live_events *live, const struct group *group, struct run *run,
			double *counts)
{
	group_count_or_split(&live->events, group, run_kernel, run, counts);
	if (live->events.at[group->events[0]].source != SOURCE_OS)
		return;

	g_autofree double *own = g_new0(double, live->events.n);

	group_count(&live->events, group, run_nothing, NULL, own);
	for (const size_t *event = group->events; event < group->events + group->n; event++)
		counts[*event] -= fmin(own[*event], counts[*event]);
}

/* A new order each round keeps drift and warming from following any event. */
static void count_round(const struct live_events *live, struct run *run, uint64_t *random,
			double *counts)
{
	size_t n = live->groups.n, *order = g_new0(size_t, n + 1);

	for (size_t i = 0; i < n; i++) {
		size_t other = kernel_random(random) % (i + 1);

		order[i] = order[other];
		order[other] = i;
	}
	for (size_t i = 0; i < live->events.n; i++)
		counts[i] = NAN;
	for (size_t i = 0; i < n; i++)
		count_group(live, &live->groups.at[order[i]], run, counts);
	os_counters_count_usage(&live->events, run_kernel, run, counts);
	g_free(order);
}

static double median_of_counted(const double *values, size_t stride, size_t n)
{
	double counted[MOST_ROUNDS];
	size_t kept = 0;

	for (size_t i = 0; i < n; i++)
		if (!isnan(values[i * stride]))
			counted[kept++] = values[i * stride];
	return kept ? gsl_stats_median(counted, 1, kept) : NAN;
}

static void count_role(const struct live_events *live, struct variant *variant, enum role role,
		       double unit_seconds, struct outcome *outcome)
{
	size_t n = live->events.n;
	double runs = (double)live->groups.n + 2;
	double seconds = CLAMP(MANY_GROUPS_SECONDS / runs, SHORTEST_RUN_SECONDS, RUN_SECONDS);
	size_t rounds = runs * seconds <= FEW_GROUPS_SECONDS ? MOST_ROUNDS : 1;
	struct run run = { variant, role, (uint64_t)fmax(round(seconds / unit_seconds), 1) };
	double scale = outcome->work / (double)run.n, *counts = g_new(double, rounds *n);
	double running[MOST_ROUNDS], blocked[MOST_ROUNDS];
	uint64_t random = variant_params(variant)->seed + role;

	run_kernel(&run);
	for (size_t i = 0; i < MOST_ROUNDS; i++) {
		time_run(&run, &running[i], &blocked[i]);
		if (i < rounds)
			count_round(live, &run, &random, &counts[i * n]);
	}
	outcome->running[role] = gsl_stats_median(running, 1, MOST_ROUNDS) * scale;
	outcome->blocked[role] = gsl_stats_median(blocked, 1, MOST_ROUNDS) * scale;
	for (size_t i = 0; i < n; i++)
		outcome->counts[role * n + i] =
			(float)(median_of_counted(&counts[i], n, rounds) * scale);
	g_free(counts);
}

static const struct kernel_family *kernel_of(const struct job *job)
{
	return variant_build(job->family, job->number)->family;
}

/* Each thread of a kernel takes a descriptor for each event of a group. */
static void allow_all_descriptors(void)
{
	struct rlimit limit;

	if (!getrlimit(RLIMIT_NOFILE, &limit)) {
		limit.rlim_cur = limit.rlim_max;
		setrlimit(RLIMIT_NOFILE, &limit);
	}
}

static void count_variant(struct variant *variant, void *context, void *results)
{
	const struct task *task = context;
	struct outcome *outcome = results;
	struct variant_timing timing = variant_time(variant, TIMING_SECONDS);

	allow_all_descriptors();
	outcome->slowdown = timing.slowdown;
	outcome->work = ceil(RUN_SECONDS / timing.fast_seconds);
	if (kernel_of(task->job)->slow)
		count_role(task->live, variant, ROLE_FAULT, timing.slow_seconds, outcome);
	count_role(task->live, variant, ROLE_COUNTERCASE, timing.fast_seconds, outcome);
}

static struct measurement make_row(const struct job *job, enum role role,
				   const struct outcome *outcome, size_t n_events)
{
	struct measurement row =
		variant_measurement(job->family, job->number, role, outcome->slowdown);
	const struct kernel_operation *known = role == ROLE_FAULT ? NULL : kernel_of(job)->known;

	row.method = METHOD_COUNTED;
	row.running = outcome->running[role];
	row.blocked = outcome->blocked[role];
	row.counts = g_memdup2(&outcome->counts[role * n_events], n_events * sizeof(float));
	for (; known && known->name; known++)
		*ARRAY_ADD(row.known) = (struct operation_count){ g_strdup(known->name),
								  known->count * outcome->work };
	return row;
}

static int run_job(const struct job *job, const struct live_events *live,
		   const struct counted_options *options, const struct sweep_sink *sink)
{
	size_t size = sizeof(struct outcome) + PAIR * live->events.n * sizeof(float), n = 0;
	struct outcome *outcome = g_malloc0(size);
	struct measurement rows[PAIR];
	int err = workload_run_kernel(
		&(struct workload){ job->family, job->number, size, .patience = options->patience },
		count_variant, &(struct task){ live, job }, outcome);

	if (!err && kernel_of(job)->slow)
		rows[n++] = make_row(job, ROLE_FAULT, outcome, live->events.n);
	if (!err)
		rows[n++] = make_row(job, ROLE_COUNTERCASE, outcome, live->events.n);
	for (size_t i = 0; i < n; i++)
		rows[i].access = options->access;
	if (!err || err == -ENOTSUP)
		err = sink->store(sink->context, job->unit, &live->events, rows, n);
	while (n)
		measurement_clear(&rows[--n]);
	g_free(outcome);
	return err;
}

/* Without a PMU there are few events to tell apart, and a sample of the families does it. */
static struct family_limits limits_for(const struct live_events *live,
				       const struct counted_options *options)
{
	if (options->known_only)
		return (struct family_limits){ .known = true };
	/* For one pathology there is time; a sample could hold too few that cost anything here. */
	if (options->pathology || (live->opened && !options->quick))
		return (struct family_limits){ SIZE_MAX, SIZE_MAX, SIZE_MAX, true };
	if (options->quick)
		return (struct family_limits){ 3, 0, 6, true };
	return (struct family_limits){ 4, 1, 12, true };
}

static unsigned variants_for(const struct live_events *live, bool quick)
{
	if (quick || !live->opened || live_events_need_search(live) ||
	    live->opened > EVENTS_FOR_TWO_VARIANTS)
		return 1;
	return live->opened > EVENTS_FOR_THREE_VARIANTS ? 2 : 3;
}

/* A unit's name says what was counted, so that gaining a PMU or a permission repeats the work. */
static char *unit_name(const struct job *job, const struct live_events *live,
		       const struct counted_options *options)
{
	return g_strdup_printf("counted/%s%s%s%s/%s/%s/%u", access_name(options->access),
			       live_events_need_search(live) ? "+searched"
			       : live->opened		     ? "+pmu"
							     : "",
			       live->opened && options->uncore ? "+uncore" : "",
			       options->sources & SOURCE_OS ? "+os" : "",
			       job->family->pathology_name, job->family->name, job->number);
}

static void list_jobs(struct job_list *jobs, const struct live_events *live,
		      const struct counted_options *options, const struct sweep_sink *sink)
{
	struct family_list families = { 0 };
	size_t position = 0;

	families_choose(&families, limits_for(live, options));
	for (unsigned number = 0; number < variants_for(live, options->quick); number++)
		ARRAY_EACH(family, families) {
			struct job job = { *family, number, NULL };

			if (options->pathology &&
			    strcmp(options->pathology, job.family->pathology_name) != 0)
				continue;
			if (options->shards && position++ % options->shards != options->shard)
				continue;
			job.unit = unit_name(&job, live, options);
			if (sink->is_done(sink->context, job.unit))
				g_free(job.unit);
			else
				*ARRAY_ADD(*jobs) = job;
		}
	ARRAY_FREE(families);
}

static void report_events(const struct live_events *live, const struct listener *listener)
{
	size_t largest = 0, uncore = 0;

	ARRAY_EACH(group, live->groups)
		if (live->events.at[group->events[0]].source == SOURCE_PMU)
			largest = MAX(largest, group->n);
	ARRAY_EACH(event, live->events)
		uncore += !!(event->flags & EVENT_UNCORE);
	if (live->opened)
		listener_warn(listener,
			      "hardware events: %zu listed, %zu open, %zu count (%zu uncore), "
			      "up to %zu at a time",
			      live->listed, live->opened, live->responding, uncore, largest);
	else if (live->listed)
		listener_warn(listener, "no hardware event can be counted: %s; see `advise doctor`",
			      counter_refusal(live->refusal));
}

/* A search is stored as a unit with its events and no rows. */
static int settle_events(struct live_events *live, const struct counted_options *options,
			 const struct sweep_sink *sink)
{
	bool needed = live_events_need_search(live);
	bool done = needed && options->stored && sink->is_done(sink->context, SEARCH_UNIT);

	if (done)
		live_events_recall(live, options);
	else if (needed)
		live_events_search(live, options, SEARCH_EFFORT);
	live_events_drop_silent(live, options);
	/* Counters that all stay at zero, as in some virtual machines, may work another time. */
	return needed && !done && live->responding
		       ? sink->store(sink->context, SEARCH_UNIT, &live->events, NULL, 0)
		       : 0;
}

int sweep_counted(const struct counted_options *options, const struct sweep_sink *sink)
{
	struct live_events live = { 0 };
	struct job_list jobs = { 0 };
	struct family_list failed = { 0 };
	int err = 0;

	live_events_open(&live, options);
	if (live.events.n)
		list_jobs(&jobs, &live, options, sink);
	if (jobs.n)
		err = settle_events(&live, options, sink);
	if (jobs.n || !live.events.n)
		report_events(&live, options->listener);
	for (size_t i = 0; i <= jobs.n && live.events.n && !err; i++) {
		listener_progress(options->listener, "Counting events", i, jobs.n);
		if (i < jobs.n && !family_is_listed(&failed, jobs.at[i].family))
			err = family_excuse(&failed, jobs.at[i].family,
					    run_job(&jobs.at[i], &live, options, sink),
					    options->listener);
	}
	ARRAY_EACH(job, jobs)
		g_free(job->unit);
	ARRAY_FREE(failed);
	ARRAY_FREE(jobs);
	live_events_clear(&live);
	return err;
}
