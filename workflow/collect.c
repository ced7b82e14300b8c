#include "workflow/collect.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "collector/pmu/periods.h"
#include "collector/sweep/commands.h"
#include "collector/sweep/counted.h"
#include "collector/sweep/recorded.h"
#include "kernels/support/catalogue.h"
#include "models/model_file.h"
#include "trainer/counter_selection.h"
#include "workflow/home.h"
#include "workflow/lookup.h"
#include "workflow/remedy_files.h"
#include "workflow/workloads_file.h"

#define RECENT_ROWS 8

struct job {
	const struct collect_request *request;
	const struct collection_use *use;
	const struct listener *listener;
	struct store *store;
	const char *only; /* the pathology's own name */
	struct command_pairs workloads;
};

void subjects_add_catalogue(struct subject_list *subjects)
{
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);

	for (size_t i = 0; i < n; i++)
		*ARRAY_ADD(*subjects) =
			(struct subject){ all[i]->name, all[i]->headline, all[i]->help,
					  all[i]->flags & PATHOLOGY_BLOCKS };
}

/* A user's pathology stays in the model when a later training is not given its library. */
static void list_subjects(struct collection *collection)
{
	g_autofree char *path = home_model_path("trained", collection->cpu.id);

	subjects_add_catalogue(&collection->subjects);
	if (!model_file_load(&collection->earlier, NULL, path))
		ARRAY_EACH(head, collection->earlier->nets.at[0].heads)
			if (!catalogue_find(head->pathology))
				*ARRAY_ADD(collection->subjects) =
					(struct subject){ head->pathology, head->headline,
							  head->help, head->blocks };
}

static bool measures(const struct job *job)
{
	return !job->use || !job->use->as_stored;
}

static int load_sweep(const struct job *job, struct collection *collection)
{
	return stored_sweep_load(job->store, collection->cpu.id, measures(job),
				 &collection->current);
}

static size_t counters_in(const struct sweep *sweep, const struct measurement *row)
{
	size_t n = 0;

	for (size_t e = 0; e < sweep->events.n; e++)
		n += sweep->events.at[e].source == SOURCE_PMU && !isnan(row->counts[e]);
	return n;
}

/* Of the latest recorded rows that have counters, the one with most; NULL if rows were counted
 * since.
 */
static const struct measurement *fullest_recent_row(const struct sweep *sweep)
{
	const struct measurement *fullest = NULL;
	size_t most = 0, left = RECENT_ROWS;

	for (size_t r = sweep->rows.n;
	     left && r-- && sweep->rows.at[r].method == METHOD_RECORDED;) {
		size_t n = counters_in(sweep, &sweep->rows.at[r]);

		left -= n > 0;
		if (n > most) {
			most = n;
			fullest = &sweep->rows.at[r];
		}
	}
	return fullest;
}

static void recall_counters(const struct job *job, struct collection *collection)
{
	const struct sweep *sweep = &collection->current.sweep;
	const struct measurement *row = fullest_recent_row(sweep);

	for (size_t e = 0; row && e < sweep->events.n; e++)
		if (sweep->events.at[e].source == SOURCE_PMU && !isnan(row->counts[e]))
			event_table_add(&collection->counters, &sweep->events.at[e]);
	if (!collection->counters.n)
		return;
	periods_learn(&collection->counters, sweep);
	pair_counters(&collection->counters, sweep,
		      &(struct train_options){ collection->subjects.at,
					       .n_subjects = collection->subjects.n });
	pmu_regroup(&collection->counters, &job->request->plan);
}

static int plan_counters(const struct job *job, struct collection *collection)
{
	const struct collect_request *request = job->request;
	const struct train_options training = { collection->subjects.at,
						.n_subjects = collection->subjects.n };
	/* A shard has seen too few kernels to choose; `train` does it on the joined parts. */
	bool wanted = (request->sources & SOURCE_PMU) && !request->shards &&
		      request->access != ACCESS_TIMER;
	size_t budget = wanted ? pmu_budget() : 0;
	int err = budget ? load_sweep(job, collection) : 0;

	if (err || !budget || !collection->current.sweep.rows.n)
		return err;
	/* One pathology that is recorded anew must have the counters of all the others. */
	if (!request->again || job->only || request->no_kernels)
		recall_counters(job, collection);
	if (collection->counters.n || request->no_kernels)
		return 0;
	/* The plan drops those that cannot be sampled or do not fit, so it gets some to spare. */
	select_counters(&collection->counters, &collection->current.sweep, &training,
			budget + budget / 2);
	periods_learn(&collection->counters, &collection->current.sweep);
	return pmu_plan(&collection->counters, &request->plan);
}

static int count_missing(const struct job *job, const struct collection *collection)
{
	const struct collect_request *request = job->request;
	struct event_table stored = { 0 };
	const struct counted_options options = {
		.sources = request->sources,
		.access = MIN(request->access, capture_best_access()),
		.quick = request->quick,
		.uncore = request->uncore,
		.known_only = request->known_only,
		.shard = request->shard,
		.shards = request->shards,
		.pathology = job->only,
		.stored = &stored,
		.listener = job->listener,
	};
	struct resumption resumption = { .current = &collection->current };
	const struct sweep_sink sink = resumption_sink(&resumption);
	int err = store_sink(job->store, &collection->cpu, &resumption.store);

	if (!err)
		err = store_events(job->store, collection->cpu.id, &stored);
	if (!err)
		err = sweep_counted(&options, &sink);
	event_table_clear(&stored);
	return err;
}

