#include "workflow/current_sweep.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "collector/known_events.h"
#include "collector/sweep/commands.h"
#include "kernels/support/catalogue.h"
#include "kernels/support/fingerprint.h"

/* events_fingerprint() in version 0.1.0, whose sweeps carry no fingerprints. */
#define FIRST_RELEASE_EVENTS 0x6b94b6e1U
#define NAMES_SHOWN 5

/* A unit is stored as "WORK@KERNELS.EVENTS". */
struct unit {
	const char *name;
	char *work;
	uint32_t kernels, events;
	struct measurement *rows;
	size_t n;
	bool of_commands;
	struct command_unit command;
	bool complete; /* measuring it now would add no event, and change none */
};

enum standing {
	EVENT_HOLDS,
	EVENT_CHANGED, /* this program counts something else under its name */
	EVENT_UNKNOWN, /* this program does not record it */
};

struct sorting {
	struct archive *archive;
	ARRAY(struct unit) units;
	enum standing *standings; /* per stored event */
	uint32_t events;
	GHashTable *latest;  /* the kernels' fingerprint in the last unit of each origin_of() */
	struct map versions; /* of each workload, in its last unit */
};

static uint32_t events_fingerprint(void)
{
	struct event_table known = { 0 };
	uint64_t sum = 0;

	known_events_add(&known);
	ARRAY_EACH(event, known)
		sum += hash_text(event_meaning(event), event->name);
	event_table_clear(&known);
	return (uint32_t)sum;
}

/* Stands in for a family's in a unit without rows, which does not say whose it is. */
static uint32_t catalogue_fingerprint(void)
{
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);
	uint32_t sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += families[i].fingerprint;
	return sum;
}

/* The row's family; failing that, another of its pathology; or NULL. */
static const struct catalogue_family *nearest_family(const struct measurement *row)
{
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n), *nearest = NULL;

	for (const struct catalogue_family *at = families; at < families + n; at++) {
		if (strcmp(at->pathology_name, row->pathology) != 0)
			continue;
		if (!strcmp(at->name, row->family))
			return at;
		nearest = at;
	}
	return nearest;
}

static bool is_from_plug_in(const struct measurement *row)
{
	return !g_strcmp0(row->flavour, KERNEL_FLAVOUR);
}

/* A plug-in's own pathology changes as a whole; to a built-in one it only adds families. */
static char *origin_of(const struct measurement *row)
{
	return g_strconcat(row->pathology, "/",
			   fingerprint_built_in(row->pathology) ? row->family : "", NULL);
}

static bool has_current_kernels(const struct sorting *sorting, const struct unit *unit)
{
	if (!unit->n)
		return unit->kernels == catalogue_fingerprint();

	const struct measurement *row = unit->rows;
	const struct catalogue_family *family = nearest_family(row);
	g_autofree char *origin = origin_of(row);

	if (family && (!strcmp(family->name, row->family) || !is_from_plug_in(row) ||
		       !fingerprint_built_in(row->pathology)))
		return unit->kernels == family->fingerprint;
	/* Without its plug-in, the version that was measured last is taken to be the user's. */
	return unit->kernels == GPOINTER_TO_UINT(g_hash_table_lookup(sorting->latest, origin));
}

static bool is_superseded(const struct sorting *sorting, const struct unit *unit)
{
	return unit->of_commands &&
	       map_get(&sorting->versions, unit->command.workload) != unit->command.version;
}

static void read_name(struct unit *unit)
{
	const char *mark = strrchr(unit->name, '@');
	int length = 0;

	// NOLINTNEXTLINE(cert-err34-c): eight hexadecimal digits always fit
	if (mark && sscanf(mark, "@%8x.%8x%n", &unit->kernels, &unit->events, &length) == 2 &&
	    !strchr(mark + length, '/')) {
		unit->work = g_strndup(unit->name, (size_t)(mark - unit->name));
		return;
	}
	unit->work = g_strdup(unit->name);
	unit->events = FIRST_RELEASE_EVENTS;
	unit->kernels = unit->n && !is_from_plug_in(unit->rows)
				? fingerprint_first_release(unit->rows->pathology)
				: 0;
}

