/* An archive's bytes: two little-endian 32-bit sizes, then one zlib stream of that much JSON and
 * that many bytes of floats. The floats lie event by event, where runs of zeros pack well. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/json.h"
#include "models/archive.h"
#include "models/json_parts.h"

enum {
	DEFLATE_BEST_RATIO = 1032,
};

struct sizes {
	uint32_t outline, counts;
};

static json_t *row_to_json(const struct measurement *row)
{
	json_t *known = json_array();

	ARRAY_EACH(operation, row->known)
		json_array_append_new(known, json_pack("[oo]", json_text(operation->operation),
						       json_measure(operation->count)));
	return json_pack("[iii oooo I ooooo o]", row->method, row->role, row->access,
			 json_text(row->pathology), json_text(row->family), json_text(row->also),
			 json_text(row->flavour), (json_int_t)row->variant,
			 json_measure(row->slowdown), json_measure(row->cost),
			 json_measure(row->running), json_measure(row->blocked),
			 json_measure(row->samples), known);
}

static char *outline_of(const struct archive *archive)
{
	json_t *units = json_array();
	size_t next = 0;

	ARRAY_EACH(unit, archive->units) {
		json_t *rows = json_array();

		for (size_t i = 0; i < unit->rows; i++)
			json_array_append_new(rows, row_to_json(&archive->sweep.rows.at[next++]));
		json_array_append_new(units, json_pack("[oo]", json_text(unit->name), rows));
	}

	json_t *json = json_pack("{so so so}", "cpu", cpu_to_json(&archive->sweep.cpu), "events",
				 events_to_json(&archive->sweep.events), "units", units);
	char *text = json_dumps(json, JSON_COMPACT);

	json_decref(json);
	return text;
}

static int too_large(const char *what)
{
	return error_set(
		-EFBIG,
		"%s is larger than the limit of %d MiB of rows and %d MiB of counts; split it with `advise collect --shard`",
		what, ARCHIVE_OUTLINE_LIMIT >> 20, ARCHIVE_COUNTS_LIMIT >> 20);
}

int archive_pack(const struct archive *archive, GBytes **out)
{
	const struct sweep *sweep = &archive->sweep;
	g_autofree char *outline = outline_of(archive);

	if (!outline)
		return error_set(-EINVAL, "the sweep's CPU has a name that is not UTF-8");

	size_t outline_size = strlen(outline),
	       counts_size = sweep->rows.n * sweep->events.n * sizeof(float);

	if (outline_size > ARCHIVE_OUTLINE_LIMIT || counts_size > ARCHIVE_COUNTS_LIMIT)
		return too_large("the sweep");

	const struct sizes sizes = { outline_size, counts_size };
	uLongf size = compressBound(outline_size + counts_size);
	g_autofree Bytef *plain = g_malloc(outline_size + counts_size);
	g_autofree Bytef *packed = g_malloc(sizeof(sizes) + size);
	Bytef *at = mempcpy(plain, outline, outline_size);

	for (size_t e = 0; e < sweep->events.n; e++)
		ARRAY_EACH(row, sweep->rows)
			at = mempcpy(at,
				     isfinite(row->counts[e]) ? &row->counts[e] : &(float){ NAN },
				     sizeof(float));
	memcpy(packed, &sizes, sizeof(sizes));
	if (compress2(packed + sizeof(sizes), &size, plain, at - plain, Z_BEST_COMPRESSION))
		return error_set(-ENOMEM, "too little memory to pack the sweep; free some");
	*out = g_bytes_new_take(g_steal_pointer(&packed), sizeof(sizes) + size);
	return 0;
}

static bool measure_from_json(double *measure, const json_t *json)
{
	*measure = json_is_number(json) ? json_number_value(json) : NAN;
	return json_is_number(json) || json_is_null(json);
}

static bool known_from_json(struct measurement *row, const json_t *json)
{
	for (size_t i = 0; i < json_array_size(json); i++) {
		const char *operation;
		json_t *count;

		if (json_unpack(json_array_get(json, i), "[so!]", &operation, &count))
			return false;

		struct operation_count *known = ARRAY_ADD(row->known);

		known->operation = g_strdup(operation);
		if (!measure_from_json(&known->count, count))
			return false;
	}
	return json_is_array(json);
}

static bool row_from_json(struct measurement *row, json_t *json)
{
	double *measures[] = { &row->slowdown, &row->cost, &row->running, &row->blocked,
			       &row->samples };
	json_t *also, *flavour, *numbers[G_N_ELEMENTS(measures)], *known;
	json_int_t method, role, access, variant;
	const char *pathology, *family;

	if (json_unpack(json, "[III ssoo I ooooo o!]", &method, &role, &access, &pathology, &family,
			&also, &flavour, &variant, &numbers[0], &numbers[1], &numbers[2],
			&numbers[3], &numbers[4], &known) ||
	    (uint64_t)method > METHOD_RECORDED || (uint64_t)role > ROLE_HEALTHY ||
	    (uint64_t)access >= ACCESS_LEVELS || (uint64_t)variant > UINT32_MAX)
		return false;
	*row = (struct measurement){
		.method = (enum method)method,
		.role = (enum role)role,
		.access = (enum access)access,
		.pathology = g_strdup(pathology),
		.family = g_strdup(family),
		.also = g_strdup(json_string_value(also)),
		.flavour = g_strdup(json_string_value(flavour)),
		.variant = (unsigned)variant,
	};
	for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
		if (!measure_from_json(measures[i], numbers[i]))
			return false;
	return known_from_json(row, known);
}

static bool units_from_json(struct archive *archive, const json_t *json)
{
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

	for (size_t u = 0; u < json_array_size(json); u++) {
		char *name;
		json_t *rows;

		if (json_unpack(json_array_get(json, u), "[so!]", &name, &rows) ||
		    !json_is_array(rows) || !g_hash_table_add(names, name))
			return false;
		*ARRAY_ADD(archive->units) =
			(struct archived_unit){ g_strdup(name), json_array_size(rows) };
		for (size_t i = 0; i < json_array_size(rows); i++)
			if (!row_from_json(ARRAY_ADD(archive->sweep.rows), json_array_get(rows, i)))
				return false;
	}
	return archive->units.n;
}

static bool outline_from_json(struct archive *archive, json_t *json)
{
	json_t *cpu, *events, *units;

	return !json_unpack(json, "{so so so}", "cpu", &cpu, "events", &events, "units", &units) &&
	       cpu_from_json(&archive->sweep.cpu, cpu) &&
	       events_from_json(&archive->sweep.events, events) && units_from_json(archive, units);
}

static bool counts_from_bytes(struct sweep *sweep, const Bytef *at, size_t size)
{
	if (size != sweep->rows.n * sweep->events.n * sizeof(float))
		return false;
	ARRAY_EACH(row, sweep->rows)
		row->counts = counts_new(sweep->events.n);
	for (size_t e = 0; e < sweep->events.n; e++)
		ARRAY_EACH(row, sweep->rows) {
			memcpy(&row->counts[e], at, sizeof(float));
			at += sizeof(float);
			if (isinf(row->counts[e]))
				return false;
		}
	return true;
}

static int damaged(const char *name)
{
	return error_set(-EINVAL, "the sweep in %s is damaged; export it again", name);
}

static int read_plain(struct archive *archive, const Bytef *plain, struct sizes sizes,
		      const char *name)
{
	json_auto_t *json = NULL;

	if (json_parse(&json, (const char *)plain, sizes.outline, JSON_REJECT_DUPLICATES, name) ==
	    -ENOMEM)
		return -ENOMEM;
	if (outline_from_json(archive, json) &&
	    counts_from_bytes(&archive->sweep, plain + sizes.outline, sizes.counts))
		return 0;
	archive_clear(archive);
	return damaged(name);
}

int archive_unpack(struct archive *archive, GBytes *packed, const char *name)
{
	gsize packed_size;
	const Bytef *bytes = g_bytes_get_data(packed, &packed_size);
	struct sizes sizes;

	if (packed_size < sizeof(sizes))
		return damaged(name);
	memcpy(&sizes, bytes, sizeof(sizes));
	if (sizes.outline > ARCHIVE_OUTLINE_LIMIT || sizes.counts > ARCHIVE_COUNTS_LIMIT) {
		g_autofree char *what = g_strconcat("the sweep in ", name, NULL);

		return too_large(what);
	}

	const size_t expected = (size_t)sizes.outline + sizes.counts;

	if (!sizes.outline || expected / DEFLATE_BEST_RATIO > packed_size)
		return damaged(name);

	Bytef *plain = g_malloc(expected);
	uLongf size = expected;
	int err = uncompress(plain, &size, bytes + sizeof(sizes), packed_size - sizeof(sizes)) ||
				  size != expected
			  ? damaged(name)
			  : read_plain(archive, plain, sizes, name);

	g_free(plain);
	return err;
}
