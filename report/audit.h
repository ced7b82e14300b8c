/* Which events count what their names say. */
#pragma once

#include <stdio.h>

#include "trainer/audit.h"

struct audit_report {
	const struct audit *audit;
	char *const *selectors; /* per event of its sweep: what `perf stat -e` takes, or NULL */
	bool all;		/* the text also has the events whose names claim nothing */
};

void audit_print_text(FILE *out, const struct audit_report *report);
void audit_print_json(FILE *out, const struct audit_report *report);
