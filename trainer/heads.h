/* What the workloads themselves say of each pathology, before any net is fitted. */
#pragma once

#include "trainer/dataset.h"
#include "trainer/train.h"

/* Gives the net a head for each subject, with its slowdown and best event, and gives up those whose
 * workloads cannot teach them. The sweep's first `own_rows` were measured on the model's CPU. */
void heads_add(struct net *net, const struct dataset *dataset, size_t own_rows,
	       const struct train_options *options);
