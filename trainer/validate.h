/* What a net's members make of the lineages that they never saw. */
#pragma once

#include "models/predictor.h"
#include "trainer/dataset.h"

/* Sets the net's ranges and figures by them, and gives up the heads that do too badly. */
void net_validate(struct net *net, const struct dataset *dataset);

/* The estimates for one row, whose first inputs are the predictor's. */
void dataset_predict(const struct dataset *dataset, size_t row, struct predictor *predictor,
		     struct estimate *estimates);

/* Whether a program that is this row alone would be told that the fault costs much. */
bool estimate_accuses(const struct estimate *estimate);
