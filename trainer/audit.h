/* What events really count, from kernels that know their own operations exactly. */
#pragma once

#include "profile/sweep.h"

enum {
	AUDIT_MOST_OPERATIONS = 16,
};

enum audit_verdict {
	AUDIT_NO_CLAIM,
	AUDIT_UNCHECKED,  /* no kernel knows the number of what it claims, or too few counted it */
	AUDIT_TRUE,	  /* it counts what it claims */
	AUDIT_MISLEADING, /* it counts another mixture of the known operations */
	AUDIT_UNRELIABLE, /* it counts neither what it claims nor any such mixture */
	AUDIT_SILENT,	  /* it stays at zero */
};

struct audited_event {
	size_t event; /* in the sweep's table */
	enum audit_verdict verdict;
	bool explained;			       /* the weights reproduce its counts */
	double weights[AUDIT_MOST_OPERATIONS]; /* counts per operation; 0 where negligible */
	double error;  /* its largest relative distance from its claim; NaN if not checked */
	size_t better; /* an event that does count what this one wrongly claims, or NONE */
};

struct audit {
	const struct sweep *sweep;
	size_t n_operations;
	const char *operations[AUDIT_MOST_OPERATIONS];
	ARRAY(const struct measurement *) rows; /* those that know all of the operations */
	ARRAY(struct audited_event) events;	/* those with a claim, then the explained others */
};

/* Whether the sweep has enough kernels with known operations to tell those apart. */
bool audit_possible(const struct sweep *sweep);

/* The sweep must outlive it. */
struct audit *audit_new(const struct sweep *sweep);
/* Accepts NULL. */
void audit_free(struct audit *audit);

/* As "1.00 per load + 0.98 per store"; NULL unless it is explained. The caller g_free()s it. */
char *audit_text(const struct audit *audit, const struct audited_event *event);
