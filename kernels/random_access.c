#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "random-access",
	.group = "memory",
	.headline = "a loop reads or writes all over a table that does not fit in the cache",
	.help = "sort or partition the accesses by address, make the table smaller, or prefetch several iterations ahead",
	.what = "The addresses come from hashes or an index array and follow no order. They do not depend on one another.",
	.why = "No prefetcher can guess them, so most wait for a far cache or for memory, and each brings in a whole line for a few bytes.",
	.leave =
		"Leave it if there are too few accesses to repay sorting them, or if each must be answered before the next is known.",
	.before = "for (i = 0; i < n; i++)\n\tcounts[keys[i]]++;",
	.after =
		"partition_by_high_bits(keys, n); /* each part's counts fit in the cache */\nfor (i = 0; i < n; i++)\n\tcounts[keys[i]]++;",
};

enum {
	STEP = 2048,
	MOST_INDICES = 1 << 21,
	ROW = 8,
	EMBEDDING = 16,
};

struct account {
	uint64_t id;
	double balance;
	uint32_t visits, flags;
};

struct slot {
	uint32_t key, value;
};

/* A table of `width` items, and the size of one partition of it in `height`. */
static struct data *table_of(const struct kernel_params *p, size_t bytes, size_t item_bytes)
{
	struct data *d = data_new(p, (size_t)1 << 30, STEP);

	d->width = bytes / item_bytes;
	d->height = p->l1_bytes / 2 / item_bytes;
	d->table = p->allocate(p, bytes);
	d->out = data_output(p, STEP * sizeof(double));
	return d;
}

/* Adds indices into the table: scattered, and ascending for the counter-case. */
static struct data *indexed(const struct kernel_params *p, size_t bytes, size_t item_bytes)
{
	struct data *d = table_of(p, bytes, item_bytes);
	size_t n = d->width < STEP ? STEP : d->width > MOST_INDICES ? MOST_INDICES : d->width;
	uint32_t *scattered = p->allocate(p, n * sizeof(*scattered));
	uint32_t *ascending = p->allocate(p, n * sizeof(*ascending));
	size_t repeats = item_bytes / 8 + 1, far = kernel_between(128, 256, p->rate);

	for (size_t i = 0; i < n; i++) {
		ascending[i] = (uint32_t)i / (uint32_t)repeats % (uint32_t)d->width;
		scattered[i] = data_below(d, 256) < far ? data_below(d, d->width) : ascending[i];
	}
	d->count = n;
	d->in = scattered;
	d->tuned = ascending;
	return d;
}

static size_t large(const struct kernel_params *p)
{
	return data_size(p, 4 * p->l2_bytes, 3 * p->l3_bytes);
}

static size_t small(const struct kernel_params *p)
{
	return data_size(p, p->l1_bytes / 4, p->l2_bytes / 8);
}

static void *large_words(const struct kernel_params *p)
{
	return indexed(p, large(p), sizeof(uint32_t));
}

static void *small_words(const struct kernel_params *p)
{
	return indexed(p, small(p), sizeof(uint32_t));
}

static void *large_doubles(const struct kernel_params *p)
{
	return indexed(p, large(p), sizeof(double));
}

static void *accounts(const struct kernel_params *p)
{
	return indexed(p, large(p), sizeof(struct account));
}

static void *embeddings(const struct kernel_params *p)
{
	return indexed(p, large(p), EMBEDDING * sizeof(float));
}

static void *large_hashed(const struct kernel_params *p)
{
	return table_of(p, large(p), sizeof(uint64_t));
}

static void *small_hashed(const struct kernel_params *p)
{
	return table_of(p, small(p), sizeof(uint64_t));
}

/* Where a key belongs. The counter-case has partitioned its keys, so they share a small range. */
DATA_INLINE size_t home(struct data d, uint64_t key)
{
	return data_reduce(data_hash(key), d.fixed ? d.height : d.width);
}

DATA_KERNEL(gather)
{
	const uint32_t *indices = d.in, *values = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		sum += values[indices[i]];
		kernel_filler(i, d.filler);
	}
	return sum;
}

