#include <search.h>

#include "kernels/support/text.h"

static const struct pathology words = {
	.name = "linear-search",
	.group = "work",
	.headline = "each lookup compares its key with many entries, one after another",
	.help = "look the key up in a hash table (`hsearch_r`, `std::unordered_map`, Rust's `HashMap`, a Go `map`) or search sorted data by halves; if this is a hash table already, mend its hash function or give it more buckets",
	.what = "An array or a list is scanned from its start for each key, or so many keys collide in a hash table that its chains have become lists.",
	.why = "A scan compares half of the entries on average, and all of them for a missing key. With a lookup per entry, the time grows with the square of the data.",
	.leave =
		"Leave it if there are only a dozen entries or so, or if the data is searched only once: building an index costs a pass too.",
	.before =
		"for (i = 0; i < n; i++)\n\tif (!strcmp(users[i].name, name))\n\t\treturn &users[i];",
	.after = "return table_find(users_by_name, name);",
};

enum {
	QUERIES = 2048,
	STEP = 16,
	NAME = 24,	 /* bytes of room for a name */
	SPARSENESS = 16, /* slots per entry, so that the counter-case rarely collides */
	BLOCK = 32,	 /* keys that a vectorised scan compares at once */
};

struct record {
	uint32_t id, length;
	const char *name;
	struct record *next;
	uint64_t value, spare[2];
};

/* The same `n` entries in each form that a family searches. */
struct entries {
	size_t n;
	uint32_t *ids;
	uint64_t *wide_ids;
	double *limits; /* ascending */
	struct record *records, **pointers, *first;
	uint32_t *by_id, *by_name; /* open addressing; an index plus one, or 0 */
	size_t slots;
	struct record **buckets;
	uint32_t *clustered;
	size_t n_buckets;
};

static void insert(uint32_t *slots, size_t slot, size_t index)
{
	while (slots[slot])
		slot++;
	slots[slot] = (uint32_t)index + 1;
}

static void name_records(const struct kernel_params *p, struct data *d, struct entries *e)
{
	static const char *const prefixes[] = { "", "id", "user_", "config.item." };
	const char *prefix = prefixes[data_below(d, 4)];
	char *names = p->allocate(p, e->n * NAME);

	for (size_t i = 0; i < e->n; i++) {
		struct record *record = &e->records[i];
		char *name = names + i * NAME;

		record->name = name;
		record->length =
			(uint32_t)(text_put_number(stpcpy(name, prefix), record->id) - name);
		insert(e->by_name, data_reduce(text_hash(name, record->length), e->slots), i);
	}
}

/* `in` holds the indices of the entries that are asked for, and `table` the entries. */
static struct data *entries_new(const struct kernel_params *p, size_t low, size_t high)
{
	struct data *d = data_new(p, QUERIES, STEP);
	struct entries *e = d->table = p->allocate(p, sizeof(*e));
	size_t n = e->n = kernel_between(low, high, p->size);
	uint32_t *queries = d->in = p->allocate(p, QUERIES * sizeof(*queries));
	const uint32_t *order = data_order(p, d, n, p->rate);

	e->slots = n * SPARSENESS;
	e->ids = p->allocate(p, (n + BLOCK) * sizeof(*e->ids));
	e->wide_ids = p->allocate(p, n * sizeof(*e->wide_ids));
	e->limits = p->allocate(p, n * sizeof(*e->limits));
	e->records = p->allocate(p, n * sizeof(*e->records));
	e->pointers = (struct record **)p->allocate(p, n * sizeof(void *));
	e->by_id = p->allocate(p, (e->slots + n) * sizeof(*e->by_id));
	e->by_name = p->allocate(p, (e->slots + n) * sizeof(*e->by_name));
	for (size_t i = 0; i < n; i++) {
		/* Even and distinct, so that an odd id is missing. */
		uint32_t id = 2 * (1000000 + order[i] * 64 + data_below(d, 64));

		e->wide_ids[i] = e->ids[i] = id;
		e->limits[i] = (double)i + 0.5;
		e->records[i] = (struct record){ .id = id, .value = i, .next = NULL };
		e->pointers[i] = &e->records[order[i]];
		insert(e->by_id, data_reduce(data_hash(id), e->slots), i);
	}
	for (size_t i = 1; i < n; i++)
		e->pointers[i - 1]->next = e->pointers[i];
	e->first = e->pointers[0];
	name_records(p, d, e);
	for (size_t i = 0; i < QUERIES; i++)
		queries[i] = data_below(d, n);
	return d;
}

