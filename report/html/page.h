/* The parts of the HTML report. */
#pragma once

#include "advisor/advice.h"
#include "base/html.h"

struct page {
	FILE *out;
	const struct advice *advice;
	const struct recording *recording; /* may be NULL */
};

/* The best finding in a region, or NULL. */
const struct finding *page_finding_in(const struct page *page, size_t region);
/* The CSS class that gives the finding's pathology its colour. Accepts NULL. */
const char *page_colour(const struct page *page, const struct finding *finding);
/* A key to the colours, with links to the findings. */
void page_legend(const struct page *page);
/* The function, or else module and offset. The caller g_free()s it. */
char *page_frame_name(const struct frame *frame);

void page_source(const struct page *page, const struct finding *finding);
void page_evidence(const struct page *page, const struct finding *finding);
/* These two need the recording. */
void page_flame_graph(const struct page *page);
void page_timeline(const struct page *page);
