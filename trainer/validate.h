/* What the heads' answers on families that they never saw say about them. */
#pragma once

#include "trainer/dataset.h"

/* `held_out` has, per head, what head_fit() returned. For each head that has such outputs, sets its
 * calibration, payoff errors, precision and recall, and gives it up if those are poor. */
void net_validate(struct net *net, const struct dataset *dataset, float *const *held_out);