static void *few_entries(const struct kernel_params *p)
{
	struct data *d = entries_new(p, 3, 6);
	const struct entries *e = d->table;

	for (size_t i = 0; i < QUERIES; i++)
		((uint32_t *)d->in)[i] = (uint32_t)(i % e->n);
	d->step = 16 * STEP;
	return d;
}

static void *some_entries(const struct kernel_params *p)
{
	return entries_new(p, 64, 3000);
}

static void *many_entries(const struct kernel_params *p)
{
	return entries_new(p, 400, 12000);
}

/* A hash function with so few values that 48 or more keys share each. */
static void *colliding_entries(const struct kernel_params *p)
{
	struct data *d = entries_new(p, 800, 6000);
	struct entries *e = d->table;

	e->n_buckets = kernel_between(2, 16, 1 - p->rate);
	e->buckets = (struct record **)p->allocate(p, e->n_buckets * sizeof(void *));
	e->clustered = p->allocate(p, (e->n + e->n_buckets) * sizeof(*e->clustered));
	for (size_t i = 0; i < e->n; i++) {
		size_t bucket = data_reduce(data_hash(e->ids[i]), e->n_buckets);

		e->records[i].next = e->buckets[bucket];
		e->buckets[bucket] = &e->records[i];
		insert(e->clustered, bucket, i);
	}
	return d;
}

/* The slot's content for `id`, from `slot` on. */
DATA_INLINE uint32_t probe(const struct entries *e, const uint32_t *slots, size_t slot, uint32_t id)
{
	while (slots[slot] && e->ids[slots[slot] - 1] != id)
		slot++;
	return slots[slot];
}

DATA_INLINE uint64_t hash_id(const struct entries *e, const struct record *wanted)
{
	return probe(e, e->by_id, data_reduce(data_hash(wanted->id), e->slots), wanted->id);
}

DATA_INLINE uint64_t hash_name(const struct entries *e, const struct record *wanted)
{
	size_t slot = data_reduce(text_hash(wanted->name, wanted->length), e->slots);

	while (strcmp(e->records[e->by_name[slot] - 1].name, wanted->name) != 0)
		slot++;
	return slot;
}

DATA_INLINE uint64_t halve_limits(const struct entries *e, const struct record *wanted)
{
	size_t first = 0;

	for (size_t left = e->n; left > 1; left -= left / 2)
		first += (left / 2) &
			 -(size_t)(e->limits[first + left / 2 - 1] < (double)wanted->value);
	return first;
}

/* Heads the body of a scan for `wanted`, which the counter-case replaces with `lookup`. There is a
 * round of filler for every `entries_per_round` entries. */
