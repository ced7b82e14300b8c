/* Where the time went, as text. */
#include <string.h>

#include "base/text.h"
#include "base/wrap.h"
#include "profile/names.h"
#include "report/account_tables.h"
#include "report/listing.h"
#include "report/text/printer.h"
#include "report/wording.h"

enum {
	GAP = 2, /* before each column */
	NARROWEST_CELL = 12,
	WIDEST_ROW = 160, /* with --verbose, where there is no terminal */
};

/* Printable, and with its middle cut out if it is wider than `width`. */
static char *fitted(const char *cell, size_t width)
{
	g_autofree char *safe = text_printable(cell);
	glong length = g_utf8_strlen(safe, -1), kept = MIN(length, (glong)width) - 2;

	if (text_columns(safe) <= width || kept < 2)
		return g_steal_pointer(&safe);

	g_autofree char *head = g_utf8_substring(safe, 0, kept / 2);

	return g_strconcat(head, "..", g_utf8_offset_to_pointer(safe, length - (kept + 1) / 2),
			   NULL);
}

static size_t cell_columns(const char *cell)
{
	g_autofree char *safe = text_printable(cell);

	return text_columns(safe);
}

/* Returns the width of a row. An empty column takes none. */
static size_t measure_columns(const struct table *table, bool headed, size_t *widths)
{
	size_t total = 0;

	for (size_t i = 0; i < table->columns; i++) {
		widths[i] = 0;
		ARRAY_EACH(row, table->rows)
			widths[i] = MAX(widths[i], cell_columns(row->cells[i]));
		if (widths[i] && headed)
			widths[i] = MAX(widths[i], strlen(table->headings[i]));
		total += widths[i] ? GAP + widths[i] : 0;
	}
	return total;
}

static size_t row_room(const struct printer *printer)
{
	return printer->style->width	 ? printer->style->width
	       : printer->style->verbose ? WIDEST_ROW
					 : SCREEN_COLUMNS;
}

static void print_row(const struct printer *printer, const struct table *table,
		      const char *const *cells, const size_t *widths)
{
	g_autoptr(GString) line = g_string_new(NULL);

	for (size_t i = 0; i < table->columns; i++) {
		if (!widths[i])
			continue;

		g_autofree char *cell = fitted(cells[i], widths[i]);
		int padding = (int)(widths[i] - MIN(text_columns(cell), widths[i]));
		bool right = i < table->figures;

		g_string_append_printf(line, "%*s%s%*s", GAP + (right ? padding : 0), "", cell,
				       right ? 0 : padding, "");
	}
	fprintf(printer->stream, "%s\n", g_strchomp(line->str));
}

/* The widest cells give way, except the last. */
static void narrow(const struct table *table, size_t *widths, size_t total, size_t room)
{
	for (; total > room; total--) {
		size_t widest = table->figures;

		for (size_t i = widest; i + 1 < table->columns; i++)
			widest = widths[i] > widths[widest] ? i : widest;
		if (widths[widest] <= NARROWEST_CELL)
			break;
		widths[widest]--;
	}
}

/* A row's widths if its columns from `loose` on are not aligned. Returns their sum. */
static size_t row_widths(const struct table *table, const char *const *cells, const size_t *aligned,
			 size_t loose, size_t *widths)
{
	size_t total = 0;

	for (size_t i = 0; i < table->columns; i++) {
		widths[i] = i < loose ? aligned[i] : MIN(cell_columns(cells[i]), aligned[i]);
		total += widths[i] ? GAP + widths[i] : 0;
	}
	return total;
}

/* A table that is too wide gives up its alignment, from the right, before any letter. */
static size_t first_loose_column(const struct table *table, const size_t *aligned, size_t room)
{
	size_t loose = table->columns - 1, widths[TABLE_MOST_COLUMNS];

	ARRAY_EACH(row, table->rows)
		while (loose > table->figures + 1 &&
		       row_widths(table, (const char *const *)row->cells, aligned, loose, widths) >
			       room)
			loose--;
	return loose;
}

static void print_fitted_row(const struct printer *printer, const struct table *table,
			     const char *const *cells, const size_t *aligned, size_t loose)
{
	size_t widths[TABLE_MOST_COLUMNS] = { 0 }, room = row_room(printer);

	if (row_widths(table, cells, aligned, loose, widths) > room)
		narrow(table, widths, row_widths(table, cells, aligned, table->figures, widths),
		       room);
	print_row(printer, table, cells, widths);
}

static void print_table(const struct printer *printer, const struct table *table, bool headed)
{
	size_t widths[TABLE_MOST_COLUMNS] = { 0 };

	measure_columns(table, headed, widths);

	size_t loose = first_loose_column(table, widths, row_room(printer));

	if (headed)
		print_fitted_row(printer, table, table->headings, widths, loose);
	ARRAY_EACH(row, table->rows)
		print_fitted_row(printer, table, (const char *const *)row->cells, widths, loose);
}

void print_account(const struct printer *printer, size_t spots)
{
	g_autofree char *split = wording_split(printer->advice);
	g_autofree char *functions = wording_inner_functions(printer->advice->account);
	struct table table = hot_spot_table(printer->advice, spots, false);
	size_t widths[TABLE_MOST_COLUMNS];

	if (measure_columns(&table, false, widths) > row_room(printer)) {
		table_clear(&table);
		table = hot_spot_table(printer->advice, spots, true);
	}
	printer_remark(printer, "time", split);
	print_table(printer, &table, false);
	printer_remark(printer, "functions", printer->style->verbose ? NULL : functions);
	table_clear(&table);
}

static void print_title(const struct printer *printer, const char *title)
{
	fputc('\n', printer->stream);
	printer_paint(printer, BOLD, title);
	fputs(":\n", printer->stream);
}

static void print_listed_line(const struct printer *printer, const struct listed_line *line,
			      int digits)
{
	g_autofree char *share = g_strdup_printf("%.1f%%", 100 * line->share);
	g_autofree char *number = g_strdup_printf("%*u |", digits, line->number);
	g_autofree char *text = source_laid_out(line->text ? line->text : "", WIDEST_ROW);
	int used = fprintf(printer->stream, "%8s  ", line->share > 0 ? share : "");
	size_t room = row_room(printer) - used - printer_paint(printer, BLUE, number) - 1;
	g_autofree char *shown =
		g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), (glong)room));

	fprintf(printer->stream, "%s%s\n", *g_strchomp(shown) ? " " : "", shown);
}

static void print_listing(const struct printer *printer, const struct listing *listing)
{
	if (!listing->lines.n)
		return;

	g_autofree char *name = frame_name(&listing->function->frame);
	g_autofree char *title = g_strdup_printf("%s in %s", name, path_shown(listing->file));
	int digits = snprintf(NULL, 0, "%u", listing->lines.at[listing->lines.n - 1].number);

	print_title(printer, title);
	ARRAY_EACH(line, listing->lines) {
		if (line > listing->lines.at && line->text && line->number > line[-1].number + 1)
			fprintf(printer->stream, "%8s  %*s\n", "", digits, "..");
		print_listed_line(printer, line, digits);
	}
}

void print_profile(const struct printer *printer)
{
	const struct account *account = printer->advice->account;
	struct table tables[] = { function_table(account), system_call_table(account),
				  wait_table(account) };
	struct listings listings = listings_of(account);

	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
		if (tables[i].rows.n) {
			print_title(printer, tables[i].title);
			print_table(printer, &tables[i], true);
		}
		table_clear(&tables[i]);
	}
	ARRAY_EACH(listing, listings)
		print_listing(printer, listing);
	listings_clear(&listings);
	fputc('\n', printer->stream);
}
