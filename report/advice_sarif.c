#include "report/advice_sarif.h"

#include "advisor/identity.h"
#include "advisor/policy.h"
#include "base/json.h"
#include "kernels/support/catalogue.h"
#include "report/wording.h"

#define SARIF_SCHEMA                                                                               \
	"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define ROOT_ID "SRCROOT"
#define PLACES_LISTED 5

/* In a message, square brackets would make a link and braces a placeholder. */
static json_t *message(const char *text)
{
	g_autoptr(GString) plain = g_string_new(text);

	g_string_replace(plain, "\\", "\\\\", 0);
	g_string_replace(plain, "[", "\\[", 0);
	g_string_replace(plain, "]", "\\]", 0);
	g_string_replace(plain, "{", "{{", 0);
	g_string_replace(plain, "}", "}}", 0);
	return json_pack("{so}", "text", json_text(plain->str));
}

static json_t *description(const char *text)
{
	return json_pack("{so}", "text", json_text(text ? text : ""));
}

static json_t *uri(const char *scheme, const char *path)
{
	g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);

	return json_sprintf("%s%s", scheme, escaped);
}

static json_t *physical_location(const struct frame *place)
{
	const char *path = place->file ? place->file : place->module;

	if (!path)
		return NULL;

	const char *below = path_below_here(path);
	json_t *artifact = below ? json_pack("{so ss}", "uri", uri("", below), "uriBaseId", ROOT_ID)
				 : json_pack("{so}", "uri", uri("file://", path));
	json_t *region = place->file && place->line
				 ? json_pack("{sI}", "startLine", (json_int_t)place->line)
				 : NULL;

	if (region && place->column)
		json_object_set_new(region, "startColumn", json_integer(place->column));
	return json_pack("{so so*}", "artifactLocation", artifact, "region", region);
}

static json_t *location(const struct frame *place)
{
	json_t *logical = place->function
				  ? json_pack("[{so ss}]", "name", json_text(place->function),
					      "kind", "function")
				  : NULL;

	return json_pack("{so* so*}", "physicalLocation", physical_location(place),
			 "logicalLocations", logical);
}

static size_t rule_index(json_t *rules, const struct finding *finding)
{
	/* A finding's own help may be for its language or call alone. */
	const struct pathology *general = catalogue_find(finding->pathology);
	json_t *rule = json_pack("{so so so s{s[s]}}", "id", json_text(finding->pathology),
				 "shortDescription", description(finding->headline), "help",
				 description(general ? general->help : finding->help), "properties",
				 "tags", "performance");
	size_t i = 0;

	while (i < json_array_size(rules) &&
	       !json_equal(json_object_get(json_array_get(rules, i), "id"),
			   json_object_get(rule, "id")))
		i++;
	if (i == json_array_size(rules))
		json_array_append(rules, rule);
	json_decref(rule);
	return i;
}

static char *result_text(const struct advice *advice, const struct finding *finding)
{
	g_autofree char *data = wording_data(finding), *cost = wording_cost(advice, finding);
	g_autofree char *places = wording_places(finding, PLACES_LISTED);
	GString *text = g_string_new(finding->headline);

	if (data)
		g_string_append_printf(text, ": %s", data);
	g_string_append_printf(text, ". Cost: %s.", cost);
	if (finding->runtime)
		g_string_append_printf(text, " The time is spent in %s.", finding->runtime);
	if (finding_is_spread(finding))
		g_string_append_printf(text, " Places: %s.", places);
	g_string_append_printf(text, " Help: %s.", finding->help);
	return g_string_free(text, FALSE);
}

static json_t *result(const struct advice *advice, const struct finding *finding, json_t *rules)
{
	const struct frame *place = &finding->place;
	g_autofree char *text = result_text(advice, finding);
	g_autofree char *identity =
		g_strjoin("\n", finding->pathology, finding_unit(finding),
			  place->function ? place->function : place->fingerprint, NULL);
	g_autofree char *fingerprint =
		g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);

	return json_pack(
		"{so sI ss so s[o] s{ss} s{so so so so sb}}", "ruleId",
		json_text(finding->pathology), "ruleIndex", (json_int_t)rule_index(rules, finding),
		"level", finding->level == LEVEL_DENY ? "error" : "warning", "message",
		message(text), "locations", location(place), "partialFingerprints",
		"adviseFinding/v1", fingerprint, "properties", "confidence",
		json_measure(finding->confidence), "timeShare", json_measure(finding->time_share),
		"speedupLow", json_measure(finding->speedup_low), "speedupHigh",
		json_measure(finding->speedup_high), "inBaseline", finding->in_baseline);
}

