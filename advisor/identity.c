#include "advisor/identity.h"

#include <string.h>

/* Of the cost in the quoted function: with this much, another could be quoted in the next run. */
#define RIVAL_PART 0.5

enum {
	/* Two runs see nearly the same instructions of a hot function. */
	ADDRESS_SLACK = 16,
};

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
	if (a && b && g_utf8_validate(a, -1, NULL) && g_utf8_validate(b, -1, NULL))
		return !strcmp(a, b);

	g_autofree char *left = g_utf8_make_valid(a ? a : "", -1);
	g_autofree char *right = g_utf8_make_valid(b ? b : "", -1);

	return !strcmp(left, right);
}

static bool units_equal(const struct frame *a, const struct frame *b)
{
	if (a->file && b->file)
		return names_equal(last_name(a->file), last_name(b->file));
	return names_equal(last_name(a->module), last_name(b->module));
}

static bool functions_equal(const struct frame *a, const struct frame *b)
{
	if (a->function || b->function)
		return names_equal(a->function, b->function);
	return a->fingerprint && !g_strcmp0(a->fingerprint, b->fingerprint);
}

bool finding_known_by_address(const struct finding *finding)
{
	const struct frame *place = &finding->place;

	/* A module in brackets is memory, such as a JIT's, whose addresses differ in every run. */
	return !place->function && !place->fingerprint && place->module && *place->module != '[';
}

bool findings_alike(const struct finding *a, const struct finding *b)
{
	if (strcmp(a->pathology, b->pathology) != 0)
		return false;
	if (a->place.function || b->place.function ||
	    (a->place.fingerprint && b->place.fingerprint))
		return functions_equal(&a->place, &b->place);
	if (finding_known_by_address(a) || finding_known_by_address(b))
		return a->first_offset <= b->last_offset + ADDRESS_SLACK &&
		       b->first_offset <= a->last_offset + ADDRESS_SLACK;
	return true;
}

static double share_in_function(const struct finding *finding, const struct frame *function)
{
	double share = 0;

	ARRAY_EACH(place, finding->places)
		if (functions_equal(&place->frame, function) &&
		    units_equal(&place->frame, function))
			share += place->share;
	return share;
}

static bool is_spread_to(const struct finding *finding, const struct frame *function)
{
	double own = share_in_function(finding, &finding->place);

	return own > 0 && share_in_function(finding, function) >= RIVAL_PART * own;
}

bool findings_same(const struct finding *earlier, const struct finding *later)
{
	if (strcmp(earlier->pathology, later->pathology) != 0)
		return false;
	if (findings_alike(earlier, later) && units_equal(&earlier->place, &later->place))
		return true;
	/* The first JSON reports list no places. */
	return earlier->places.n ? is_spread_to(earlier, &later->place)
				 : is_spread_to(later, &earlier->place);
}

double finding_overlap(const struct finding *earlier, const struct finding *later)
{
	double shared = 0;

	ARRAY_EACH(place, earlier->places)
		if (share_in_function(later, &place->frame) > 0)
			shared += place->share;
	return shared > 0 ? MIN(shared / earlier->cost.expected, 1) : 0;
}
