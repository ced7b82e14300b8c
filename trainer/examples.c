#include "trainer/examples.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "trainer/companion.h"
#include "trainer/counter_noise.h"

#define FAULTY_FIRST 0.55 /* how often an example's first row has a fault */
#define FAULTY_OTHERS 0.3 /* and each row that it is blended with */
#define BLENDED 0.5
#define FURTHER_ROW 0.35 /* the chance of one more row in a blend */

/* A fault that was never switched is unknown. Where a workload claims to have no others, that is
 * mostly true; where it claims nothing, most code still lacks most faults. */
#define DOUBT_OF_CLAIM 0.02F
#define DOUBT_OF_SILENCE 0.15F

/* Workloads that claim nothing are real software: few, and the most like what users run. */
#define REAL_CODE_WEIGHT 3

/* Noise, missing inputs and inputs of another row keep the net from leaning on one event, or on one
 * lineage's quirks. */
#define INPUT_NOISE 0.35
#define MISSING_INPUTS 0.1
#define SWAPPED_INPUTS 0.15F
/* An event with no denominator is counted over all of a row's time, so its absence is evidence.
 * Spoilt as often as the others, it would teach the net to guess at faults that it plainly lacks.
 */
#define TRUST_IN_TOTALS 5.0F
/* A long run has more samples than any row here, and must not be known by that. */
#define MOST_EXTRA_SAMPLES 6.0
/* How often a row of hardware counters is shown with less of a fault that it may have as well.
 * Other sources learn the faults apart from the many programs that ship. */
#define WITHOUT_COMPANION 0.7

enum {
	MOST_BLENDED = 6,
	COMPANION_DRAWS = 200,
	NOISE_TABLE = 8192,
};

struct examples {
	const struct dataset *dataset;
	const struct net *net;
	/* Per row and input, in a second of the row's time: its count, then what divides that. */
	float *counts, *divisors;
	struct target *targets; /* per row and head */
	double *weights;	/* per row */
	float *trust;		/* per input: it is spoilt this many times less often */
	float redundancy;
};

/* The rows of one level of access that have a fault, or those that have none. */
struct urn {
	ARRAY(size_t) rows;
	gsl_ran_discrete_t *table;
	double weight;
};

struct example_source {
	const struct examples *examples;
	gsl_rng *random;
	struct urn urns[2][ACCESS_LEVELS];
	float *counts, *divisors, *alone, *noise, *kept;
};

float net_redundancy(const struct net *net)
{
	const float ample = 7; /* inputs for each pathology */

	return powf(fminf((float)net->inputs.n / (float)net->heads.n / ample, 1), 2);
}

static double seconds_of(const struct measurement *row)
{
	return fmax(row->running + row->blocked, 1e-9);
}

static bool is_faulty(const struct measurement *row)
{
	return row->role == ROLE_FAULT && row->cost >= NET_LEAST_SHARE;
}

static void prepare_counts(struct examples *examples)
{
	const struct dataset *dataset = examples->dataset;
	const struct event_table *events = &dataset->sweep->events;
	size_t n = dataset->inputs.n;

	examples->counts = counts_new(dataset->rows.n * n);
	examples->divisors = counts_new(dataset->rows.n * n);
	examples->trust = g_new(float, n + 1);
	for (size_t i = 0; i < n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];
		size_t e = input->event;
		const struct event *event = e == NONE ? NULL : &events->at[e];
		size_t other = event ? event_table_find(events, event->denominator) : NONE;

		examples->trust[i] = event && !event->denominator ? TRUST_IN_TOTALS : 1;
		if (!event || (event->denominator && other == NONE))
			continue;
		for (size_t r = 0; r < dataset->rows.n; r++) {
			const struct measurement *row = dataset->rows.at[r];
			double divisor = other == NONE ? row->running : row->counts[other];
			double count = row->counts[e] * event->scale;

			/* Partners have one denominator. */
			if (input->partner_weight)
				count -= input->partner_weight * events->at[input->partner].scale *
					 row->counts[input->partner];
			examples->counts[r * n + i] = (float)(count / seconds_of(row));
			examples->divisors[r * n + i] = (float)(divisor / seconds_of(row));
		}
	}
}

