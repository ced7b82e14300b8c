#include "collector/services.h"

#include <string.h>

#include "collector/hot_sites.h"

#define SERVICE_ROW(constant, name, words)                                                         \
	{ { "probe:time-in-" name, "time " words },                                                \
	  { "probe:time-for-" name, "all time in calls for " words } },

static const struct {
	struct wording {
		const char *name, *description;
	} innermost, outermost;
} wordings[] = { SERVICES(SERVICE_ROW) };

/* Those whose page faults and mappings are part of their cost. */
static const struct wording kernel_wordings[SERVICE_COUNT] = {
	[SERVICE_ALLOCATION] = { "probe:kernel-time-in-allocator",
				 "kernel time for the allocator" },
	[SERVICE_COPY] = { "probe:kernel-time-in-memory-copy", "kernel time while copying memory" },
	[SERVICE_FILL] = { "probe:kernel-time-in-memory-fill", "kernel time while filling memory" },
};

/* The services on one backtrace, from the sample out to the user's code. */
struct nesting {
	enum service innermost, outermost;
	const char *entry_point; /* of the outermost, or NULL */
	bool in_callers;	 /* of the function that was sampled */
	bool in_activity;	 /* of a language's runtime */
};

struct classifier {
	struct symbols *symbols;
	struct map by_name, accessors;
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
		indexes->kernel[i] =
			kernel_wordings[i].name ? add_event(table, kernel_wordings[i]) : NONE;
	}
	indexes->accessors = add_event(
		table,
		(struct wording){ "probe:time-in-uninlined-accessor",
				  "time in library functions that are meant to be inlined" });
	indexes->generated = add_event(table, (struct wording){ "probe:time-in-generated-code",
								"time in code made at run time" });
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
	/* What fails and throws is no longer doing its own work. */
	if (service == NO_SERVICE || nesting->outermost == SERVICE_UNWINDING)
		return;
	/* The last release of a reference runs a destructor, which is no part of the counting. */
	if (service == SERVICE_COUNTING && nesting->in_callers)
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

/* These run the user's comparison or hash function, which is part of their work. */
static bool calls_back(enum service service)
{
	return service == SERVICE_SEARCH || service == SERVICE_SORT || service == SERVICE_HASH ||
	       service == SERVICE_TREE;
}

static void nest_unlisted(struct nesting *nesting, const struct frame *frame)
{
	/* A runtime's outer frames only say that it started the thread. */
	if (frame->runtime && !nesting->in_activity) {
		nest(nesting, service_of_activity(frame->runtime), NULL);
		nesting->in_activity = true;
	}
	/* A parallel runtime is also the caller of all the work that it hands out. */
	if (nesting->innermost == NO_SERVICE && !frame->inlined)
		nest(nesting, service_of_library(frame->module, frame->function), NULL);
}

/* For the frames at one address. Returns false at the user's code. A function of the user's may be
 * called `log` or `index`, so outside a library only a qualified name counts. */
static bool nest_frames(struct classifier *classifier, struct nesting *nesting,
			const struct frame *frames, size_t n)
{
	bool past_user = false;

	for (const struct frame *frame = frames; frame < frames + n; frame++) {
		enum service service = frame->system || is_qualified(frame->function)
					       ? classify(classifier, frame->function)
					       : NO_SERVICE;

		if (service != NO_SERVICE && (!past_user || calls_back(service)))
			nest(nesting, service, frame->function);
		else if (!frame->system)
			past_user = true;
		else if (!past_user)
			nest_unlisted(nesting, frame);
	}
	return !past_user;
}

/* With `lines`, library code that was inlined is seen too. */
static struct nesting nesting_of(struct classifier *classifier, const struct site *site, bool lines)
{
	struct symbols *symbols = classifier->symbols;
	struct nesting nesting = { .innermost = NO_SERVICE, .outermost = NO_SERVICE };
	bool nameless = false;

	for (size_t i = 0, n; i < site->depth - site->borrowed; i++) {
		struct code_address code =
			i ? site->backtrace[i] : innermost_code(symbols, site, lines);
		const struct frame *frames = symbols_frames(
			symbols, code, lines && !symbols_is_system(symbols, code.module), &n);

		/* An entry point may have jumped on, as memcpy() does to the variant for this CPU.
		 */
		if (i && (nameless || !frames->system)) {
			const char *callee = symbols_callee(symbols, code);

			nest(&nesting, classify(classifier, callee), callee);
		}
		if (!nest_frames(classifier, &nesting, frames, n))
			break;
		nameless = !frames[n - 1].function;
		nesting.in_callers = true;
	}
	return nesting;
}

static void count(struct tally *tally, size_t site, size_t event, double seconds,
		  const char *entry_point)
{
	g_autofree char *detail = NULL;

	tally_add(tally, site, event, seconds);
	if (!entry_point || seconds <= 0)
		return;
	detail = g_strdup_printf("in %.*s", (int)strcspn(entry_point, "@"), entry_point);
	tally_add_clue(tally, site, event,
		       &(struct tally_clue){ .weight = seconds, .detail = detail });
}

static void count_innermost_function(const struct service_events *events, struct tally *tally,
				     struct classifier *classifier, size_t index, double seconds)
{
	size_t n;
	const struct frame *frames =
		symbols_frames(classifier->symbols, tally->sites.at[index].backtrace[0], false, &n);
	const char *name = frames[n - 1].function;
	uint64_t key = hash_text(0, name);

	if (map_get(&classifier->accessors, key) == NONE)
		map_put(&classifier->accessors, key, is_qualified(name) && is_accessor(name));
	if (map_get(&classifier->accessors, key))
		count(tally, index, events->accessors, seconds, name);
	if (symbols_is_generated(classifier->symbols, tally->sites.at[index].backtrace[0].module))
		count(tally, index, events->generated, seconds, NULL);
}

void services_count(const struct service_events *events, struct tally *tally,
		    struct symbols *symbols)
{
	struct classifier classifier = { .symbols = symbols };
	g_autofree bool *hot = find_hot_sites(tally, symbols);

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		double kernel = MIN(site->kernel, site->running), own = site->running - kernel;

		if (site->running <= 0)
			continue;
		count_innermost_function(events, tally, &classifier, i, own);

		struct nesting nesting = nesting_of(&classifier, site, hot[i]);
		const char *entry_point = nesting.entry_point;

		if (nesting.innermost == NO_SERVICE)
			continue;
		count(tally, i, events->innermost[nesting.innermost], own, entry_point);
		count(tally, i, events->outermost[nesting.outermost], site->running, entry_point);
		if (events->kernel[nesting.innermost] != NONE)
			count(tally, i, events->kernel[nesting.innermost], kernel, entry_point);
	}
	map_clear(&classifier.by_name);
	map_clear(&classifier.accessors);
}
