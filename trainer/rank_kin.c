#include "trainer/rank_kin.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/map.h"

/* Comparing all pairs of columns would take seconds. A random projection to a few numbers keeps
 * high correlations high, and the exact one is computed only where it matters. */
enum {
	SKETCH = 64,
};

#define NEARLY_IDENTICAL 0.99
#define WORTH_CHECKING 0.97F

/* Keeps one huge value from making any two events look alike. */
static float tamed(float value)
{
	return copysignf(sqrtf(fabsf(value)), value);
}

/* Of unit length, or zero for a constant column. */
static void sketch_column(const struct points *points, size_t event, gsl_vector_float *sketch)
{
	const float *values = points_column(points, event);
	double sum = 0, n = 0;

	for (size_t p = 0; p < points->n; p++)
		if (!isnan(values[p])) {
			sum += tamed(values[p]);
			n++;
		}
	for (size_t p = 0; p < points->n; p++)
		if (!isnan(values[p]))
			sketch->data[p % SKETCH] += (tamed(values[p]) - (float)(sum / n)) *
						    (hash_mix(1, p) & 1 ? 1.F : -1.F);

	float length = gsl_blas_snrm2(sketch);

	if (isnormal(length))
		gsl_blas_sscal(1 / length, sketch);
}

static bool nearly_identical(const struct points *points, size_t first, size_t second)
{
	const float *a = points_column(points, first), *b = points_column(points, second);
	double *pairs = g_new(double, 2 * points->n + 1);
	size_t n = 0;

	for (size_t p = 0; p < points->n; p++)
		if (!isnan(a[p]) && !isnan(b[p])) {
			pairs[2 * n] = tamed(a[p]);
			pairs[2 * n++ + 1] = tamed(b[p]);
		}

	bool identical =
		n > 2 && gsl_stats_correlation(pairs, 2, pairs + 1, 2, n) >= NEARLY_IDENTICAL;

	g_free(pairs);
	return identical;
}

/* `closeness` goes with the neighbours, closest first. */
static void offer_neighbour(struct kin *kin, float *closeness, size_t other, float alike)
{
	size_t at = KIN_NEIGHBOURS - 1;

	if (!(alike > closeness[at]))
		return;
	for (; at && alike > closeness[at - 1]; at--) {
		closeness[at] = closeness[at - 1];
		kin->neighbours[at] = kin->neighbours[at - 1];
	}
	closeness[at] = alike;
	kin->neighbours[at] = other;
}

struct kin *kin_find(const struct points *points)
{
	size_t events = points->events;
	struct kin *kin = g_new0(struct kin, events + 1);
	float *sketches = g_new0(float, SKETCH *events + 1);
	float *closeness = g_new0(float, KIN_NEIGHBOURS *events + 1);
	float *alike = g_new0(float, events + 1);

	for (size_t e = 0; e < events; e++) {
		gsl_vector_float_view own =
			gsl_vector_float_view_array(sketches + e * SKETCH, SKETCH);
		gsl_matrix_float_view so_far = gsl_matrix_float_view_array(sketches, e + 1, SKETCH);
		gsl_vector_float_view products = gsl_vector_float_view_array(alike, e + 1);

		kin[e].leader = e;
		for (size_t i = 0; i < KIN_NEIGHBOURS; i++)
			kin[e].neighbours[i] = NONE;
		sketch_column(points, e, &own.vector);
		gsl_blas_sgemv(CblasNoTrans, 1, &so_far.matrix, &own.vector, 0, &products.vector);
		for (size_t other = 0; other < e; other++) {
			offer_neighbour(&kin[e], closeness + e * KIN_NEIGHBOURS, other,
					alike[other]);
			offer_neighbour(&kin[other], closeness + other * KIN_NEIGHBOURS, e,
					alike[other]);
			if (alike[other] > WORTH_CHECKING && kin[e].leader == e &&
			    kin[other].leader == other && nearly_identical(points, other, e))
				kin[e].leader = other;
		}
	}
	g_free(sketches);
	g_free(closeness);
	g_free(alike);
	return kin;
}
