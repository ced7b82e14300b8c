#include "report/account_tables.h"

#include "profile/names.h"
#include "report/wording.h"

#define LEAST_SPOT_SHARE 0.005
#define LEAST_SHARE 0.001
#define LEAST_CALLER_SHARE 0.05
#define LEAST_WAIT_SECONDS 0.005

enum {
	MOST_FUNCTIONS = 20, /* by their own time */
	MOST_CALLERS = 10,   /* more, of the user's, that only call */
	MOST_ROWS = 10,
};

static char *exact_share(double share)
{
	return g_strdup_printf("%.1f%%", 100 * share);
}

/* Fills the last cell with the finding at a place. Returns whether there is one. */
static bool name_finding(struct table_row *row, const struct advice *advice,
			 const struct frame *place, const char *runtime)
{
	const struct finding *finding = advice_finding_at(advice, place, runtime);

	if (!finding)
		return false;

	double cost = finding_share_at(finding, place, runtime);
	g_autofree char *share = wording_share(cost);

	/* Costs are not always shares of the same whole, and must not seem to exceed the place. */
	row->finding = finding;
	row->cells[4] = advice->per_cpu_second || cost > row->share
				? g_strdup(finding->pathology)
				: g_strdup_printf("%s %s", finding->pathology, share);
	return true;
}

static char *spot_location(const struct hot_spot *spot, bool narrow)
{
	const struct frame *place = &spot->place;

	if (!place->file && !place->module)
		return g_strdup(spot->process);
	if (narrow && !place->file && place->function)
		return NULL;

	g_autofree char *location = wording_location(place);

	return narrow ? g_path_get_basename(location) : g_steal_pointer(&location);
}

static struct table_row spot_row(const struct advice *advice, const struct hot_spot *spot,
				 bool narrow)
{
	struct table_row row = {
		{ wording_share(spot->share), frame_name(&spot->place), spot_location(spot, narrow),
		  spot->callee ? g_strconcat("in ", spot->callee, NULL) : NULL },
		.share = spot->share,
	};

	if (!name_finding(&row, advice, &spot->place, NULL))
		row.cells[4] = g_strdup(spot->blocked > spot->share / 2	 ? "(waiting)"
					: spot->kernel > spot->share / 2 ? "(kernel)"
									 : NULL);
	return row;
}

static struct table_row runtime_row(const struct advice *advice, const struct runtime_time *runtime)
{
	struct table_row row = { { wording_share(runtime->share), g_strdup(runtime->name) },
				 .share = runtime->share };

	name_finding(&row, advice, NULL, runtime->name);
	return row;
}

static void row_clear(struct table_row *row)
{
	for (size_t i = 0; i < TABLE_MOST_COLUMNS; i++)
		g_free(row->cells[i]);
}

struct table hot_spot_table(const struct advice *advice, size_t most, bool narrow)
{
	const struct account *account = advice->account;
	struct table table = { "hot spots",
			       { "share", "function", "place", "library", "finding" },
			       .columns = 5,
			       .figures = 1 };

	for (size_t i = 0; i < MIN(account->hot_spots.n, most); i++)
		*ARRAY_ADD(table.rows) = spot_row(advice, &account->hot_spots.at[i], narrow);
	for (size_t i = 0; i < MIN(account->runtimes.n, most); i++)
		*ARRAY_ADD(table.rows) = runtime_row(advice, &account->runtimes.at[i]);
	SORT_DOWN(table.rows, share);
	while (table.rows.n > most ||
	       (table.rows.n > 1 && table.rows.at[table.rows.n - 1].share < LEAST_SPOT_SHARE))
		row_clear(&table.rows.at[--table.rows.n]);
	return table;
}

static void add_function(struct table *table, const struct function_time *function)
{
	const struct frame module = { .module = function->frame.module };

	*ARRAY_ADD(table->rows) = (struct table_row){
		{ exact_share(function->self), exact_share(function->total),
		  frame_name(&function->frame),
		  wording_location(function->frame.script ? &function->frame : &module) },
		.share = function->self,
	};
}

struct table function_table(const struct account *account)
{
	struct table table = {
		"functions", { "self", "total", "function", "module" }, .columns = 4, .figures = 2
	};
	ARRAY(struct function_time) callers = { 0 };

	ARRAY_EACH(function, account->functions)
		if (table.rows.n < MOST_FUNCTIONS && function->self >= LEAST_SHARE)
			add_function(&table, function);
		else if (!function->frame.system && function->total >= LEAST_CALLER_SHARE)
			*ARRAY_ADD(callers) = *function;
	SORT_DOWN(callers, total);
	for (size_t i = 0; i < MIN(callers.n, MOST_CALLERS); i++)
		add_function(&table, &callers.at[i]);
	ARRAY_FREE(callers);
	return table;
}

struct table system_call_table(const struct account *account)
{
	struct table table = { "system calls",
			       { "kernel", "waiting", "call", "caller", "place" },
			       .columns = 5,
			       .figures = 2 };

	ARRAY_EACH(call, account->system_calls)
		if (table.rows.n < MOST_ROWS && call->share + call->blocked >= LEAST_SHARE)
			*ARRAY_ADD(table.rows) = (struct table_row){
				{ exact_share(call->share), exact_share(call->blocked),
				  g_strdup(call->name), frame_name(&call->caller),
				  wording_location(&call->caller) },
				.share = call->share,
			};
	return table;
}

struct table wait_table(const struct account *account)
{
	struct table table = { "waits",
			       { "share", "thread time", "for", "call", "function", "place" },
			       .columns = 6,
			       .figures = 2 };

	ARRAY_EACH(wait, account->waits)
		if (table.rows.n < MOST_ROWS && wait->seconds >= LEAST_WAIT_SECONDS)
			*ARRAY_ADD(table.rows) = (struct table_row){
				{ exact_share(wait->share),
				  g_strdup_printf("%.2f s", wait->seconds),
				  g_strdup(wait_kind_words(wait->kind)),
				  g_strdup(wait->system_call), frame_name(&wait->place),
				  wording_location(&wait->place) },
				.share = wait->share,
			};
	return table;
}

void table_clear(struct table *table)
{
	ARRAY_EACH(row, table->rows)
		row_clear(row);
	ARRAY_FREE(table->rows);
}
