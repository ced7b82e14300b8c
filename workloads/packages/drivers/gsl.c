#include <gsl/gsl_matrix.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <gsl/gsl_vector.h>

#include "driver.h"

static gsl_vector *random_vector(size_t size)
{
	gsl_vector *vector = gsl_vector_alloc(size);

	for (size_t i = 0; i < size; i++)
		vector->data[i] = next_random() / 4e9;
	return vector;
}

static void accessors(void)
{
	gsl_vector *x = random_vector(2000), *y = random_vector(2000);

	REPEAT(200)
		for (size_t i = 0; i < x->size; i++)
			if (setting)
				gsl_vector_set(y, i, gsl_vector_get(x, i) * 3 + 1);
			else
				y->data[i] = x->data[i] * 3 + 1;
}

static void columns(void)
{
	gsl_matrix *matrix = gsl_matrix_calloc(1500, 1500);

	REPEAT(1)
		for (size_t i = 0; i < matrix->size1; i++) {
			gsl_vector_view line =
				setting ? gsl_matrix_column(matrix, i) : gsl_matrix_row(matrix, i);

			gsl_vector_add_constant(&line.vector, 1);
		}
}

static void temporaries(void)
{
	gsl_vector *x = random_vector(6), *kept = random_vector(6);

	REPEAT(50000) {
		gsl_vector *y = setting ? gsl_vector_alloc(6) : kept;

		gsl_vector_memcpy(y, x);
		gsl_vector_mul(y, x);
		if (setting)
			gsl_vector_free(y);
	}
}

/* The mean is kept in a long double, and divides at each step. */
static void mean(void)
{
	gsl_vector *x = random_vector(3000);

	REPEAT(100)
		sink += setting ? gsl_stats_mean(x->data, 1, x->size) : gsl_vector_sum(x) / x->size;
}

static void median(void)
{
	gsl_vector *x = random_vector(30000), *copy = random_vector(30000);

	if (!setting)
		gsl_sort(x->data, 1, x->size);
	REPEAT(4) {
		gsl_vector_memcpy(copy, x);
		sink += gsl_stats_median(copy->data, 1, copy->size);
	}
}

static void normal(void)
{
	gsl_rng *source = gsl_rng_alloc(gsl_rng_taus2);

	REPEAT(50000)
		sink += 9 + (setting ? gsl_ran_lognormal(source, 0, 1)
				     : gsl_ran_gaussian_ziggurat(source, 1));
}

MAIN(JOB(accessors), JOB(columns), JOB(temporaries), JOB(mean), JOB(median), JOB(normal))