#define SEARCH(name, lookup, entries_per_round)                                                    \
	DATA_INLINE uint64_t name##_scan(const struct entries *e, const struct record *wanted);    \
	DATA_KERNEL(name)                                                                          \
	{                                                                                          \
		const struct entries *e = d.table;                                                 \
		uint64_t sum = 0;                                                                  \
		for (size_t i = d.at; i < d.end; i++) {                                            \
			const struct record wanted = e->records[((const uint32_t *)d.in)[i]];      \
			sum += data_hash(d.fixed ? lookup(e, &wanted) : name##_scan(e, &wanted));  \
			kernel_filler(sum, d.filler *(1 + e->n / (entries_per_round)));            \
		}                                                                                  \
		return sum;                                                                        \
	}                                                                                          \
	DATA_INLINE uint64_t name##_scan(const struct entries *e, const struct record *wanted)

SEARCH(find_id, hash_id, 96)
{
	size_t i = 0;

	while (i < e->n && e->ids[i] != wanted->id)
		i++;
	return i;
}

/* Unrolled as `std::find` is, and for a key that is missing, as when duplicates are weeded out. */
SEARCH(find_missing, hash_id, 96)
{
	const uint64_t *at = e->wide_ids, id = wanted->id + 1;

	for (size_t rounds = e->n / 4; rounds; rounds--, at += 4) {
		if (at[0] == id)
			return 1;
		if (at[1] == id)
			return 2;
		if (at[2] == id)
			return 3;
		if (at[3] == id)
			return 4;
	}
	return 0;
}

/* A block at a time, which compilers vectorise, as Rust's `contains` does. */
SEARCH(find_in_blocks, hash_id, 512)
{
	for (size_t first = 0; first < e->n; first += BLOCK) {
		uint32_t found = 0;

		for (size_t i = 0; i < BLOCK; i++)
			found |= -(uint32_t)(e->ids[first + i] == wanted->id);
		if (found)
			return first;
	}
	return e->n;
}

SEARCH(find_record, hash_id, 96)
{
	for (const struct record *record = e->records; record < e->records + e->n; record++)
		if (record->id == wanted->id)
			return record->value;
	return 0;
}

SEARCH(find_object, hash_id, 96)
{
	for (size_t i = 0; i < e->n; i++)
		if (e->pointers[i]->id == wanted->id)
			return e->pointers[i]->value;
	return 0;
}

SEARCH(find_name, hash_name, 32)
{
	size_t i = 0;

	while (i < e->n && strcmp(e->records[i].name, wanted->name) != 0)
		i++;
	return i;
}

/* How C++, Rust and Go compare strings. */
SEARCH(find_sized_name, hash_name, 32)
{
	for (const struct record *record = e->records; record < e->records + e->n; record++)
		if (record->length == wanted->length &&
		    memcmp(record->name, wanted->name, wanted->length) == 0)
			return record->value;
	return 0;
}

static int compare_ids(const void *a, const void *b)
{
	return *(const uint32_t *)a != *(const uint32_t *)b;
}

SEARCH(find_by_callback, hash_id, 32)
{
	size_t n = e->n;

	return (uintptr_t)lfind(&wanted->id, e->ids, &n, sizeof(*e->ids), compare_ids);
}

SEARCH(find_range, halve_limits, 96)
{
	size_t i = 0;

	while (i < e->n && e->limits[i] < (double)wanted->value)
		i++;
	return i;
}

SEARCH(walk_list, hash_id, 48)
{
	const struct record *record = e->first;

	while (record && record->id != wanted->id)
		record = record->next;
	return (uintptr_t)record;
}

SEARCH(walk_bucket, hash_name, 512)
{
	const struct record *record = e->buckets[data_reduce(data_hash(wanted->id), e->n_buckets)];

	while (record && strcmp(record->name, wanted->name) != 0)
		record = record->next;
	return (uintptr_t)record;
}

SEARCH(walk_cluster, hash_id, 96)
{
	return probe(e, e->clustered, data_reduce(data_hash(wanted->id), e->n_buckets), wanted->id);
}

static void *fresh_values(const struct kernel_params *p)
{
	size_t bytes = data_size(p, 4 << 20, 16 << 20);
	struct data *d = data_new(p, bytes / sizeof(uint32_t), 4096);

	d->in = data_noise(p, d, bytes);
	d->out = data_output(p, d->step * sizeof(uint32_t));
	return d;
}

/* Compares every entry too, but visits each once. */
DATA_KERNEL(collect_outliers)
{
	const uint32_t *values = d.in;
	uint32_t *kept = d.out;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (values[i] < 1 << 20) {
			DATA_BRANCH();
			*kept++ = values[i];
		}
		sum += values[i];
		kernel_filler(i, d.filler);
	}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("array-of-ids", many_entries, find_id) },
	{ DATA_FAMILY("missing-keys", many_entries, find_missing) },
	{ DATA_FAMILY("vectorised-contains", many_entries, find_in_blocks) },
	{ DATA_FAMILY("array-of-records", many_entries, find_record) },
	{ DATA_FAMILY("array-of-pointers", many_entries, find_object) },
	{ DATA_FAMILY("c-strings", some_entries, find_name) },
	{ DATA_FAMILY("sized-strings", some_entries, find_sized_name) },
	{ DATA_FAMILY("comparison-callback", some_entries, find_by_callback),
	  .also = "call-overhead" },
	{ DATA_FAMILY("sorted-ranges", many_entries, find_range) },
	{ DATA_FAMILY("linked-list", some_entries, walk_list), .also = "pointer-chase" },
	{ DATA_FAMILY("colliding-chains", colliding_entries, walk_bucket),
	  .also = "pointer-chase" },
	{ DATA_FAMILY("clustered-probes", colliding_entries, walk_cluster) },
	{ DATA_LOOKALIKE("short-scan", few_entries, find_record) },
	{ DATA_LOOKALIKE("one-pass", fresh_values, collect_outliers), .also = "scalar-loop" },
	{ .name = "hashed-names", .setup = many_entries, .fast = find_name_fast },
};

KERNEL_REGISTER(words, families);