static struct target target_of(const struct measurement *row, const char *pathology)
{
	if (!strcmp(row->pathology, pathology))
		return (struct target){ row->role == ROLE_FAULT ? (float)row->cost : 0, 0 };
	if (measurement_may_have(row, pathology))
		return (struct target){ 0, 1 };
	return (struct target){ 0, measurement_is_silent(row) ? DOUBT_OF_SILENCE : DOUBT_OF_CLAIM };
}

/* Of the longest row of the same run. A short row has an unsure label, and little say in a cost.
 * The rows of a variant follow one another. */
static double part_of_run(const struct dataset *dataset, size_t index)
{
	const struct measurement *const *rows = dataset->rows.at, *row = rows[index];
	double longest = 0;
	size_t r = index;

	while (r && rows[r - 1]->variant == row->variant &&
	       measurements_share_lineage(rows[r - 1], row))
		r--;
	for (; r < dataset->rows.n && rows[r]->variant == row->variant &&
	       measurements_share_lineage(rows[r], row);
	     r++)
		if (rows[r]->access == row->access && rows[r]->role == row->role)
			longest = fmax(longest, seconds_of(rows[r]));
	return seconds_of(row) / longest;
}

/* A lineage's weight grows with the root of its rows, and a pathology's with the root of its
 * lineages' weight, so that neither the rare nor the common is drowned. */
static void weigh_rows(struct examples *examples)
{
	const struct dataset *dataset = examples->dataset;
	const struct measurement *const *rows = dataset->rows.at;
	double *weights = examples->weights = g_new0(double, dataset->rows.n + 1);
	size_t n = dataset->rows.n;

	for (size_t first = 0, end; first < n; first = end) {
		double faulty = 0;

		for (end = first;
		     end < n && !strcmp(rows[end]->pathology, rows[first]->pathology);) {
			size_t start = end;

			while (end < n && measurements_share_lineage(rows[end], rows[start]))
				end++;
			for (size_t r = start; r < end; r++) {
				weights[r] = part_of_run(dataset, r) / sqrt((double)(end - start));
				if (measurement_is_silent(rows[r]))
					weights[r] *= REAL_CODE_WEIGHT;
				faulty += is_faulty(rows[r]) ? weights[r] : 0;
			}
		}
		for (size_t r = first; r < end; r++)
			weights[r] /= is_faulty(rows[r]) ? sqrt(faulty) : 1;
	}
}

struct examples *examples_new(const struct dataset *dataset, const struct net *net)
{
	struct examples *examples = g_new(struct examples, 1);
	size_t heads = net->heads.n;

	*examples =
		(struct examples){ dataset, net, .redundancy = net_redundancy(net),
				   .targets = g_new(struct target, dataset->rows.n * heads + 1) };
	for (size_t r = 0; r < dataset->rows.n; r++)
		for (size_t h = 0; h < heads; h++)
			examples->targets[r * heads + h] =
				target_of(dataset->rows.at[r], net->heads.at[h].pathology);
	prepare_counts(examples);
	weigh_rows(examples);
	return examples;
}

void examples_free(struct examples *examples)
{
	g_free(examples->counts);
	g_free(examples->divisors);
	g_free(examples->targets);
	g_free(examples->weights);
	g_free(examples->trust);
	g_free(examples);
}

static void fill_urn(struct urn *urn, const struct examples *examples, unsigned fold, bool faulty,
		     enum access access)
{
	const struct dataset *dataset = examples->dataset;
	ARRAY(double) weights = { 0 };

	for (size_t r = 0; r < dataset->rows.n; r++)
		if (dataset->folds[r] != fold && dataset->rows.at[r]->access == access &&
		    is_faulty(dataset->rows.at[r]) == faulty) {
			*ARRAY_ADD(urn->rows) = r;
			*ARRAY_ADD(weights) = examples->weights[r];
			urn->weight += examples->weights[r];
		}
	if (weights.n)
		urn->table = gsl_ran_discrete_preproc(weights.n, weights.at);
	ARRAY_FREE(weights);
}

struct example_source *example_source_new(const struct examples *examples, unsigned fold,
					  gsl_rng *random)
{
	struct example_source *source = g_new(struct example_source, 1);
	size_t n = examples->dataset->inputs.n, rows = 0;

	*source = (struct example_source){ examples,
					   random,
					   .counts = counts_new(n),
					   .divisors = counts_new(n),
					   .alone = counts_new(n),
					   .noise = counts_new(NOISE_TABLE + n),
					   .kept = counts_new(NOISE_TABLE + n) };
	for (size_t i = 0; i < NOISE_TABLE + n; i++) {
		source->noise[i] = (float)gsl_ran_gaussian_ziggurat(random, INPUT_NOISE);
		source->kept[i] = (float)gsl_rng_uniform(random);
	}
	for (int faulty = 0; faulty < 2; faulty++)
		for (enum access access = 0; access < ACCESS_LEVELS; access++) {
			fill_urn(&source->urns[faulty][access], examples, fold, faulty, access);
			rows += source->urns[faulty][access].rows.n;
		}
	if (!rows)
		g_clear_pointer(&source, example_source_free);
	return source;
}

