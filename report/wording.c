#include "report/wording.h"

#include <math.h>
#include <string.h>

const char *path_below_here(const char *path)
{
	g_autofree char *here = g_get_current_dir();
	size_t length = strlen(here);

	if (!g_path_is_absolute(path))
		return path;
	return !strncmp(path, here, length) && path[length] == '/' ? path + length + 1 : NULL;
}

static const char *short_path(const char *path)
{
	const char *below = path_below_here(path);

	return below ? below : path;
}

char *wording_place(const struct finding *finding)
{
	const struct frame *place = &finding->place;
	GString *text = g_string_new(NULL);

	if (place->file) {
		g_string_append(text, short_path(place->file));
		if (place->line)
			g_string_append_printf(text, ":%u", place->line);
		if (place->line && place->column)
			g_string_append_printf(text, ":%u", place->column);
	} else if (place->module) {
		g_string_append_printf(text, "%s+0x%" G_GINT64_MODIFIER "x",
				       short_path(place->module), place->offset);
	} else {
		g_string_append(text, "an unknown place");
	}
	if (place->function)
		g_string_append_printf(text, " in %s", place->function);
	if (finding->inlined)
		g_string_append_printf(text, " (inlined from %s)", finding->inlined);
	return g_string_free(text, FALSE);
}

char *wording_data(const struct finding *finding)
{
	if (!finding->object)
		return g_strdup(finding->detail);
	return g_strdup_printf("`%s`%s%s", short_path(finding->object), finding->detail ? " " : "",
			       finding->detail ? finding->detail : "");
}

char *wording_factor(double factor)
{
	return g_strdup_printf("%.*fx", factor < 1.5 ? 2 : factor < 10 ? 1 : 0, factor);
}

/* Takes both over. */
static char *range_of(char *low, char *high)
{
	char *range = strcmp(low, high) ? g_strconcat(low, " to ", high, NULL) : g_strdup(low);

	g_free(low);
	g_free(high);
	return range;
}

char *wording_factors(double low, double high)
{
	return range_of(wording_factor(low), wording_factor(high));
}

static char *share_saved(double speedup)
{
	return g_strdup_printf("%.0f%%", fmin(fmax(100 - 100 / speedup, 0), 99));
}

char *wording_gain(const struct advice *advice, const struct finding *finding)
{
	g_autofree char *range =
		advice->per_cpu_second
			? range_of(share_saved(finding->speedup_low),
				   share_saved(finding->speedup_high))
			: wording_factors(finding->speedup_low, finding->speedup_high);

	return g_strdup_printf(
		advice->per_cpu_second
			? "%s CPU saved for the same work, once this is fixed (confidence %.2f)"
			: "fixing this should make the program %s faster (confidence %.2f)",
		range, finding->confidence);
}

/* Two or three digits that matter, with commas between thousands. */
static char *amount(double value)
{
	GString *text = g_string_new(NULL);

	if (fabs(value) < 0.0005)
		value = 0;
	g_string_printf(text, fabs(value) < 10 ? "%.2g" : "%.0f", value);
	if (fabs(value) >= 10)
		for (gssize at = (gssize)text->len - 3; at > (value < 0); at -= 3)
			g_string_insert_c(text, at, ',');
	return g_string_free(text, FALSE);
}

char *wording_evidence(const struct evidence *evidence)
{
	g_autofree char *value = amount(evidence->value);
	g_autofree char *healthy =
		range_of(amount(evidence->healthy_low), amount(evidence->healthy_high));
	const char *unit = evidence->unit ? evidence->unit : "";

	return g_strdup_printf("%s %s%s%s; healthy code has %s", evidence->event, value,
			       *unit && *unit != '%' ? " " : "", unit, healthy);
}
