/* Which model judges a recording: --model FILE alone; or else the first with a net for it among the
 * one trained for its CPU, those imported (that CPU's first), and the shipped one. */
#pragma once

#include "base/listener.h"
#include "models/model.h"

struct model_choice {
	const struct model *model; /* belongs to the chooser */
	/* "shipped"; or "trained" on this kind of CPU, on whichever host, or "imported" from
	 * another kind. So a report is the same before and after its model has travelled. */
	const char *origin;
	const char *path; /* NULL for the shipped one */
	bool other_cpu;	  /* it was made on another CPU */
	unsigned sources; /* that it may use: no SOURCE_PMU on another CPU */
};

/* Reads each model at most once, and only when it is needed. Writes nothing. */
struct model_chooser;

/* `path` is that of --model, which is read now; or NULL. Returns 0 or a negative errno. */
int model_chooser_new(struct model_chooser **out, const char *path,
		      const struct listener *listener);

/* Chooses for a recording made on `cpu`. An installed model that cannot be read is passed over
 * with a warning. Returns 0, or a negative errno if no model serves. */
int model_choose(struct model_chooser *chooser, const struct cpu *cpu, unsigned sources,
		 enum access access, struct model_choice *choice);

/* Whether --model, or else any installed model, has a pathology of that name. */
bool model_chooser_knows(struct model_chooser *chooser, const char *pathology);

/* Accepts NULL. */
void model_chooser_free(struct model_chooser *chooser);
