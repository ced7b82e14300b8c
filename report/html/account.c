/* Where the time went: the split, the hot spots, and the tables behind them. */
#include "profile/names.h"
#include "report/account_tables.h"
#include "report/html/page.h"
#include "report/listing.h"
#include "report/wording.h"

#define SPOTS_MAX 12

static void print_split(const struct page *page)
{
	const struct account *account = page->advice->account;
	const struct {
		const char *name;
		double share;
	} parts[] = { { "user", account->user },
		      { "kernel", account->kernel },
		      { "waiting", account->blocked },
		      { "unjudged", account->unjudged } };
	g_autofree char *words = wording_split(page->advice);

	fputs("<div class=\"split\">", page->out);
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		fprintf(page->out,
			"<span class=\"box %s\" style=\"width:%.1f%%\" title=\"%s\">%s</span>",
			parts[i].name, 100 * parts[i].share, parts[i].name, parts[i].name);
	html_printf(page->out, "</div>\n<p>%s.</p>\n", words);
}

static void print_row(const struct page *page, const struct table *table,
		      const struct table_row *row)
{
	html_printf(page->out, "<tr><td class=\"number heat\" style=\"--share:%.0f%%\">%s</td>",
		    100 * row->share, row->cells[0]);
	for (size_t i = 1; i < table->columns; i++) {
		const char *cell = row->cells[i] ? row->cells[i] : "";

		if (row->finding && i + 1 == table->columns)
			html_printf(page->out,
				    "<td><a class=\"tag %s\" href=\"#finding-%td\">%s</a></td>",
				    page_colour(page, row->finding),
				    row->finding - page->advice->findings.at + 1, cell);
		else if (i < table->figures)
			html_printf(page->out, "<td class=\"number\">%s</td>", cell);
		else
			html_printf(page->out, "<td><code>%s</code></td>", cell);
	}
	fputs("</tr>\n", page->out);
}

static void print_table(const struct page *page, const struct table *table)
{
	fputs("<table class=\"account\">\n<tr>", page->out);
	for (size_t i = 0; i < table->columns; i++)
		fprintf(page->out, "<th%s>%s</th>", i < table->figures ? " class=\"number\"" : "",
			table->headings[i]);
	fputs("</tr>\n", page->out);
	ARRAY_EACH(row, table->rows)
		print_row(page, table, row);
	fputs("</table>\n", page->out);
}

static void print_listing(const struct page *page, const struct listing *listing)
{
	g_autofree char *name = frame_name(&listing->function->frame);

	html_printf(
		page->out,
		"<details><summary>source of <code>%s</code> in <code>%s</code>, %.0f%%</summary>\n"
		"<div class=\"source\"><table>\n",
		name, path_shown(listing->file), 100 * listing->share);
	ARRAY_EACH(line, listing->lines) {
		if (line->after_gap)
			fputs("<tr class=\"gap\"><td colspan=\"3\"></td></tr>\n", page->out);
		page_source_line(page, line, NULL);
	}
	fputs("</table></div></details>\n", page->out);
}

static void print_details(const struct page *page)
{
	const struct account *account = page->advice->account;
	struct table tables[] = { function_table(account), system_call_table(account),
				  wait_table(account) };
	struct listings listings = listings_of(account);

	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
		if (tables[i].rows.n) {
			fprintf(page->out, "<details><summary>%s</summary>\n", tables[i].title);
			print_table(page, &tables[i]);
			fputs("</details>\n", page->out);
		}
		table_clear(&tables[i]);
	}
	ARRAY_EACH(listing, listings)
		print_listing(page, listing);
	listings_clear(&listings);
}

void page_account(const struct page *page)
{
	struct table spots = hot_spot_table(page->advice, SPOTS_MAX, false);

	fputs("<section id=\"account\">\n<h2>Where the time goes</h2>\n", page->out);
	print_split(page);
	if (spots.rows.n)
		print_table(page, &spots);
	table_clear(&spots);
	print_details(page);
	fputs("</section>\n", page->out);
}
