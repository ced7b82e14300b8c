/* What a fault costs: the share of the run that would go with it. */
#pragma once

/* The range holds 80% of the time. */
struct cost {
	double low, expected, high;
};

#define COST_LOW_LEVEL 0.1
#define COST_HIGH_LEVEL 0.9

/* Seconds that a fix would save. The net's errors in two rows of one program go together, so the
 * ends of their ranges add up; those of sampling do not. */
struct saving {
	struct cost seconds;
	double time_variance; /* from how many samples fell on the rows */
	double net_variance;  /* from what those samples happened to show the net */
};

void saving_add(struct saving *sum, const struct saving *part);
/* As a share of `whole` seconds. All that reports say of costs and speed-ups starts here. */
struct cost saving_cost(const struct saving *saving, double whole);
/* The standard error of that cost's expected value from run to run. */
double saving_noise(const struct saving *saving, double whole);

void cost_add(struct cost *sum, struct cost part);
struct cost cost_scaled(struct cost cost, double factor);

/* How much faster a run of `seconds` gets by saving `saved` of them. */
double speedup_of(double saved, double seconds);
