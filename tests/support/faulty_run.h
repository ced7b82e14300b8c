/* Made-up runs with faults that example_model() knows, and its advice on them. */
#pragma once

#include "advisor/advice.h"
#include "tests/support/made_run.h"

/* A stretch's `rate` is a sum of these. Of two, the first is the surer. */
enum made_fault {
	FAULT_SHARING = 1,
	FAULT_DIVISION = 2,
	FAULT_HOME_MADE = 4, /* it is one that blocks */
};

/* As made_run(). Each function has its own addresses, and each of its lines 64 bytes. */
struct recording *faulty_run(const struct stretch *stretches);
/* Gives a region's fault a clue in the frames of a stack that has no time. */
void faulty_clue(struct recording *recording, size_t region, const struct frame *frames, size_t n);

/* With a least gain of 5%. Frees the recording. */
struct advice *faulty_advice(struct recording *recording);
/* The same by an example model, which it frees too. */
struct advice *faulty_advice_by(struct recording *recording, struct model *model,
				double least_gain);

#define FAULTY_RUN(...) faulty_run((const struct stretch[]){ __VA_ARGS__, { 0 } })
