/* Whether, and for which pathologies, the net of hardware counters improves on a net without them.
 */
#pragma once

#include "models/model.h"
#include "trainer/dataset.h"

/* A net with what it was fitted to. */
struct fitted {
	const struct net *net;
	const struct dataset *dataset;
};

/* Compares the two on the rows that both have, each judged by members that never saw its lineage.
 * Both are of one sweep and have the same heads. If the counters are of use, it fills in `joint`,
 * which then only needs model_link(). */
struct counter_trial joint_fit(struct net *joint, struct fitted plain, struct fitted counters);
