/* Which events move together, whatever the fault. */
#pragma once

#include "trainer/rank_points.h"

enum {
	KIN_NEIGHBOURS = 3,
};

struct kin {
	size_t leader; /* the first of the events that are nearly identical to it; often itself */
	size_t neighbours[KIN_NEIGHBOURS]; /* those that it follows most closely, or NONE */
};

/* One per event. The caller g_free()s them. */
struct kin *kin_find(const struct points *points);
