/* The account as tables of words, which the text and the web page both print. */
#pragma once

#include "advisor/advice.h"

enum {
	TABLE_MOST_COLUMNS = 6,
};

struct table_row {
	char *cells[TABLE_MOST_COLUMNS]; /* NULL is empty; not yet safe to print */
	double share;			 /* that the first cell gives */
	const struct finding *finding;	 /* that the last cell names, or NULL */
};

struct table {
	const char *title;
	const char *headings[TABLE_MOST_COLUMNS];
	size_t columns;
	size_t figures; /* the first columns, which hold numbers */
	ARRAY(struct table_row) rows;
};

/* The `most` largest hot spots and runtimes. If `narrow`, files lose their folders, and named
 * functions their modules. */
struct table hot_spot_table(const struct advice *advice, size_t most, bool narrow);
struct table function_table(const struct account *account);
struct table system_call_table(const struct account *account);
struct table wait_table(const struct account *account);

void table_clear(struct table *table);
