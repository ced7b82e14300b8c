/* The saving goes to the functions that surely lost time. Where none matches, as after a renaming,
 * each has lost all of its time, and that comes to an even share. */
#include "collector/sweep/savings.h"

#include <math.h>

#include "base/map.h"

#define WORKING_SHARE 0.1 /* of the running time, for a row that mostly waits to be at work */
#define EVEN_TRACE 1e-4	  /* of the saving is shared evenly, so that any row can take overflow */
#define HALF_BELIEVED 1.4 /* standard errors, at which half of a loss is believed */

enum side {
	BEFORE,
	AFTER,
	SIDES,
};

struct function_time {
	double seconds[SIDES], variance[SIDES];
	double lost; /* the share of its time before that is believed to be gone */
};

struct comparison {
	bool blocks;
	ARRAY(struct function_time) functions;
	struct map by_key;
	double seconds[SIDES];
};

/* The time of one stack that the fault can cost. */
struct piece {
	size_t row, function;
	double seconds;
};

struct pieces {
	ARRAY_FIELDS(struct piece);
};

static double waiting_for_disk(const struct recording *recording, const struct row *row)
{
	double seconds = 0;

	ARRAY_EACH(stack, recording->stacks)
		for (size_t i = 0; stack->wait == WAIT_DISK && i < row->regions.n; i++)
			seconds += stack->region == row->regions.at[i] ? stack->blocked : 0;
	return seconds;
}

bool row_is_idle(const struct recording *recording, const struct rows *rows, const struct row *row)
{
	return recording->threads.n > 1 && row->blocked > row->running &&
	       row->running < WORKING_SHARE * rows->running &&
	       waiting_for_disk(recording, row) < row->blocked / 2;
}

/* The innermost function of the source, which is the same whatever was inlined. */
static uint64_t function_of(const struct recording *recording, const struct stack *stack)
{
	size_t outer;
	const struct frame *place =
		&recording->frames.at[stack->frames.at[stack_place(recording, stack, &outer)]];

	if (place->function || place->fingerprint)
		return hash_text(0, place->function ? place->function : place->fingerprint);
	return hash_text(recording->regions.at[stack->region].function_offset, place->module);
}

static size_t function_index(struct comparison *comparison, uint64_t key)
{
	size_t index = map_get(&comparison->by_key, key);

	if (index < comparison->functions.n)
		return index;
	*ARRAY_ADD(comparison->functions) = (struct function_time){ 0 };
	map_put(&comparison->by_key, key, comparison->functions.n - 1);
	return comparison->functions.n - 1;
}

static struct pieces add_side(struct comparison *comparison, enum side side,
			      const struct recording *recording, const struct rows *rows)
{
	struct map busy_rows = { 0 }; /* by region */
	struct pieces pieces = { 0 };

	ARRAY_EACH(row, *rows)
		if (!row_is_idle(recording, rows, row))
			ARRAY_EACH(region, row->regions)
				map_put(&busy_rows, *region, (size_t)(row - rows->at));
	ARRAY_EACH(stack, recording->stacks) {
		size_t row = map_get(&busy_rows, stack->region);
		double seconds = stack->running + (comparison->blocks ? stack->blocked : 0);

		if (row == NONE || seconds <= 0)
			continue;

		size_t index = function_index(comparison, function_of(recording, stack));

		comparison->functions.at[index].seconds[side] += seconds;
		comparison->functions.at[index].variance[side] += stack->variance;
		comparison->seconds[side] += seconds;
		*ARRAY_ADD(pieces) = (struct piece){ row, index, seconds };
	}
	map_clear(&busy_rows);
	return pieces;
}

/* The total is known, so a function that is nearly all of it has little error. */
static double variance_of(const struct comparison *comparison, const struct function_time *function,
			  enum side side)
{
	return function->variance[side] *
	       fmax(1 - function->seconds[side] / fmax(comparison->seconds[side], 1e-12), 0);
}

/* Sets `lost`, and returns the seconds that this accounts for. */
static double find_losses(struct comparison *comparison, double saved)
{
	double to_equal_work =
		(comparison->seconds[BEFORE] - saved) / fmax(comparison->seconds[AFTER], 1e-12);
	double explained = 0;

	ARRAY_EACH(function, comparison->functions) {
		double loss = function->seconds[BEFORE] - to_equal_work * function->seconds[AFTER];
		double error =
			sqrt(variance_of(comparison, function, BEFORE) +
			     pow(to_equal_work, 2) * variance_of(comparison, function, AFTER));

		if (loss <= 0)
			continue;
		loss /= 1 + pow(HALF_BELIEVED * error / loss, 4);
		function->lost = loss / function->seconds[BEFORE];
		explained += loss;
	}
	return explained;
}

/* Scales the costs to save that many seconds. What a row cannot hold goes to the others. */
static void scale_costs(double *costs, const double *seconds, size_t n, double saved)
{
	for (bool overflows = true; overflows;) {
		double full = 0, open = 0;

		for (size_t r = 0; r < n; r++)
			*(costs[r] < MOST_ROW_COST ? &open : &full) += costs[r] * seconds[r];
		overflows = false;
		for (size_t r = 0; r < n && open > 0; r++) {
			if (costs[r] >= MOST_ROW_COST)
				continue;
			costs[r] = fmin(costs[r] * fmax(saved - full, 0) / open, MOST_ROW_COST);
			overflows |= costs[r] >= MOST_ROW_COST;
		}
	}
}

double *savings_by_row(const struct change *change, const struct rows *rows)
{
	struct comparison comparison = { .blocks = change->blocks };
	struct rows later = rows_of(change->after);
	struct pieces pieces = add_side(&comparison, BEFORE, change->before, rows);
	struct pieces later_pieces = add_side(&comparison, AFTER, change->after, &later);
	double *costs = g_new0(double, rows->n + 1);
	double *seconds = g_new0(double, rows->n + 1);
	double total = comparison.seconds[BEFORE];
	/* Waiting that is not the fault's stays, so the rest must give more. Threads that work side
	 * by side each give the saving's share of their time. */
	double wall = fmin(change->before->seconds, rows->running + rows->blocked);
	double saved = CLAMP(change->saving * fmax(total, wall), 0, MOST_ROW_COST * total);
	double explained = find_losses(&comparison, saved);
	double even = fmax(saved - explained, EVEN_TRACE * saved);

	ARRAY_EACH(piece, pieces) {
		seconds[piece->row] += piece->seconds;
		costs[piece->row] += piece->seconds *
				     (comparison.functions.at[piece->function].lost + even / total);
	}
	/* Halved, so that none is full before it is scaled. */
	for (size_t r = 0; r < rows->n; r++)
		costs[r] = seconds[r] > 0 ? MIN(costs[r] / seconds[r], 1) / 2 : 0;
	scale_costs(costs, seconds, rows->n, saved);
	g_free(seconds);
	ARRAY_FREE(later_pieces);
	ARRAY_FREE(pieces);
	rows_clear(&later);
	ARRAY_FREE(comparison.functions);
	map_clear(&comparison.by_key);
	return costs;
}
