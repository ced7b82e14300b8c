/* A made-up model and recordings whose advice is known, to test what surrounds the net. */
#pragma once

#include "models/model.h"
#include "profile/recording.h"

/* The source that the recordings' frames point into, as "pool.c" in the working folder. */
extern const char example_source[];
/* Markup, quotes, an escape code, a line end and invalid UTF-8. */
extern const char example_hostile[];

enum example_trait {
	EXAMPLE_SHARING = 1,  /* false-sharing in worker(), 1.4 s */
	EXAMPLE_DIVISION = 2, /* division in scale(), 0.4 s */
	EXAMPLE_SHORT = 4,    /* too few samples */
	EXAMPLE_HOSTILE = 8,  /* example_hostile in every name */
};

/* Has a net with hardware events and one without, for the levels in `access_levels`. It knows
 * false-sharing, division and the user's own "home-made", and cannot check sync-io. */
struct model *example_model(const char *cpu_id, unsigned access_levels);

/* Made on the CPU "example" at ACCESS_USER. A function without its fault takes 0.2 s. */
struct recording *example_recording(unsigned traits);
