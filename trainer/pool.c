#include "trainer/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "trainer/validate.h"

static int compare_sweeps(const void *a, const void *b)
{
	return strcmp((*(const struct sweep *const *)a)->cpu.id,
		      (*(const struct sweep *const *)b)->cpu.id);
}

static void fill_pool(struct sweep *pool, const struct sweep *const *sweeps, size_t n)
{
	pool->cpu = n == 1 ? sweeps[0]->cpu : (struct cpu){ .id = MODEL_POOLED };
	if (n > 1)
		g_snprintf(pool->cpu.name, sizeof(pool->cpu.name), "a pool of %zu CPUs", n);
	for (size_t i = 0; i < n; i++)
		ARRAY_EACH(event, sweeps[i]->events)
			if (event->source & SOURCE_PORTABLE)
				event_table_add(&pool->events, event);
	for (size_t i = 0; i < n; i++)
		sweep_add_recorded(pool, sweeps[i]);
}

int pool_train(struct model **out, const struct sweep *const *sweeps, size_t n,
	       const struct train_options *options)
{
	g_autofree const struct sweep **sorted = g_memdup2(sweeps, n * sizeof(void *));
	struct sweep pool = { 0 };

	qsort(sorted, n, sizeof(void *), compare_sweeps);
	for (size_t i = 1; i < n; i++)
		if (!compare_sweeps(&sorted[i - 1], &sorted[i]))
			return error_set(
				-EINVAL,
				"two sweeps are of %s; join them with `advise import`, and export the whole",
				sorted[i]->cpu.id);
	fill_pool(&pool, sorted, n);

	int err = model_train(out, &pool, options);

	sweep_clear(&pool);
	if (err)
		return error_set(
			err,
			"the sweeps have too few recorded kernels to fit a model; export whole ones, after `advise collect`");
	ARRAY_FREE_TEXTS((*out)->trained_on);
	for (size_t i = 0; i < n; i++)
		*ARRAY_ADD((*out)->trained_on) = g_strdup(sorted[i]->cpu.id);
	return 0;
}

/* A pathology that the model cannot check counts as missed. */
static void judge_row(struct transfer *transfer, const struct net *net,
		      const struct measurement *row, const struct estimate *estimates)
{
	for (size_t h = 0; h < net->heads.n; h++) {
		const struct head *head = &net->heads.at[h];
		enum label label = measurement_label(row, head->pathology);
		bool found = !head->unchecked && estimate_accuses(&estimates[h]);

		transfer->present += label == LABEL_PRESENT;
		transfer->hits += found && label == LABEL_PRESENT;
		transfer->alarms += found && label == LABEL_ABSENT;
	}
}

int pool_leave_out(struct transfer *transfer, const struct sweep *const *sweeps, size_t n,
		   size_t left_out, const struct train_options *options)
{
	g_autofree const struct sweep **others = g_memdup2(sweeps, n * sizeof(void *));
	struct model *model = NULL;

	others[left_out] = others[n - 1];

	/* What ships may be of the very CPU that is left out. */
	struct train_options strict = *options;

	if (strict.shipped && !strcmp(strict.shipped->cpu.id, sweeps[left_out]->cpu.id))
		strict.shipped = NULL;

	int err = pool_train(&model, others, n - 1, &strict);

	if (!model)
		return err;

	const struct net *net = &model->nets.at[0];
	struct dataset *dataset =
		dataset_new(sweeps[left_out], METHOD_RECORDED, net->sources, net, &model->events);
	struct predictor *predictor = predictor_new(net, NONE);
	struct estimate *estimates = g_new(struct estimate, net->heads.n + 1);

	*transfer = (struct transfer){ .cpu = sweeps[left_out]->cpu };
	for (size_t r = 0; r < dataset->rows.n; r++) {
		dataset_predict(dataset, r, predictor, estimates);
		judge_row(transfer, net, dataset->rows.at[r], estimates);
	}
	g_free(estimates);
	predictor_free(predictor);
	dataset_free(dataset);
	model_free(model);
	return 0;
}
