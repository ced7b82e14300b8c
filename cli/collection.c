#include "cli/collection.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "collector/sweep/counted.h"
#include "collector/sweep/recorded.h"
#include "collector/sweep/skid.h"
#include "db/store.h"
#include "kernels/support/catalogue.h"
#include "models/model_file.h"
#include "workflow/home.h"
#include "workflow/lookup.h"

struct collection_settings collection_settings = {
	.sources = SOURCE_ALL,
	.access = ACCESS_KERNEL,
	.variants = 4,
};

static const struct collection_settings *const settings = &collection_settings;

struct core_type {
	struct store *store;
	struct cpu cpu;
	const char *only;
	struct model *earlier; /* trained here before, or NULL */
	ARRAY(struct subject) subjects;
	struct event_table counters;
	struct collection collection;
};

struct subject collection_subject(const struct pathology *pathology)
{
	return (struct subject){ pathology->name, pathology->headline, pathology->help,
				 pathology->flags & PATHOLOGY_BLOCKS };
}

/* A user's pathology stays in the model when a later training is not given its library. */
static void list_subjects(struct core_type *core)
{
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);
	char *path = home_model_path("trained", core->cpu.id);

	for (size_t i = 0; i < n; i++)
		*ARRAY_ADD(core->subjects) = collection_subject(all[i]);
	if (!model_file_load(&core->earlier, NULL, path))
		ARRAY_EACH(head, core->earlier->nets.at[0].heads)
			if (!catalogue_find(head->pathology))
				*ARRAY_ADD(core->subjects) =
					(struct subject){ head->pathology, head->headline,
							  head->help, head->blocks };
	core->collection.training = (struct train_options){
		.subjects = core->subjects.at,
		.n_subjects = core->subjects.n,
		.counters = &core->counters,
	};
	g_free(path);
}

static int read_sweep(struct core_type *core)
{
	struct sweep *sweep = NULL;

	sweep_free(core->collection.sweep);

	int err = store_read(core->store, core->cpu.id, &sweep);

	core->collection.sweep = sweep;
	return err;
}

/* The hardware events of the latest recorded row, unless rows were counted since. */
static void recall_counters(struct core_type *core)
{
	const struct sweep *sweep = core->collection.sweep;
	const struct measurement *last = &sweep->rows.at[sweep->rows.n - 1];

	for (size_t e = 0; e < sweep->events.n && last->method == METHOD_RECORDED; e++)
		if (sweep->events.at[e].source == SOURCE_PMU && !isnan(last->counts[e]))
			event_table_add(&core->counters, &sweep->events.at[e]);
	if (core->counters.n)
		pmu_regroup(&core->counters, &settings->plan);
}

static int choose_counters(struct core_type *core)
{
	/* A shard has seen too few kernels to choose; `train` does it on the joined parts. */
	size_t budget = (settings->sources & SOURCE_PMU) && !settings->shards &&
					settings->access != ACCESS_TIMER
				? pmu_budget()
				: 0;
	int err = budget ? read_sweep(core) : -ENOENT;

	if (err)
		return err == -ENOENT ? 0 : err;
	recall_counters(core);
	if (core->counters.n)
		return 0;
	/* The plan drops those that mostly skid or do not fit, so it gets some to spare. */
	select_counters(&core->counters, core->collection.sweep, &core->collection.training,
			budget + budget / 2);
	skid_measure(&core->counters);
	return pmu_plan(&core->counters, &settings->plan);
}

static int measure_missing(struct core_type *core)
{
	enum access access = MIN(settings->access, capture_best_access());
	const struct counted_options counted = {
		.sources = settings->sources,
		.access = access,
		.quick = settings->quick,
		.uncore = settings->uncore,
		.shard = settings->shard,
		.shards = settings->shards,
		.pathology = core->only,
		.listener = &to_stderr,
	};
	const struct recorded_options recorded = {
		.listener = &to_stderr,
		.sources = settings->sources,
		.access = access,
		.counters = &core->counters,
		.variants = settings->quick ? 1 : settings->variants,
		.quick = settings->quick,
		.only = core->only,
		.shard = settings->shard,
		.shards = settings->shards,
	};
	struct sweep_sink sink;
	int err = settings->again ? store_drop_recorded(core->store, core->cpu.id) : 0;

	if (!err)
		err = store_sink(core->store, &core->cpu, &sink);
	if (!err)
		err = sweep_counted(&counted, &sink);
	if (!err)
		err = choose_counters(core);
	return err ? err : sweep_recorded(&recorded, &sink);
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

static int run_core_type(struct store *store, const char *only, bool measure,
			 int (*use)(const struct collection *collection))
{
	struct core_type core = { .store = store, .only = only };

	host_cpu(&core.cpu);
	list_subjects(&core);

	int err = measure ? measure_missing(&core) : 0;

	if (!err && use)
		err = read_sweep(&core);
	if (!err && use) {
		if (!core.counters.n)
			recall_counters(&core);
		forget_unplanned(core.collection.sweep, &core.counters);
		host_pin_core_type(HOST_ANY_CORE);
		err = use(&core.collection);
	}
	sweep_free(core.collection.sweep);
	event_table_clear(&core.counters);
	ARRAY_FREE(core.subjects);
	model_free(core.earlier);
	return err;
}

int collection_run(bool measure, int (*use)(const struct collection *collection))
{
	const struct pathology *only = NULL;
	struct store *store = NULL;
	char *path = home_path(HOME_DATABASE);
	int err = settings->kernels ? catalogue_load(settings->kernels) : 0;

	if (!err && settings->only)
		err = pathology_lookup(settings->only, &only);
	if (!err && measure)
		err = home_prepare(path);
	if (!err)
		err = store_open(&store, path, measure ? STORE_WRITE : STORE_READ);
	for (size_t type = 0; !err && type < host_core_types(); type++)
		if (!host_pin_core_type(type))
			err = run_core_type(store, only ? only->name : NULL, measure, use);
	store_close(store);
	g_free(path);
	return err;
}
