/* The parts of the text report. */
#pragma once

#include "report/account_tables.h"
#include "report/advice_text.h"

#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"
#define BLUE "1;34"

enum {
	SCREEN_ROWS = 24,
	SCREEN_COLUMNS = 80,
	WIDEST_ROW = 160, /* with --verbose, where there is no terminal */
};

struct printer {
	FILE *stream;
	const struct text_style *style;
	const struct advice *advice;
	int gutter; /* columns for a line's number; 0 outside a finding */
};

enum finding_form {
	FORM_LINE,    /* pathology, place and cost */
	FORM_HELP,    /* with the help */
	FORM_BRIEF,   /* with the headline */
	FORM_COMPACT, /* with the source and the range of the cost */
	FORM_TIGHT,   /* with evidence and notes */
	FORM_FULL,    /* with a free line above the source */
};

/* The columns for a row that cannot be wrapped. */
size_t printer_room(const struct printer *printer);
/* Makes the text printable. Returns the columns used. */
size_t printer_paint(const struct printer *printer, const char *colour, const char *text);
/* "LABEL: text", wrapped, when the cursor is at column `start`. */
void printer_labelled(const struct printer *printer, size_t start, const char *colour,
		      const char *label, const char *text);
/* The gutter and a mark behind it. Returns the columns used. */
size_t printer_margin(const struct printer *printer, const char *mark);
/* A line under a finding, or about the whole run. Nothing for a NULL text. */
void printer_remark(const struct printer *printer, const char *label, const char *text);
__attribute__((format(printf, 3, 4))) void
printer_remarkf(const struct printer *printer, const char *label, const char *format, ...);

const char *level_colour(const struct finding *finding);
/* "a, b and 3 more". The caller g_free()s it, and the next. */
char *texts_joined(char *const *texts, size_t n, size_t most);
/* The first `bytes` of a source line, printable, as a terminal would lay them out. */
char *source_laid_out(const char *line, size_t bytes);

/* Whether its columns fit side by side, without headings. */
bool table_fits(const struct printer *printer, const struct table *table);
void print_table(const struct printer *printer, const struct table *table, bool headed);

void print_finding(struct printer printer, const struct finding *finding, enum finding_form form);
/* The split of the time, and up to `spots` hot spots. */
void print_account(const struct printer *printer, size_t spots);
/* Functions, system calls, waits and source. */
void print_profile(const struct printer *printer);