static void list_units(struct sorting *sorting)
{
	size_t first = 0;

	ARRAY_EACH(stored, sorting->archive->units) {
		struct unit *unit = ARRAY_ADD(sorting->units);

		unit->name = stored->name;
		unit->n = stored->rows;
		unit->rows = unit->n ? &sorting->archive->sweep.rows.at[first] : NULL;
		first += unit->n;
		read_name(unit);
		unit->of_commands = command_unit_read(unit->name, &unit->command);
		if (unit->of_commands)
			map_put(&sorting->versions, unit->command.workload, unit->command.version);
		else if (unit->n)
			g_hash_table_insert(sorting->latest, origin_of(unit->rows),
					    GUINT_TO_POINTER(unit->kernels));
	}
}

static bool names_a_portable_source(const struct event *event)
{
	g_autofree char *prefix = g_strconcat(source_name(event->source), ":", NULL);

	return (event->source & SOURCE_PORTABLE) && g_str_has_prefix(event->name, prefix);
}

/* Adds the events that hold to `kept`, in their order. */
static void judge_events(struct sorting *sorting, struct event_table *kept)
{
	const struct event_table *stored = &sorting->archive->sweep.events;
	struct event_table known = { 0 };

	known_events_add(&known);
	for (size_t e = 0; e < stored->n; e++) {
		struct event event = stored->at[e];
		g_autofree char *name = event_plain_name(&event);
		size_t index = event_table_find(&known, name), position = kept->n;

		if (index != NONE)
			event.name = name;
		else if (names_a_portable_source(&event))
			sorting->standings[e] = EVENT_UNKNOWN;
		if ((index != NONE && event_meaning(&known.at[index]) != event_meaning(&event)) ||
		    event_table_add(kept, &event) != position)
			sorting->standings[e] = EVENT_CHANGED;
	}
	event_table_clear(&known);
}

/* A counted sweep has events of its own; only a recording's must be ones that a run will have. */
static bool has_other_events(const struct sorting *sorting, const struct unit *unit)
{
	return unit->n && unit->rows->method == METHOD_RECORDED && unit->events != sorting->events;
}

static bool is_complete(const struct sorting *sorting, const struct unit *unit)
{
	for (size_t e = 0; e < sorting->archive->sweep.events.n; e++)
		for (size_t r = 0; r < unit->n && sorting->standings[e] == EVENT_CHANGED; r++)
			if (!isnan(unit->rows[r].counts[e]))
				return false;
	return !has_other_events(sorting, unit);
}

static bool is_outdated_first_release(const struct sorting *sorting)
{
	bool outdated = false;

	ARRAY_EACH(unit, sorting->units) {
		if (unit->of_commands)
			continue;
		if (strcmp(unit->name, unit->work) != 0)
			return false;
		outdated |= unit->n && !has_current_kernels(sorting, unit);
	}
	return outdated;
}

/* For each piece of work, its unit of the current kernels: a complete one, and else the latest. */
static GHashTable *choose_units(struct sorting *sorting, bool keeps_all)
{
	GHashTable *chosen = g_hash_table_new(g_str_hash, g_str_equal);

	ARRAY_EACH(unit, sorting->units) {
		const struct unit *rival = g_hash_table_lookup(chosen, unit->work);
		bool holds = unit->of_commands ? !is_superseded(sorting, unit)
					       : keeps_all || has_current_kernels(sorting, unit);

		unit->complete = is_complete(sorting, unit);
		if (holds &&
		    (!rival || ((unit->complete || !rival->complete) && (unit->n || !rival->n))))
			g_hash_table_insert(chosen, unit->work, unit);
	}
	return chosen;
}

/* Closes the gaps that changed events leave, and marks those that had a count in `dropped`. */
static void move_row(struct sweep *sweep, struct measurement *row, const struct sorting *sorting,
		     bool other_events, bool *dropped)
{
	size_t kept = 0;

	for (size_t e = 0; e < sorting->archive->sweep.events.n; e++) {
		enum standing standing = sorting->standings[e];
		bool drop =
			standing == EVENT_CHANGED || (standing == EVENT_UNKNOWN && other_events);

		dropped[e] |= drop && !isnan(row->counts[e]);
		if (standing != EVENT_CHANGED)
			row->counts[kept++] = drop ? NAN : row->counts[e];
	}
	*ARRAY_ADD(sweep->rows) = *row;
	*row = (struct measurement){ 0 };
}

static bool has_rows_like(const struct sweep *sweep, const struct measurement *like)
{
	ARRAY_EACH(row, sweep->rows)
		if (row->method == like->method && !measurement_is_command(row) &&
		    !strcmp(row->pathology, like->pathology))
			return true;
	return false;
}

