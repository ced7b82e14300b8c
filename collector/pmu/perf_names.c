/* Names from an installed perf. It prints each event as a line with its name, lines of words, and a
 * line such as "cpu/event=0x51,period=0x186a3,umask=0x1/". */
#include <string.h>

#include "collector/pmu/listing.h"
#include "collector/pmu/perf_tables.h"

/* The period is perf's own business; some versions print it without a name. */
static bool encode(const struct pmu_device *core, const char *terms, struct event *event)
{
	g_auto(GStrv) each = g_strsplit(terms, ",", -1);

	for (char **term = each; *term; term++)
		if (!g_str_has_prefix(*term, "period=") && !g_str_has_prefix(*term, "(null)=") &&
		    !pmu_device_encode(core, *term, event))
			return false;
	return true;
}

void listing_add_perf_names(struct listing *listing)
{
	g_autofree char *text = perf_tables_read();
	g_autoptr(GRegex) entry =
		g_regex_new("^  ([\\w.-]+).*\\n(?: {4}.*\\n)*? {4,}(\\w+)/(\\S*=\\S*)/ *$",
			    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	for (g_regex_match(entry, text ? text : "", 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_auto(GStrv) parts = g_match_info_fetch_all(match);
		struct event event = { .type = listing->core->type };

		if ((!strcmp(parts[2], listing->core->name) || !strcmp(parts[2], "default_core")) &&
		    encode(listing->core, parts[3], &event))
			listing_add(listing, listing->core, parts[1], event);
	}
}