/* Accepts NULL for `text`. */
static void notify(json_t *notifications, const char *level, const char *text)
{
	if (text)
		json_array_append_new(notifications, json_pack("{ss so}", "level", level, "message",
							       message(text)));
}

static void notify_of_doubts(json_t *notifications, const struct advice *advice)
{
	g_autofree char *too_few = wording_too_few(advice), *outliving = wording_outliving(advice);
	g_autofree char *suspicion = wording_suspicion(advice);
	g_autofree char *headed = g_strconcat("too few samples: ", too_few, NULL);

	notify(notifications, "error", advice->too_few_samples ? headed : advice->inconclusive);
	notify(notifications, "warning", outliving);
	notify(notifications, "note", suspicion);
	ARRAY_EACH(warning, advice->warnings)
		notify(notifications, "warning", *warning);
	ARRAY_EACH(unjudged, advice->unjudged) {
		g_autofree char *text = wording_unjudged(advice, unjudged);

		if (!advice->too_few_samples && unjudged->share >= LEAST_UNJUDGED)
			notify(notifications, advice_is_conclusive(advice) ? "note" : "error",
			       text);
	}
}

static json_t *invocation(const struct advice *advice)
{
	g_autofree char *other_cpu = wording_other_cpu(advice);
	json_t *notifications = json_array();

	notify_of_doubts(notifications, advice);
	if (advice->exit_status > 0) {
		g_autofree char *text =
			g_strdup_printf("the program ended with status %d", advice->exit_status);

		notify(notifications, "warning", text);
	}
	ARRAY_EACH(note, advice->notes)
		notify(notifications, "note", *note);
	notify(notifications, "note", other_cpu);
	for (size_t i = 0; i < advice->not_checked.n && !advice->too_few_samples; i++) {
		const struct unchecked *unchecked = &advice->not_checked.at[i];
		g_autofree char *text = g_strdup_printf("%s was not checked: %s",
							unchecked->pathology, unchecked->reason);

		notify(notifications, "note", text);
	}
	return json_pack("{sb so}", "executionSuccessful", advice_is_conclusive(advice),
			 "toolExecutionNotifications", notifications);
}

/* A denied cost with no finding is put at the hottest place, as viewers need one. */
static void add_growth(json_t *results, json_t *rules, const struct advice *advice,
		       const struct pathology_cost *known)
{
	g_autofree char *text = wording_growth(advice, known);
	const struct hot_spot *hottest = advice->account->hot_spots.at;

	if (!text)
		return;

	const struct finding rule = { .pathology = known->pathology,
				      .headline = known->pathology,
				      .help = text };

	json_array_append_new(
		results, json_pack("{so sI ss so so*}", "ruleId", json_text(known->pathology),
				   "ruleIndex", (json_int_t)rule_index(rules, &rule), "level",
				   "error", "message", message(text), "locations",
				   hottest ? json_pack("[o]", location(&hottest->place)) : NULL));
}

void report_sarif(FILE *stream, const struct advice *advice)
{
	json_t *rules = json_array(), *results = json_array();

	ARRAY_EACH(finding, advice->findings)
		json_array_append_new(results, result(advice, finding, rules));
	ARRAY_EACH(known, advice->costs)
		add_growth(results, rules, advice, known);

	json_t *tool = json_pack("{s{ss ss so}}", "driver", "name", "pmu-advise", "version",
				 ADVISE_VERSION, "rules", rules);
	/* SARIF lets a root leave out its address, which would give the user's folders away. */
	json_t *roots = json_pack("{s{so}}", ROOT_ID, "description",
				  description("The folder in which advise ran."));

	json_print(stream,
		   json_pack("{ss ss s[{so s[o] so so}]}", "$schema", SARIF_SCHEMA, "version",
			     "2.1.0", "runs", "tool", tool, "invocations", invocation(advice),
			     "originalUriBaseIds", roots, "results", results));
}
