#include "collector/pmu/perf_tables.h"

#include <glib.h>

char *perf_tables_read(void)
{
	char *command[] = { "perf", "--no-pager", "list", "--details", "pmu", NULL };
	char *text = NULL;

	/* Ubuntu's wrapper fails without the right package, and prints no event; that is harmless.
	 */
	g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
		     NULL, &text, NULL, NULL, NULL);
	return text;
}
