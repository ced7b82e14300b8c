#include "collector/services.h"

#include <string.h>

#include "collector/sites.h"

#define SERVICE_ROW(constant, name, words)                                                         \
	{ { "probe:time-in-" name, "time " words },                                                \
	  { "probe:time-under-" name, "time in calls made for " words } },

static const struct {
	struct wording {
		const char *name, *description;
	} innermost, outermost;
} wordings[] = { SERVICES(SERVICE_ROW) };

/* The services on one backtrace, from the sample out to the user's code. */
struct nesting {
	enum service innermost, outermost;
	const char *entry_point; /* of the outermost, or NULL */
};

struct classifier {
	struct symbols *symbols;
	struct map by_name;
};

static size_t add_event(struct event_table *table, struct wording wording)
{
	const struct event event = { .name = (char *)wording.name,
				     .source = SOURCE_PROBE,
				     .description = wording.description,
				     .scale = 100,
				     .unit = "% of CPU time" };

	return event_table_add(table, &event);
}

void service_events_add(struct service_events *indexes, struct event_table *table)
{
	for (size_t i = 0; i < SERVICE_COUNT; i++) {
		indexes->innermost[i] = add_event(table, wordings[i].innermost);
		indexes->outermost[i] = add_event(table, wordings[i].outermost);
	}
}

static enum service classify(struct classifier *classifier, const char *function)
{
	uint64_t key = hash_text(0, function);
	size_t service = map_get(&classifier->by_name, key);

	if (service == NONE) {
		service = service_of_function(function);
		map_put(&classifier->by_name, key, service);
	}
	return (enum service)service;
}

static void nest(struct nesting *nesting, enum service service, const char *entry_point)
{
	if (service == NO_SERVICE)
		return;
	if (nesting->innermost == NO_SERVICE)
		nesting->innermost = service;
	nesting->outermost = service;
	nesting->entry_point = entry_point;
}

static bool is_qualified(const char *name)
{
	return name && strstr(name, "::");
}

/* Returns false at the user's code. A function of the user's may be called `log` or `index`, so
 * outside a library only a qualified name counts. */
static bool nest_frame(struct classifier *classifier, struct nesting *nesting,
		       const struct frame *frame, bool called_library)
{
	enum service service = frame->system || is_qualified(frame->function)
				       ? classify(classifier, frame->function)
				       : NO_SERVICE;

	if (service != NO_SERVICE) {
		nest(nesting, service, frame->function);
		return true;
	}
	if (frame->system) {
		/* A parallel runtime is also the caller of all the work that it hands out. */
		if (nesting->innermost == NO_SERVICE)
			nest(nesting, service_of_library(frame->module, frame->function), NULL);
		return true;
	}
	/* The entry point may have jumped on to code that has no name. A qualified callee's name is
	 * shortened, and tells less than its frame did. */
	if (called_library && !is_qualified(frame->callee))
		nest(nesting, classify(classifier, frame->callee), frame->callee);
	return false;
}

static struct nesting nesting_of(struct classifier *classifier, const struct site *site)
{
	struct nesting nesting = { NO_SERVICE, NO_SERVICE, NULL };

	for (size_t i = 0, n; i < site->depth - site->borrowed; i++) {
		const struct frame *frames =
			symbols_frames(classifier->symbols, site->backtrace[i], false, &n);

		for (size_t k = 0; k < n; k++)
			if (!nest_frame(classifier, &nesting, &frames[k], i > 0))
				return nesting;
	}
	return nesting;
}

static void count(struct tally *tally, size_t site, size_t event, double seconds,
		  const char *entry_point)
{
	g_autofree char *detail = NULL;

	tally_add(tally, site, event, seconds);
	if (!entry_point)
		return;
	detail = g_strdup_printf("in %.*s", (int)strcspn(entry_point, "@"), entry_point);
	tally_add_clue(tally, site, event,
		       &(struct tally_clue){ .weight = seconds, .detail = detail });
}

void services_count(const struct service_events *events, struct tally *tally,
		    struct symbols *symbols)
{
	struct classifier classifier = { .symbols = symbols };

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		/* System calls and page faults have events of their own. */
		double seconds = site->running - site->kernel;

		if (seconds <= 0)
			continue;

		struct nesting nesting = nesting_of(&classifier, site);

		if (nesting.innermost == NO_SERVICE)
			continue;
		count(tally, i, events->innermost[nesting.innermost], seconds, nesting.entry_point);
		count(tally, i, events->outermost[nesting.outermost], seconds, nesting.entry_point);
	}
	map_clear(&classifier.by_name);
}
