#include "report/wording.h"

#include <math.h>
#include <string.h>

#include "profile/names.h"

#define LEAST_PART_OF_ONE_PLACE 0.8 /* of a finding's cost; with less it is spread */
#define LEAST_SHARE_SHOWN 0.001
#define LEAST_OPAQUE_SHARE 0.2 /* of a hot spot that is only a call, to be worth looking into */
#define INNER_FUNCTIONS 5
/* Above this speed-up, a few points of cost make a large factor, so no upper end is given. */
#define SUREST_SPEEDUP 10.0
#define NOTABLE_GAINS 2	   /* times the least gain, for a cost with no finding to be mentioned */
#define LEAST_NOTABLE 0.02 /* however low that is set */
#define MOST_SUSPECTS 3

const char *path_below_here(const char *path)
{
	g_autofree char *here = g_get_current_dir();
	size_t length = strlen(here);

	if (!g_path_is_absolute(path))
		return path;
	return !strncmp(path, here, length) && path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_shown(const char *path)
{
	const char *below = path ? path_below_here(path) : NULL;

	return below ? below : path;
}

char *wording_location(const struct frame *frame)
{
	if (frame->file && frame->line)
		return g_strdup_printf("%s:%u", path_shown(frame->file), frame->line);
	if (frame->file)
		return g_strdup(path_shown(frame->file));
	return frame->module ? g_path_get_basename(frame->module) : g_strdup("");
}

char *wording_place(const struct finding *finding)
{
	const struct frame *place = &finding->place;
	g_autofree char *function = frame_name(place), *inlined = name_shorten(finding->inlined);
	g_autofree char *location = wording_location(place);

	if (finding->runtime)
		return g_strdup_printf("%s, for %s", finding->runtime, function);

	GString *text = g_string_new(NULL);

	if (place->file || (place->module && (place->script || *place->module == '[')))
		g_string_append(text, location);
	else if (place->module)
		g_string_append_printf(text, "%s+0x%" G_GINT64_MODIFIER "x",
				       path_shown(place->module), place->offset);
	else
		g_string_append(text, "an unknown place");
	if (place->file && place->line && place->column)
		g_string_append_printf(text, ":%u", place->column);
	if (place->function || place->fingerprint)
		g_string_append_printf(text, " in %s", function);
	if (inlined)
		g_string_append_printf(text, " (inlined from %s)", inlined);
	return g_string_free(text, FALSE);
}

/* NULL for the quoted one. */
static char *name_place(const struct finding *finding, const struct place *place)
{
	const struct frame *frame = &place->frame;

	if (place_key(frame, place->runtime) == place_key(&finding->place, finding->runtime))
		return NULL;
	if (place->runtime)
		return g_strconcat("in ", place->runtime, NULL);
	if (frame->line && !g_strcmp0(frame->file, finding->place.file))
		return g_strdup_printf("at line %u", frame->line);

	g_autofree char *name = frame->line ? wording_location(frame) : frame_name(frame);

	return g_strconcat(frame->line ? "at " : "in ", name, NULL);
}

bool finding_is_spread(const struct finding *finding)
{
	return finding->places.n && finding_share_at(finding, &finding->place, finding->runtime) <
					    LEAST_PART_OF_ONE_PLACE * finding->cost.expected;
}

char *wording_places(const struct finding *finding, size_t most)
{
	double here = finding_share_at(finding, &finding->place, finding->runtime);
	double rest = finding->cost.expected - here;
	g_autofree char *own = wording_share(here);
	GString *text = g_string_new(own);
	size_t listed = 1;

	g_string_append(text, " here");
	ARRAY_EACH(place, finding->places) {
		g_autofree char *name = name_place(finding, place);
		g_autofree char *share = wording_share(place->share);

		if (!name)
			continue;
		if (listed++ == most || place->share < LEAST_SHARE_SHOWN)
			break;
		g_string_append_printf(text, ", %s %s", share, name);
		rest -= place->share;
	}
	if (rest >= LEAST_SHARE_SHOWN) {
		g_autofree char *share = wording_share(rest);

		g_string_append_printf(text, ", %s elsewhere", share);
	}
	if (finding->places.n && here < finding->places.at[0].share / 4)
		g_string_append(text, "; samples land behind the instruction that is slow");
	return g_string_free(text, FALSE);
}

char *wording_data(const struct finding *finding)
{
	if (!finding->object)
		return g_strdup(finding->detail);
	return g_strdup_printf("`%s`%s%s", path_shown(finding->object), finding->detail ? " " : "",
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

char *wording_speedups(double low, double high)
{
	g_autofree char *least = wording_factor(fmin(low, SUREST_SPEEDUP));

	if (high > SUREST_SPEEDUP)
		return g_strconcat(least, " or more", NULL);
	return range_of(wording_factor(low), wording_factor(high));
}

char *wording_share(double share)
{
	double tenths = round(1000 * share);

	return tenths < 20 ? g_strdup_printf("%g%%", tenths / 10)
			   : g_strdup_printf("%.0f%%", 100 * share);
}

static const char *whole_name(const struct advice *advice)
{
	return advice->per_cpu_second ? "CPU time" : "run time";
}

/* No fix makes a program take no time. */
static char *share_saved(double share)
{
	return wording_share(fmin(share, 0.99));
}

char *wording_cost_briefly(const struct advice *advice, const struct finding *finding)
{
	g_autofree char *expected = share_saved(finding->cost.expected);

	return g_strdup_printf("about %s of %s", expected, whole_name(advice));
}

char *wording_cost(const struct advice *advice, const struct finding *finding)
{
	g_autofree char *about = wording_cost_briefly(advice, finding);
	g_autofree char *range =
		range_of(share_saved(finding->cost.low), share_saved(finding->cost.high));
	g_autofree char *factors = wording_speedups(finding->speedup_low, finding->speedup_high);

	if (advice->per_cpu_second)
		return g_strdup_printf("%s; %s CPU saved without it", about, range);
	return g_strdup_printf("%s (%s); %s faster without it", about, range, factors);
}

char *wording_baseline(const struct finding *finding)
{
	g_autofree char *share = wording_share(finding->baseline);

	if (finding->in_baseline)
		return g_strdup("it is in the baseline");
	if (finding->level != LEVEL_DENY || finding->baseline < LEAST_NOTABLE)
		return NULL;
	return g_strdup_printf("it has grown from about %s in the baseline", share);
}

char *wording_growth(const struct advice *advice, const struct pathology_cost *known)
{
	if (known->level != LEVEL_DENY)
		return NULL;

	g_autofree char *before = wording_share(known->baseline);
	g_autofree char *after = share_saved(known->cost.expected);

	return g_strdup_printf(
		"%s has grown from about %s of %s in the baseline to %s, at no one sure place; `advise diff` shows which functions got slower",
		known->pathology, before, whole_name(advice), after);
}

bool cost_is_notable(const struct advice *advice, double share)
{
	return share > fmax(NOTABLE_GAINS * advice->least_gain, LEAST_NOTABLE);
}

char *wording_suspicion(const struct advice *advice)
{
	const struct pathology_cost *suspects[MOST_SUSPECTS];
	size_t n = 0;

	ARRAY_EACH(known, advice->costs)
		if (n < MOST_SUSPECTS && known->level == LEVEL_WARN && !known->unchecked &&
		    !known->only_in && cost_is_notable(advice, known->cost.expected) &&
		    advice_unchecked(advice, known->pathology))
			suspects[n++] = known;
	if (!n)
		return NULL;

	g_autofree char *first = share_saved(suspects[0]->cost.expected);
	g_autofree char *range =
		range_of(share_saved(suspects[0]->cost.low), share_saved(suspects[0]->cost.high));
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%s may cost about %s", suspects[0]->pathology, first);
	if (n == 1)
		g_string_append_printf(text, " of %s (%s)", whole_name(advice), range);
	for (size_t i = 1; i < n; i++) {
		g_autofree char *share = share_saved(suspects[i]->cost.expected);

		g_string_append_printf(text, ", %s %s", suspects[i]->pathology, share);
	}
	return g_string_free(text, FALSE);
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

	g_autofree char *figures = g_strdup_printf("%s%s%s; healthy code has %s", value,
						   *unit && *unit != '%' ? " " : "", unit, healthy);

	if (!evidence->description)
		return g_strdup_printf("%s %s", evidence->event, figures);
	return g_strdup_printf("%s: %s (%s)", evidence->description, figures, evidence->event);
}

char *wording_split(const struct advice *advice)
{
	const struct account *account = advice->account;
	GString *text = g_string_new(NULL);

	if (account->seconds <= 0)
		return g_string_free(g_string_assign(text, "too little to measure"), FALSE);
	g_string_printf(text, "%.0f%% user, %.0f%% kernel, %.0f%% waiting", 100 * account->user,
			100 * account->kernel, 100 * account->blocked);
	if (account->unjudged > 0.005)
		g_string_append_printf(text, ", %.0f%% unjudged", 100 * account->unjudged);
	g_string_append_printf(text, "; findings explain %.0f%%%s", 100 * advice_explained(advice),
			       advice->per_cpu_second && advice->findings.n ? " of CPU time" : "");
	return g_string_free(text, FALSE);
}

char *wording_inner_functions(const struct account *account)
{
	const struct hot_spot *spot = account->hot_spots.at;
	size_t listed = 0;

	if (!account->hot_spots.n || spot->place.line || !spot->callee ||
	    spot->share < LEAST_OPAQUE_SHARE || spot->blocked + spot->kernel > spot->share / 2)
		return NULL;

	GString *text = g_string_new(NULL);

	ARRAY_EACH(function, account->functions) {
		g_autofree char *name = frame_name(&function->frame);
		g_autofree char *share = wording_share(function->self);

		g_string_append_printf(text, "%s%s %s", listed ? ", " : "", name, share);
		if (++listed == INNER_FUNCTIONS)
			break;
	}
	return g_string_free(text, !listed);
}

char *wording_unjudged(const struct advice *advice, const struct unjudged *unjudged)
{
	g_autofree char *share = wording_share(unjudged->share);

	return g_strdup_printf("%s of %s went unjudged: %s", share, whole_name(advice),
			       unjudged->cause);
}

char *wording_outliving(const struct advice *advice)
{
	if (!advice->outliving)
		return NULL;
	return g_strdup_printf(
		"%u %s still at work when the program ended, so part of the work went unjudged%s",
		advice->outliving, advice->outliving == 1 ? "process was" : "processes were",
		advice->signal ? "" : "; make the program wait for its children");
}

char *wording_other_cpu(const struct advice *advice)
{
	if (!advice->other_cpu)
		return NULL;
	return g_strdup_printf(
		"the model is from another CPU (%s), so it uses no hardware events and its gains are rougher",
		advice->model_cpu);
}

char *wording_too_few(const struct advice *advice)
{
	return g_strdup_printf("%.0f in %.2f s of CPU time, so nothing was checked; %s",
			       advice->samples, advice->cpu_seconds,
			       advice->why_too_few ? advice->why_too_few : "run it for longer");
}

const char *wording_no_lines(const struct advice *advice)
{
	const struct finding *finding = advice->findings.at;
	const struct hot_spot *spot = advice->account->hot_spots.at;
	const struct frame *place = advice->findings.n && !finding->runtime ? &finding->place
				    : advice->account->hot_spots.n	    ? &spot->place
									    : NULL;

	/* Scripts and a JIT's code have no file to rebuild, and a library's is not the user's. */
	if (!place || place->file || place->script || place->system || !place->module ||
	    *place->module == '[')
		return NULL;
	return place->function
		       ? "the code has no line numbers; build it with -g, or install debug symbols"
		       : "the code is stripped; build it with -g, or install debug symbols";
}