DATA_KERNEL(count_keys)
{
	const uint32_t *keys = d.in;
	uint32_t *counts = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		counts[keys[i]]++;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(scatter)
{
	const uint32_t *places = d.in;
	double *out = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		out[places[i]] = (int)i * 0.5;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(post_payments)
{
	const uint32_t *payers = d.in;
	struct account *all = d.table;

	for (size_t i = d.at; i < d.end; i++) {
		struct account *account = &all[payers[i]];

		if (account->flags)
			continue;
		account->balance += 1.25;
		account->visits++;
		kernel_filler(i, d.filler);
	}
	return 0;
}

DATA_KERNEL(sparse_product)
{
	const uint32_t *columns = d.in;
	const double *x = d.table;
	double *y = d.out;

	for (size_t row = d.at; row < d.end; row += ROW) {
		double sum = 0;

		for (int k = 0; k < ROW; k++)
			sum += x[columns[row + k]] * (k + 0.5);
		*y++ = sum;
		kernel_filler(row, d.filler);
	}
	return 0;
}

DATA_KERNEL(pool_embeddings)
{
	const uint32_t *tokens = d.in;
	const float *restrict vectors = d.table;
	float *restrict pooled = d.out;

	for (size_t i = d.at; i < d.end; i++) {
		for (size_t k = 0; k < EMBEDDING; k++)
			pooled[i % 16 * EMBEDDING + k] +=
				vectors[(size_t)tokens[i] * EMBEDDING + k];
		kernel_filler(i, d.filler);
	}
	return 0;
}

KERNEL_FUNCTION uint32_t upsert(struct slot *slots, size_t n_slots, uint32_t key)
{
	size_t at = data_reduce(data_hash(key), n_slots);

	while (slots[at].key == UINT32_MAX) /* a tombstone */
		at = at + 1 < n_slots ? at + 1 : 0;
	slots[at].key = key;
	return ++slots[at].value;
}

DATA_KERNEL(group_by_key)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		sum += upsert(d.table, d.fixed ? d.height : d.width, (uint32_t)i);
		kernel_filler(i, d.filler);
	}
	return sum;
}

DATA_KERNEL(query_bloom_filter)
{
	const uint64_t *bits = d.table;
	uint64_t hits = 0;

	for (size_t key = d.at; key < d.end; key++) {
		hits += (bits[home(d, key)] >> key % 64) & (bits[home(d, ~key)] >> key % 32) & 1;
		kernel_filler(key, d.filler);
	}
	return hits;
}

static void *noisy_hashed(const struct kernel_params *p)
{
	struct data *d = large_hashed(p);

	memcpy(d->table, data_noise(p, d, DATA_PAGE), DATA_PAGE);
	data_repeat(d->table, DATA_PAGE, d->width * sizeof(uint64_t));
	return d;
}

DATA_KERNEL(join_and_filter)
{
	const uint64_t *rows = d.table;
	uint64_t sum = 0;

	for (size_t key = d.at; key < d.end; key++) {
		uint64_t row = rows[home(d, key)];

		if (d.fixed) {
			sum += row & -(row & 1);
		} else if (row & 1) {
			DATA_BRANCH();
			sum += row;
		}
		kernel_filler(key, d.filler);
	}
	return sum;
}

static void *cached_words(const struct kernel_params *p)
{
	return indexed(p, data_size(p, 2 * p->l2_bytes, p->l3_bytes / 4), sizeof(uint32_t));
}

/* Each line is asked for so early, and there is so much else to do, that no load waits. */
DATA_KERNEL(gather_prefetched)
{
	const size_t ahead = 16;
	const uint32_t *indices = d.in, *values = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i + ahead < d.end; i++) {
		__builtin_prefetch(&values[indices[i + ahead]]);
		sum += data_hash(values[indices[i]] + i);
		kernel_filler(i, d.filler + 4);
	}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("gather", large_words, gather) },
	{ DATA_FAMILY("histogram", large_words, count_keys) },
	{ DATA_FAMILY("scatter", large_doubles, scatter) },
	{ DATA_FAMILY("account-updates", accounts, post_payments) },
	{ DATA_FAMILY("sparse-product", large_doubles, sparse_product) },
	{ DATA_FAMILY("embeddings", embeddings, pool_embeddings) },
	{ DATA_FAMILY("hash-table", large_hashed, group_by_key) },
	{ DATA_FAMILY("bloom-filter", large_hashed, query_bloom_filter) },
	{ DATA_FAMILY("join-and-branch", noisy_hashed, join_and_filter),
	  .also = "branch-mispredict" },
	{ DATA_LOOKALIKE("small-gather", small_words, gather) },
	{ DATA_LOOKALIKE("small-histogram", small_words, count_keys) },
	{ DATA_LOOKALIKE("small-hash-table", small_hashed, group_by_key) },
	{ DATA_LOOKALIKE("prefetched-gather", cached_words, gather_prefetched),
	  .also = "tlb-pressure" },
};

KERNEL_REGISTER(words, families);
