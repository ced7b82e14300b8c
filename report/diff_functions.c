#include "report/diff_functions.h"

#include <math.h>

#include "base/json.h"
#include "profile/names.h"
#include "report/wording.h"

static char *time_words(const struct diff *diff, double time)
{
	if (diff->per_second_watched)
		return g_strdup_printf("%.1f%%", 100 * time);
	return g_strdup_printf("%.*f s", time > 0 && time < 0.095 ? 3 : 2, time);
}

char *function_change_words(const struct diff *diff, const struct function_change *change)
{
	const struct time_change *time = function_change_main(change);
	g_autofree char *name = frame_name(change->frame);
	g_autofree char *before = time_words(diff, time->before);
	g_autofree char *after = time_words(diff, time->after);
	GString *text = g_string_new(name);

	if (!change->frame->function && change->frame->fingerprint) {
		g_autofree char *location = wording_location(change->frame);

		g_string_append_printf(text, " in %s", location);
	}
	g_string_append_printf(
		text, "%s: from %s to %s", change->by_total ? ", with its calls" : "",
		time->before ? before : "no samples", time->after ? after : "no samples");
	if (!time->trend) {
		g_string_append(text, ", within the sampling error");
	} else if (time->before && time->after) {
		g_autofree char *factor = wording_factor(
			fmax(time->before / time->after, time->after / time->before));

		g_string_append_printf(text, ", %s", factor);
	}
	return g_string_free(text, FALSE);
}

static json_t *time_to_json(const struct time_change *time)
{
	return json_pack("{ss so so so so}", "change", trend_name(time->trend), "before",
			 json_measure(time->before), "after", json_measure(time->after), "error",
			 json_measure(time->error), "p", json_measure(time->p));
}

json_t *function_changes_to_json(const struct diff *diff)
{
	json_t *array = json_array();

	ARRAY_EACH(change, diff->functions) {
		const struct frame *frame = change->frame;
		enum trend trend = function_change_main(change)->trend;

		json_array_append_new(array, json_pack("{so so so ss sb so so}", "function",
						       json_text(frame->function), "module",
						       json_text(frame->module), "fingerprint",
						       json_text(frame->fingerprint), "change",
						       trend_name(trend), "within_error", !trend,
						       "self", time_to_json(&change->self), "total",
						       time_to_json(&change->total)));
	}
	return array;
}