void example_source_free(struct example_source *source)
{
	for (int faulty = 0; faulty < 2; faulty++)
		for (enum access access = 0; access < ACCESS_LEVELS; access++) {
			ARRAY_FREE(source->urns[faulty][access].rows);
			gsl_ran_discrete_free(source->urns[faulty][access].table);
		}
	g_free(source->counts);
	g_free(source->divisors);
	g_free(source->alone);
	g_free(source->noise);
	g_free(source->kept);
	g_free(source);
}

static enum access draw_access(const struct example_source *source)
{
	double weights[ACCESS_LEVELS], sum = 0;
	enum access access = 0;

	for (size_t i = 0; i < ACCESS_LEVELS; i++)
		sum += weights[i] = source->urns[0][i].weight + source->urns[1][i].weight;
	for (double lot = sum * gsl_rng_uniform(source->random);
	     access + 1 < ACCESS_LEVELS && lot >= weights[access]; access++)
		lot -= weights[access];
	return access;
}

static size_t draw_row(const struct example_source *source, enum access access, double faulty)
{
	bool wanted = gsl_ran_bernoulli(source->random, faulty);
	const struct urn *urn = &source->urns[wanted][access];

	if (!urn->table)
		urn = &source->urns[!wanted][access];
	return urn->rows.at[gsl_ran_discrete(source->random, urn->table)];
}

/* Idle waiting is a row of its own in a recording too. */
static bool can_blend(const struct measurement *row)
{
	return row->running > row->blocked || is_faulty(row);
}

/* Returns how many rows the example has; `parts` are their shares of its time. */
static size_t draw_rows(const struct example_source *source, enum access access, size_t *rows,
			double *parts)
{
	const struct measurement *const *all = source->examples->dataset->rows.at;
	double sum = parts[0] = gsl_ran_exponential(source->random, 1) + 0.1;
	size_t n = 1;

	rows[0] = draw_row(source, access, FAULTY_FIRST);
	while (can_blend(all[rows[0]]) && n < MOST_BLENDED &&
	       gsl_ran_bernoulli(source->random, n == 1 ? BLENDED : FURTHER_ROW)) {
		rows[n] = draw_row(source, access, FAULTY_OTHERS);
		if (can_blend(all[rows[n]]))
			sum += parts[n++] = gsl_ran_exponential(source->random, 1);
	}
	for (size_t i = 0; i < n; i++)
		parts[i] /= sum;
	return n;
}

/* A faulty row of another pathology that this one may have as well, or NONE. */
static size_t draw_companion(const struct example_source *source, const struct measurement *row)
{
	const struct urn *urn = &source->urns[true][row->access];

	if (!is_faulty(row) || !row->also || measurement_is_silent(row))
		return NONE;
	for (int draw = 0; draw < COMPANION_DRAWS; draw++) {
		size_t other = urn->rows.at[gsl_rng_uniform_int(source->random, urn->rows.n)];

		if (measurement_may_have(row, source->examples->dataset->rows.at[other]->pathology))
			return other;
	}
	return NONE;
}

/* The row's counts as this example shows them, until the next call. */
static const float *draw_counts(const struct example_source *source, size_t row)
{
	const struct examples *examples = source->examples;
	const struct dataset *dataset = examples->dataset;
	size_t n = dataset->inputs.n;

	if (dataset->sources != SOURCE_PMU || !gsl_ran_bernoulli(source->random, WITHOUT_COMPANION))
		return examples->counts + row * n;

	const struct head *head = net_head(examples->net, dataset->rows.at[row]->pathology);
	size_t companion = head ? draw_companion(source, dataset->rows.at[row]) : NONE;

	if (companion == NONE)
		return examples->counts + row * n;
	memcpy(source->alone, dataset_row(dataset, row), n * sizeof(float));
	/* A third of the time, all of it. */
	companion_remove(dataset, source->alone, companion, head->best_event,
			 fminf((float)gsl_ran_flat(source->random, 0, 1.5), 1));
	for (size_t i = 0; i < n; i++)
		source->alone[i] = net_input_unscale(&dataset->inputs.at[i], source->alone[i]) *
				   examples->divisors[row * n + i];
	return source->alone;
}

