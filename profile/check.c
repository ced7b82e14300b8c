#include "profile/check.h"

void check_add(struct check_list *checks, struct check check, const char *finding, ...)
{
	va_list arguments;

	va_start(arguments, finding);
	check.finding = g_strdup_vprintf(finding, arguments);
	va_end(arguments);
	*ARRAY_ADD(*checks) = check;
}

void check_list_clear(struct check_list *checks)
{
	ARRAY_EACH(check, *checks)
		g_free(check->finding);
	ARRAY_FREE(*checks);
}
