/* A made-up sweep and recording in which one known event follows each pathology. */
#pragma once

#include "profile/recording.h"
#include "trainer/train.h"

enum {
	PLANTED_SUBJECTS = 3, /* subject i is followed by event i; the last one costs nothing */
	PLANTED_EVENTS = 12,
	PLANTED_HEALTHY = -1,
};

/* Event i is called PREFIX + i. In the sweep, a fault makes its region four times slower. */
struct sweep *planted_sweep(const char *prefix, unsigned seed);
struct train_options planted_training(void);

struct recording *planted_recording(const char *prefix);
/* Adds a function called `name`, with that fault or PLANTED_HEALTHY. Returns its region. */
struct region *planted_region(struct recording *recording, const char *name, int fault,
			      double seconds);