static void blend_inputs(const struct example_source *source, const size_t *rows,
			 const double *parts, size_t n_rows, float *inputs)
{
	const struct examples *examples = source->examples;
	size_t n = examples->dataset->inputs.n;

	memset(source->counts, 0, n * sizeof(float));
	memset(source->divisors, 0, n * sizeof(float));
	for (size_t r = 0; r < n_rows; r++) {
		const float *counts = draw_counts(source, rows[r]);

		for (size_t i = 0; i < n; i++) {
			source->counts[i] += (float)parts[r] * counts[i];
			source->divisors[i] +=
				(float)parts[r] * examples->divisors[rows[r] * n + i];
		}
	}
	for (size_t i = 0; i < n; i++)
		inputs[i] = net_input_scale(
			&examples->dataset->inputs.at[i],
			source->divisors[i] > 0 ? source->counts[i] / source->divisors[i] : NAN);
}

/* A fault that does not block has a share of the running time alone. */
static void blend_targets(const struct examples *examples, const size_t *rows, const double *parts,
			  size_t n_rows, struct target *targets)
{
	const struct net *net = examples->net;
	double running[MOST_BLENDED], sum = 1e-9;

	for (size_t r = 0; r < n_rows; r++) {
		const struct measurement *row = examples->dataset->rows.at[rows[r]];

		sum += running[r] = parts[r] * row->running / seconds_of(row);
	}
	memset(targets, 0, net->heads.n * sizeof(*targets));
	for (size_t r = 0; r < n_rows; r++)
		for (size_t h = 0; h < net->heads.n; h++) {
			const struct target *own = &examples->targets[rows[r] * net->heads.n + h];
			float part = (float)(net->heads.at[h].blocks ? parts[r] : running[r] / sum);

			targets[h].share += part * own->share;
			targets[h].doubt += part * own->doubt;
		}
}

static void blur(const struct example_source *source, float *inputs)
{
	const float *noise = source->noise + gsl_rng_uniform_int(source->random, NOISE_TABLE);
	const float *kept = source->kept + gsl_rng_uniform_int(source->random, NOISE_TABLE);
	float strength = source->examples->redundancy;
	float missing = (float)gsl_ran_exponential(source->random, MISSING_INPUTS);
	float noisy = strength * (float)gsl_ran_flat(source->random, 0, 2);
	const struct dataset *dataset = source->examples->dataset;
	const float *stranger =
		dataset_row(dataset, gsl_rng_uniform_int(source->random, dataset->rows.n));
	float gone = strength * fminf(missing, 0.5F), swapped = gone + strength * SWAPPED_INPUTS;

	for (size_t i = 0; i < dataset->inputs.n; i++) {
		float lot = kept[i] * source->examples->trust[i];

		inputs[i] = lot < gone	    ? 0
			    : lot < swapped ? stranger[i]
					    : inputs[i] + noisy * noise[i];
	}
}

void example_draw(struct example_source *source, float *inputs, struct target *targets)
{
	const struct dataset *dataset = source->examples->dataset;
	enum access access = draw_access(source);
	size_t rows[MOST_BLENDED];
	double parts[MOST_BLENDED], variance = 0;
	size_t n = draw_rows(source, access, rows, parts);
	float *event_inputs = inputs + CONTEXT_INPUTS;

	for (size_t r = 0; r < n; r++)
		variance += parts[r] * parts[r] / fmax(dataset->rows.at[rows[r]]->samples, 1);
	net_context(inputs, access,
		    pow(MOST_EXTRA_SAMPLES, gsl_ran_flat(source->random, -0.5, 1)) / variance);
	if (n == 1 && dataset->sources != SOURCE_PMU)
		memcpy(event_inputs, dataset_row(dataset, rows[0]),
		       dataset->inputs.n * sizeof(*inputs));
	else
		blend_inputs(source, rows, parts, n, event_inputs);
	if (dataset->sources == SOURCE_PMU)
		counter_noise_add(dataset, source->random, event_inputs);
	blend_targets(source->examples, rows, parts, n, targets);
	blur(source, event_inputs);
}