/* Of the rows that were not moved. */
static void list_outdated(struct current_sweep *current, const struct sweep *left)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);

	ARRAY_EACH(row, left->rows) {
		if (!row->pathology || measurement_is_command(row) ||
		    !g_hash_table_add(seen, g_strdup_printf("%d%s", row->method, row->pathology)) ||
		    has_rows_like(&current->sweep, row))
			continue;
		current->lacks_recorded |= row->method == METHOD_RECORDED;
		if (g_hash_table_add(listed, row->pathology))
			*ARRAY_ADD(current->outdated) = g_strdup(row->pathology);
	}
}

void current_sweep_take(struct current_sweep *current, struct archive *archive)
{
	size_t n_events = archive->sweep.events.n;
	bool *dropped = g_new0(bool, n_events + 1);
	enum standing *standings = g_malloc0_n(n_events + 1, sizeof(*standings));
	GHashTable *latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct sorting sorting = { archive, .standings = standings, events_fingerprint(),
				   .latest = latest };

	current->sweep.cpu = archive->sweep.cpu;
	current->done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	current->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	list_units(&sorting);
	judge_events(&sorting, &current->sweep.events);

	current->is_of_first_release =
		current->accepts_first_release && is_outdated_first_release(&sorting);
	GHashTable *chosen = choose_units(&sorting, current->is_of_first_release);

	ARRAY_EACH(unit, sorting.units) {
		bool used = g_hash_table_lookup(chosen, unit->work) == unit;
		bool other_events = has_other_events(&sorting, unit);

		if (used && unit->complete)
			g_hash_table_add(current->done, g_strdup(unit->work));
		if (!unit->complete || is_superseded(&sorting, unit))
			g_hash_table_add(current->taken, g_strdup(unit->name));
		for (size_t r = 0; r < unit->n && used; r++)
			move_row(&current->sweep, &unit->rows[r], &sorting, other_events, dropped);
	}
	for (size_t e = 0; e < n_events; e++)
		current->changed_events += dropped[e];
	list_outdated(current, &archive->sweep);
	ARRAY_EACH(unit, sorting.units)
		g_free(unit->work);
	ARRAY_FREE(sorting.units);
	g_hash_table_unref(chosen);
	g_hash_table_unref(latest);
	map_clear(&sorting.versions);
	g_free(standings);
	g_free(dropped);
	archive_clear(archive);
}

void current_sweep_clear(struct current_sweep *current)
{
	sweep_clear(&current->sweep);
	g_clear_pointer(&current->done, g_hash_table_unref);
	g_clear_pointer(&current->taken, g_hash_table_unref);
	ARRAY_FREE_TEXTS(current->outdated);
	*current = (struct current_sweep){ 0 };
}

char *current_sweep_gaps(const struct current_sweep *current)
{
	size_t n = current->outdated.n;

	if (!n && !current->changed_events)
		return NULL;

	GString *text = g_string_new(NULL);

	g_string_printf(text, "the sweep of %s was made with other ", current->sweep.cpu.id);
	for (size_t i = 0; i < MIN(n, NAMES_SHOWN); i++)
		g_string_append_printf(text, "%s%s", i ? ", " : "kernels of ",
				       *current->outdated.at[i] ? current->outdated.at[i]
								: "the healthy set");
	if (n > NAMES_SHOWN)
		g_string_append_printf(text, " and %zu more", n - NAMES_SHOWN);
	if (current->changed_events)
		g_string_append_printf(text, "%smeanings of %zu event%s", n ? ", and other " : "",
				       current->changed_events,
				       current->changed_events == 1 ? "" : "s");
	return g_string_free(text, FALSE);
}

static bool resumption_is_done(void *context, const char *work)
{
	const struct resumption *resumption = context;

	return !resumption->again && g_hash_table_contains(resumption->current->done, work);
}

static int resumption_store(void *context, const char *work, const struct event_table *events,
			    const struct measurement *rows, size_t n)
{
	const struct resumption *resumption = context;
	const struct catalogue_family *family = n ? nearest_family(rows) : NULL;
	g_autoptr(GString) name = g_string_new(work);
	uint32_t kernels = family ? family->fingerprint : catalogue_fingerprint();

	g_string_append_printf(name, "@%08x.%08x", n && measurement_is_command(rows) ? 0 : kernels,
			       events_fingerprint());
	while (g_hash_table_contains(resumption->current->taken, name->str))
		g_string_append_c(name, '+');
	return resumption->store.store(resumption->store.context, name->str, events, rows, n);
}

struct sweep_sink resumption_sink(struct resumption *resumption)
{
	return (struct sweep_sink){ resumption, resumption_is_done, resumption_store };
}
