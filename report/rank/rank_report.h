/* The formats of `advise rank`. */
#pragma once

#include <stdio.h>

#include "trainer/rank.h"

struct rank_report {
	const struct rankings *rankings;
	const struct ranking *only; /* the pathology that was asked for, or NULL for all */
	size_t top;		    /* the most events to show for each */
	char **selectors;	    /* per event: what `perf stat -e` takes, or NULL */
};

#define RANK_REPORT_EACH(ranking, report)                                                          \
	ARRAY_EACH(ranking, *(report)->rankings)                                                   \
		if (!(report)->only || (report)->only == (ranking))

#define RANK_REPORT_EACH_EVENT(event, report, ranking)                                             \
	ARRAY_EACH(event, (ranking)->events)                                                       \
		if ((size_t)((event) - (ranking)->events.at) < (report)->top)

/* Why a ranking has no events, and what to do. */
const char *rank_why_empty(const struct ranking *ranking);
/* "rises" or "falls", with the fault. */
const char *rank_direction(struct levels levels);
/* As "0.81 to 0.95", or "-". The caller g_free()s it. */
char *rank_interval(struct score score);
/* What a score is and when it is significant, in a few sentences. The caller g_free()s it. */
char *rank_legend(const struct rank_report *report);

void rank_print_text(FILE *out, const struct rank_report *report);
void rank_print_json(FILE *out, const struct rank_report *report);
void rank_print_csv(FILE *out, const struct rank_report *report);
/* The heat map has a column for each ranking, also with `only`. Returns 0 or a negative errno. */
int rank_print_html(FILE *out, const struct rank_report *report);
