#include "trainer/audit.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum {
	SPARE_ROWS = 3, /* beyond one per operation, so that a good fit means something */
};

/* Starting and stopping a counter adds a little to every count, so a distance is relative to the
 * count plus this share of the largest. */
#define SLACK 0.2
/* The same share in the fit, which also drops a term that never reaches it. */
#define FLOOR 0.03
#define TOLERANCE 0.05

/* One event's counts on the rows where it was counted, beside those rows' operations. */
struct sample {
	size_t n, operations;
	double *counts;
	double *known; /* a row of operations after another */
};

static double known_count(const struct measurement *row, const char *operation)
{
	ARRAY_EACH(known, row->known)
		if (!strcmp(known->operation, operation))
			return known->count;
	return NAN;
}

/* The operations are those of the kernel that knows most. */
static void choose_rows(struct audit *audit)
{
	ARRAY_EACH(row, audit->sweep->rows)
		if (row->known.n > audit->n_operations && row->known.n <= AUDIT_MOST_OPERATIONS) {
			audit->n_operations = row->known.n;
			for (size_t i = 0; i < row->known.n; i++)
				audit->operations[i] = row->known.at[i].operation;
		}
	ARRAY_EACH(row, audit->sweep->rows) {
		bool complete = row->known.n > 0;

		for (size_t i = 0; i < audit->n_operations && complete; i++)
			complete = isfinite(known_count(row, audit->operations[i]));
		if (complete)
			*ARRAY_ADD(audit->rows) = row;
	}
}

static struct sample sample_of(const struct audit *audit, size_t event)
{
	struct sample sample = {
		.operations = audit->n_operations,
		.counts = g_new0(double, audit->rows.n + 1),
		.known = g_new0(double, audit->rows.n * audit->n_operations + 1),
	};

	ARRAY_EACH(row, audit->rows) {
		if (!isfinite((*row)->counts[event]))
			continue;
		for (size_t i = 0; i < sample.operations; i++)
			sample.known[sample.n * sample.operations + i] =
				known_count(*row, audit->operations[i]);
		sample.counts[sample.n++] = (*row)->counts[event];
	}
	return sample;
}

static void sample_clear(struct sample *sample)
{
	g_free(sample->counts);
	g_free(sample->known);
}

static double expected(const struct sample *sample, size_t row, const double *weights)
{
	double count = 0;

	for (size_t i = 0; i < sample->operations; i++)
		count += weights[i] * sample->known[row * sample->operations + i];
	return count;
}

/* The largest relative distance of the counts from that mixture; NaN if it cannot be told. */
static double distance_from(const struct sample *sample, const double *weights)
{
	double largest = 0, worst = 0;

	for (size_t r = 0; r < sample->n; r++)
		largest = fmax(largest, expected(sample, r, weights));
	if (sample->n < sample->operations + SPARE_ROWS || !(largest > 0))
		return NAN;
	for (size_t r = 0; r < sample->n; r++) {
		double count = expected(sample, r, weights);
		double excess = fabs(sample->counts[r] - count);

		worst = fmax(worst, excess / (fabs(count) + SLACK * largest));
	}
	return worst;
}

/* Least squares on relative errors. A dropped operation is a column of zeros, to which GSL's
 * truncated decomposition gives no weight. */
static void fit_kept(const struct sample *sample, double largest, const bool *dropped,
		     double *weights)
{
	size_t n = sample->n, p = sample->operations, rank;
	double *known = g_memdup2(sample->known, n * p * sizeof(double));
	double *trust = g_new(double, n);
	double spread[AUDIT_MOST_OPERATIONS * AUDIT_MOST_OPERATIONS], residue;
	gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(n, p);
	gsl_matrix_view x = gsl_matrix_view_array(known, n, p);
	gsl_matrix_view covariance = gsl_matrix_view_array(spread, p, p);
	gsl_vector_view w = gsl_vector_view_array(trust, n);
	gsl_vector_view y = gsl_vector_view_array(sample->counts, n);
	gsl_vector_view c = gsl_vector_view_array(weights, p);

	for (size_t r = 0; r < n; r++) {
		trust[r] = pow(fabs(sample->counts[r]) + FLOOR * largest, -2);
		for (size_t i = 0; i < p; i++)
			known[r * p + i] *= !dropped[i];
	}

	bool failed =
		!work || gsl_multifit_wlinear_tsvd(&x.matrix, &w.vector, &y.vector, 1e-9, &c.vector,
						   &covariance.matrix, &residue, &rank, work);

	for (size_t i = 0; i < p; i++)
		if (failed || dropped[i])
			weights[i] = 0;
	gsl_multifit_linear_free(work);
	g_free(known);
	g_free(trust);
}

