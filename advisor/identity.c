#include "advisor/identity.h"

#include <string.h>

static const char *last_name(const char *path)
{
	const char *slash = path ? strrchr(path, '/') : NULL;

	return slash ? slash + 1 : path ? path : "";
}

const char *finding_unit(const struct finding *finding)
{
	return last_name(finding->place.file ? finding->place.file : finding->place.module);
}

/* A name that came through JSON has lost its invalid bytes. */
static bool names_equal(const char *a, const char *b)
{
	g_autofree char *left = g_utf8_make_valid(a ? a : "", -1);
	g_autofree char *right = g_utf8_make_valid(b ? b : "", -1);

	return !strcmp(left, right);
}

bool findings_alike(const struct finding *a, const struct finding *b)
{
	return !strcmp(a->pathology, b->pathology) &&
	       names_equal(a->place.function, b->place.function);
}

bool findings_same(const struct finding *a, const struct finding *b)
{
	if (!findings_alike(a, b))
		return false;
	if (a->place.file && b->place.file)
		return names_equal(finding_unit(a), finding_unit(b));
	return names_equal(last_name(a->place.module), last_name(b->place.module));
}
