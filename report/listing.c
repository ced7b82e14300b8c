#include "report/listing.h"

#include <string.h>

#include "report/source.h"

#define LEAST_LISTING_SHARE 0.01
#define LEAST_LINE_SHARE 0.001

enum {
	MOST_LISTINGS = 10,
	CONTEXT_LINES = 1,
};

/* Adds the lines up to `last` that are not there yet, from `first` on. */
static void add_context(struct listing *listing, const struct source_file *source, size_t first,
			size_t last)
{
	size_t next = listing->lines.n ? listing->lines.at[listing->lines.n - 1].number + 1UL : 1;

	for (size_t number = MAX(first, next); number <= MIN(last, source->n); number++)
		*ARRAY_ADD(listing->lines) =
			(struct listed_line){ .number = number,
					      .text = g_strdup(source->lines[number - 1]) };
}

static void add_lines(struct listing *listing)
{
	struct source_file source = { 0 };
	size_t previous = 0;

	ARRAY_EACH(line, listing->function->lines) {
		if (strcmp(line->file, listing->file) != 0 || line->share < LEAST_LINE_SHARE)
			continue;
		if (previous)
			add_context(listing, &source, previous + 1,
				    MIN(previous + CONTEXT_LINES, line->line - 1));
		else
			source_file_load(&source,
					 &(struct frame){ .file = line->file,
							  .line = line->line,
							  .source_hash = line->source_hash });
		add_context(listing, &source, line->line - MIN(line->line, CONTEXT_LINES),
			    line->line - 1);
		*ARRAY_ADD(listing->lines) = (struct listed_line){
			.number = line->line,
			.share = line->share,
			.text = line->line <= source.n ? g_strdup(source.lines[line->line - 1])
						       : NULL,
		};
		previous = line->line;
	}
	add_context(listing, &source, previous + 1, previous + CONTEXT_LINES);
	for (size_t i = 1; i < listing->lines.n && source.n; i++)
		listing->lines.at[i].after_gap =
			listing->lines.at[i].number > listing->lines.at[i - 1].number + 1;
	source_file_clear(&source);
}

struct listings listings_of(const struct account *account)
{
	struct listings listings = { 0 };

	ARRAY_EACH(function, account->functions)
		ARRAY_EACH(line, function->lines) {
			if (line == function->lines.at || strcmp(line->file, line[-1].file) != 0)
				*ARRAY_ADD(listings) = (struct listing){ .function = function,
									 .file = line->file };
			listings.at[listings.n - 1].share += line->share;
		}
	SORT_DOWN(listings, share);
	while (listings.n > MOST_LISTINGS ||
	       (listings.n && listings.at[listings.n - 1].share < LEAST_LISTING_SHARE))
		listings.n--;
	ARRAY_EACH(listing, listings)
		add_lines(listing);
	return listings;
}

void listings_clear(struct listings *listings)
{
	ARRAY_EACH(listing, *listings) {
		ARRAY_EACH(line, listing->lines)
			g_free(line->text);
		ARRAY_FREE(listing->lines);
	}
	ARRAY_FREE(*listings);
}
