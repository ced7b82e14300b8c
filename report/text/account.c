/* Where the time went, as text. */
#include "profile/names.h"
#include "report/listing.h"
#include "report/text/printer.h"
#include "report/wording.h"

void print_account(const struct printer *printer, size_t spots)
{
	g_autofree char *split = wording_split(printer->advice);
	g_autofree char *functions = wording_inner_functions(printer->advice->account);
	struct table table = hot_spot_table(printer->advice, spots, false);

	if (!table_fits(printer, &table)) {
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
	size_t room = printer_room(printer) - used - printer_paint(printer, BLUE, number) - 1;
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
		if (line->after_gap)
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