static unsigned variants_for(const struct collect_request *request, bool with_counters)
{
	if (request->quick)
		return 1;
	if (request->variants)
		return request->variants;
	return with_counters ? VARIANTS_WITH_COUNTERS : DEFAULT_VARIANTS;
}

static int record_missing(const struct job *job, const struct collection *collection)
{
	const struct collect_request *request = job->request;
	const struct recorded_options options = {
		.sources = request->sources,
		.access = MIN(request->access, capture_best_access()),
		.counters = &collection->counters,
		.variants = variants_for(request, collection->counters.n > 0),
		.quick = request->quick,
		.only = job->only,
		.shard = request->shard,
		.shards = request->shards,
		.listener = job->listener,
	};
	struct resumption resumption = { &collection->current, .again = request->again };
	const struct sweep_sink sink = resumption_sink(&resumption);
	int err = (request->again ? store_replacing_sink : store_sink)(job->store, &collection->cpu,
								       &resumption.store);

	if (!err && !request->no_kernels)
		err = sweep_recorded(&options, &sink);
	return err ? err : sweep_commands(&job->workloads, &options, &sink);
}

static int measure_missing(const struct job *job, struct collection *collection)
{
	int err = load_sweep(job, collection);
	g_autofree char *gaps = current_sweep_gaps(&collection->current);

	if (err)
		return err;
	if (gaps && !job->request->no_kernels)
		listener_warn(job->listener, "%s; those rows stay stored, and are measured anew",
			      gaps);
	/* Each kernel runs in a fork of this process, which should be small. */
	sweep_clear(&collection->current.sweep);
	err = job->request->no_kernels ? 0 : count_missing(job, collection);
	if (err || job->request->known_only)
		return err;
	err = plan_counters(job, collection);
	sweep_clear(&collection->current.sweep);
	return err ? err : record_missing(job, collection);
}

/* A net must not learn from hardware events that a run will not count. */
static void forget_unplanned(struct sweep *sweep, const struct event_table *counters)
{
	for (size_t e = 0; e < sweep->events.n; e++)
		if (sweep->events.at[e].source == SOURCE_PMU &&
		    event_table_find(counters, sweep->events.at[e].name) == NONE)
			ARRAY_EACH(row, sweep->rows)
				row->counts[e] = NAN;
}

static int hand_over(const struct job *job, struct collection *collection)
{
	int err = load_sweep(job, collection);

	if (!err)
		err = stored_sweep_check(&collection->current, collection->cpu.id, job->listener);
	if (err)
		return err;
	if (!collection->counters.n)
		recall_counters(job, collection);
	forget_unplanned(&collection->current.sweep, &collection->counters);
	host_pin_core_type(HOST_ANY_CORE);
	return job->use->use(job->use->context, collection);
}

static int collect_core_type(const struct job *job)
{
	struct collection collection = { 0 };

	host_cpu(&collection.cpu);
	list_subjects(&collection);

	int err = measures(job) ? measure_missing(job, &collection) : 0;

	if (!err && job->use)
		err = hand_over(job, &collection);
	current_sweep_clear(&collection.current);
	event_table_clear(&collection.counters);
	ARRAY_FREE(collection.subjects);
	model_free(collection.earlier);
	return err;
}

static int read_workloads(struct job *job)
{
	const struct collect_request *request = job->request;
	int err = 0;

	if (request->no_kernels && !request->workloads.n)
		return error_set(-EINVAL,
				 "--no-kernels leaves nothing to measure; add --workloads FILE");
	if (request->workloads.n && !measures(job))
		return error_set(
			-EINVAL,
			"--no-collect would not run the workloads; leave it out, or leave --workloads out to learn from those that are stored");
	for (size_t i = 0; i < request->workloads.n && !err; i++)
		err = workloads_file_read(&job->workloads, request->workloads.at[i]);
	return err;
}

int collect_sweeps(const struct collect_request *request, const struct collection_use *use,
		   const struct listener *listener)
{
	struct job job = { request, use, .listener = listener };
	const struct pathology *only = NULL;
	g_autofree char *path = home_path(HOME_DATABASE);
	int err = request->kernels ? catalogue_load(request->kernels) : 0;

	if (!err && request->only)
		err = pathology_lookup(request->only, &only);
	job.only = only ? only->name : NULL;
	if (!err)
		err = read_workloads(&job);
	if (!err && measures(&job))
		err = home_prepare(path);
	if (!err && request->kernels)
		err = remedy_files_install(request->kernels);
	if (!err)
		err = store_open(&job.store, path, measures(&job) ? STORE_WRITE : STORE_READ);
	for (size_t type = 0; !err && type < host_core_types(); type++)
		if (!host_pin_core_type(type))
			err = collect_core_type(&job);
	host_pin_core_type(HOST_ANY_CORE);
	store_close(job.store);
	command_pairs_clear(&job.workloads);
	return err;
}
