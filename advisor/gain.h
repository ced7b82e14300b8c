/* How much faster a candidate is than a reference, from rounds in which both ran. A gain is the
 * logarithm of a speed-up. */
#pragma once

#include <stddef.h>

enum {
	ROUND_MOST_REFERENCES = 2,
	MOST_ROUNDS = 20,
};

/* Seconds. A round's runs are close in time, so a drift in the machine's speed cancels. */
struct round {
	double references[ROUND_MOST_REFERENCES];
	size_t n_references;
	double candidate;
};

struct gain {
	double mean, error;
	double freedom; /* degrees of it; with none, the error is unknown */
	size_t rounds;
	double unrest;	/* the spread of the reference's logarithms from round to round */
	double storing; /* the share of the reference's time that both sides took to store output */
};

/* Where another measurement lands 19 times in 20. NaN if that is unknown. */
struct speedup {
	double low, expected, high;
};

struct gain gain_of(const struct round *rounds, size_t n);

/* The gain if its slow runs were another process's doing. It is too hopeful to report. */
double gain_undisturbed(const struct round *rounds, size_t n);

/* What the true gain is below with that probability. */
double gain_quantile(const struct gain *gain, double probability);

/* For a measurement that takes turns too, so that the machine's unrest cancels. */
struct speedup gain_speedup_in_turns(const struct gain *gain);
/* For one that times each side in one stretch, and throws the output away, as benchmark tools do.
 */
struct speedup gain_speedup(const struct gain *gain);
