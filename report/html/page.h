/* The parts of the HTML report. */
#pragma once

#include "advisor/advice.h"
#include "base/html.h"
#include "report/listing.h"

struct page {
	FILE *out;
	const struct advice *advice;
	const struct recording *recording; /* may be NULL */
	const struct finding **by_region;  /* of the recording: the finding in each, or NULL */
};

/* The CSS class that gives the finding's pathology its colour. Accepts NULL. */
const char *page_colour(const struct page *page, const struct finding *finding);
/* A key to the colours, with links to the findings. */
void page_legend(const struct page *page);

void page_account(const struct page *page);
/* A row of a table of source. `marked` is the place of a finding on this line, or NULL. */
void page_source_line(const struct page *page, const struct listed_line *line,
		      const struct frame *marked);
void page_source(const struct page *page, const struct finding *finding);
void page_evidence(const struct page *page, const struct finding *finding);
/* These two need the recording. */
void page_flame_graph(const struct page *page);
void page_timeline(const struct page *page);