/* Fits all operations, then drops the negligible ones, the least first. */
static void fit_weights(const struct sample *sample, double largest, double *weights)
{
	bool dropped[AUDIT_MOST_OPERATIONS] = { false };

	for (;;) {
		double least = FLOOR * largest;
		size_t weakest = NONE;

		fit_kept(sample, largest, dropped, weights);
		for (size_t i = 0; i < sample->operations; i++) {
			double most =
				fabs(weights[i]) *
				gsl_stats_max(sample->known + i, sample->operations, sample->n);

			if (!dropped[i] && most < least) {
				least = most;
				weakest = i;
			}
		}
		if (weakest == NONE)
			return;
		dropped[weakest] = true;
	}
}

/* A claim covers the operation of that name and its kinds: "branches" takes in "taken-branches". */
static double distance_from_claim(const struct audit *audit, const struct sample *sample,
				  const char *claim)
{
	g_autofree char *kind = g_strconcat("-", claim, NULL);
	double weights[AUDIT_MOST_OPERATIONS] = { 0 };

	for (size_t i = 0; i < audit->n_operations; i++)
		weights[i] = !strcmp(audit->operations[i], claim) ||
			     g_str_has_suffix(audit->operations[i], kind);
	return distance_from(sample, weights);
}

static size_t truest_event(const struct audit *audit, const char *claim)
{
	double least = TOLERANCE;
	size_t best = NONE;

	for (size_t e = 0; e < audit->sweep->events.n; e++) {
		struct sample sample = sample_of(audit, e);
		double distance = distance_from_claim(audit, &sample, claim);

		if (distance < least) {
			least = distance;
			best = e;
		}
		sample_clear(&sample);
	}
	return best;
}

static struct audited_event audit_event(const struct audit *audit, size_t event)
{
	const char *claim = audit->sweep->events.at[event].claim;
	struct audited_event result = { .event = event, .error = NAN, .better = NONE };
	struct sample sample = sample_of(audit, event);
	double largest = gsl_stats_max(sample.counts, 1, sample.n);

	if (sample.n >= sample.operations + SPARE_ROWS && largest > 0) {
		fit_weights(&sample, largest, result.weights);
		result.explained = distance_from(&sample, result.weights) <= TOLERANCE;
	}
	if (claim)
		result.error = distance_from_claim(audit, &sample, claim);
	result.verdict = !claim			     ? AUDIT_NO_CLAIM
			 : isnan(result.error)	     ? AUDIT_UNCHECKED
			 : result.error <= TOLERANCE ? AUDIT_TRUE
			 : result.explained	     ? AUDIT_MISLEADING
			 : largest > 0		     ? AUDIT_UNRELIABLE
						     : AUDIT_SILENT;
	if (claim && result.error > TOLERANCE)
		result.better = truest_event(audit, claim);
	sample_clear(&sample);
	return result;
}

bool audit_possible(const struct sweep *sweep)
{
	struct audit audit = { .sweep = sweep };

	choose_rows(&audit);

	bool enough = audit.n_operations > 1 && audit.rows.n >= audit.n_operations + SPARE_ROWS;

	ARRAY_FREE(audit.rows);
	return enough;
}

struct audit *audit_new(const struct sweep *sweep)
{
	struct audit *audit = g_new0(struct audit, 1);

	gsl_set_error_handler_off();
	audit->sweep = sweep;
	choose_rows(audit);
	for (size_t e = 0; e < sweep->events.n; e++)
		if (sweep->events.at[e].claim)
			*ARRAY_ADD(audit->events) = audit_event(audit, e);
	for (size_t e = 0; e < sweep->events.n; e++) {
		if (sweep->events.at[e].claim)
			continue;

		struct audited_event result = audit_event(audit, e);

		if (result.explained)
			*ARRAY_ADD(audit->events) = result;
	}
	return audit;
}

void audit_free(struct audit *audit)
{
	if (!audit)
		return;
	ARRAY_FREE(audit->rows);
	ARRAY_FREE(audit->events);
	g_free(audit);
}

char *audit_text(const struct audit *audit, const struct audited_event *event)
{
	if (!event->explained)
		return NULL;

	GString *text = g_string_new(NULL);

	for (size_t i = 0; i < audit->n_operations; i++) {
		const char *plural = audit->operations[i];
		double weight = event->weights[i];
		int ending = g_str_has_suffix(plural, "ches") ? 2 : g_str_has_suffix(plural, "s");

		if (weight == 0)
			continue;
		if (text->len)
			g_string_append(text, weight < 0 ? " - " : " + ");
		g_string_append_printf(text, fabs(weight) < 0.1 ? "%.2g per %.*s" : "%.2f per %.*s",
				       text->len ? fabs(weight) : weight,
				       (int)strlen(plural) - ending, plural);
	}
	return g_string_free(text, FALSE);
}
