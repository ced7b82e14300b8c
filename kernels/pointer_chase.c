#include "kernels/support/data.h"

static const struct pathology words = {
	.name = "pointer-chase",
	.group = "memory",
	.headline = "each load waits for the one before it to learn its address",
	.help = "keep the items in an array, allocate the nodes in the order of the walk, or advance several walks at once",
	.what = "A loop follows links through a list, tree or chain whose nodes lie scattered in memory.",
	.why = "The next address is unknown until the current node arrives, so cache misses cannot overlap and each costs its full latency.",
	.leave =
		"Leave it if the structure is changed far more often than it is walked, or if nodes must keep their addresses.",
	.before = "for (node = head; node; node = node->next)\n\tsum += node->value;",
	.after = "for (i = 0; i < n; i++)\n\tsum += values[i];",
};

enum {
	STEP = 1024,
	CHAIN = 8,
	SYMBOLS = 16
};

struct node {
	struct node *next;
	uint64_t key;
	double weight;
	char name[24];
};

struct branch {
	struct branch *child[2];
	uint64_t key, value;
};

static size_t large(const struct kernel_params *p)
{
	return data_size(p, 2 * p->l2_bytes, 3 * p->l3_bytes / 2);
}

/* A ring of nodes, and their keys as a plain array in `table`. `carry` is the walk's place. */
static struct data *ring(const struct kernel_params *p, size_t bytes, double disorder)
{
	size_t n = bytes / sizeof(struct node);
	struct data *d = data_new(p, n, STEP);
	struct node *nodes = p->allocate(p, bytes);
	const uint32_t *order = data_order(p, d, n, disorder);

	for (size_t i = 0; i < n; i++)
		nodes[order[i]] =
			(struct node){ &nodes[order[i + 1 < n ? i + 1 : 0]], i, 1.5, "customer" };
	d->in = nodes;
	d->table = data_doubles(p, d, n);
	return d;
}

static void *scattered_ring(const struct kernel_params *p)
{
	return ring(p, large(p), 0.4 + p->rate);
}

static void *ordered_ring(const struct kernel_params *p)
{
	return ring(p, data_size(p, p->l1_bytes, p->l2_bytes), 0);
}

static void *tiny_ring(const struct kernel_params *p)
{
	return ring(p, data_size(p, p->l1_bytes / 8, p->l1_bytes / 2), 1);
}

static void *compactable_ring(const struct kernel_params *p)
{
	size_t bytes = data_size(p, 2 * p->l2_bytes, p->l3_bytes / 2);
	struct data *d = ring(p, bytes, 1);

	d->tuned = ring(p, bytes, 0)->in;
	return d;
}

DATA_KERNEL(sum_list)
{
	const struct node *nodes = d.in, *node = nodes + d.carry;
	const uint64_t *keys = d.table;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		if (d.fixed) {
			sum += keys[i];
		} else {
			sum += node->key;
			node = node->next;
		}
		kernel_filler(i, d.filler);
	}
	KERNEL_KEEP(sum);
	return node - nodes;
}

DATA_KERNEL(age_entries)
{
	struct node *nodes = d.in, *node = nodes + d.carry;

	for (size_t left = d.step; left; left--, node = node->next) {
		node->weight = node->weight * 0.75 + (data_hash(node->key) >> 8);
		node->name[20] ^= node->name[0];
		kernel_filler(left, d.filler);
	}
	return node - nodes;
}

DATA_KERNEL(find_by_name)
{
	const struct node *nodes = d.in, *node = nodes + d.carry;
	const char *wanted = "customers";

	KERNEL_HIDE(wanted);
	for (size_t i = 0; i < d.step && strcmp(node->name, wanted) != 0; i++) {
		node = node->next;
		kernel_filler(i, d.filler);
	}
	return node - nodes;
}

/* The counter-case keeps each bucket's keys side by side, and probes one partition at a time. */
DATA_KERNEL(probe_chains)
{
	const struct node *nodes = d.in;
	const uint64_t *keys = d.table;
	uint64_t found = d.carry;

	for (size_t key = d.at; key < d.end; key += CHAIN) {
		const struct node *node = &nodes[data_reduce(data_hash(key + found), d.count)];

		for (size_t i = 0; i < CHAIN; i++) {
			if (d.fixed) {
				found += keys[key + i] > key;
			} else {
				found += node->key > key;
				node = node->next;
			}
			kernel_filler(i, d.filler);
		}
	}
	return found;
}

static void *successors(const struct kernel_params *p)
{
	size_t n = data_size(p, 2 * p->l2_bytes, p->l3_bytes / 3) / sizeof(uint32_t);
	struct data *d = data_new(p, n, STEP);
	uint32_t *order = data_order(p, d, n, 1), *next = p->allocate(p, n * sizeof(*next));

	for (size_t i = 0; i < n; i++)
		next[order[i]] = order[i + 1 < n ? i + 1 : 0];
	d->in = next;
	d->tuned = order;
	return d;
}

DATA_KERNEL(follow_tour)
{
	const uint32_t *links = d.in;
	uint64_t city = d.carry, length = 0;

	for (size_t i = d.at; i < d.end; i++) {
		city = links[d.fixed ? i : city];
		length += city ^ i;
		kernel_filler(city, d.filler);
	}
	KERNEL_KEEP(length);
	return city;
}

/* A complete search tree over 32-bit keys whose nodes lie in random places. */
static void *search_tree(const struct kernel_params *p)
{
	size_t n = data_size(p, 8 * p->l2_bytes, p->l3_bytes) / sizeof(struct branch);
	struct data *d = data_new(p, (size_t)1 << 30, 64);
	struct branch *nodes = p->allocate(p, n * sizeof(*nodes));
	const uint32_t *place = data_order(p, d, n, 1);

	for (size_t i = 1; i < n; i++) {
		struct branch *node = &nodes[place[i]];
		int depth = 63 - __builtin_clzll(i);

		node->key = (uint32_t)((2 * i + 1) << (31 - depth));
		for (size_t side = 0; side < 2 && 2 * i + side < n; side++)
			node->child[side] = &nodes[place[2 * i + side]];
	}
	d->in = &nodes[place[1]];
	d->table = data_noise(p, d, DATA_PAGE);
	return d;
}

/* The counter-case merges sorted queries with the sorted keys. */
DATA_INLINE uint64_t merge_queries(struct data d)
{
	const uint32_t *keys = d.table;
	uint64_t sum = 0;

	for (size_t i = 0; i < DATA_PAGE / sizeof(*keys); i++) {
		sum += keys[i] < data_hash(d.at + i);
		kernel_filler(i, d.filler);
	}
	return sum;
}

DATA_KERNEL(descend_tree)
{
	uint64_t last = d.carry;

	if (d.fixed)
		return merge_queries(d);
	for (size_t i = d.at; i < d.end; i++) {
		uint64_t key = data_hash(i + last);

		for (const struct branch *node = d.in; node; node = node->child[key > node->key]) {
			last = node->key;
			kernel_filler(key, d.filler);
		}
	}
	return last;
}

DATA_KERNEL(search_with_branches)
{
	uint64_t sum = 0;

	if (d.fixed)
		return merge_queries(d);
	for (size_t i = d.at; i < d.end; i++) {
		const struct branch *node = d.in;
		uint64_t key = data_hash(i);

		while (node && node->key != key) {
			if (key < node->key) {
				DATA_BRANCH();
				node = node->child[0];
			} else {
				sum += node->value;
				node = node->child[1];
			}
			kernel_filler(key, d.filler);
		}
	}
	return sum;
}

static void *automaton(const struct kernel_params *p)
{
	struct data *d = data_new(p, 1 << 20, STEP);
	size_t bytes = data_size(p, 2 * p->l2_bytes, p->l3_bytes);

	d->width = bytes / (SYMBOLS * sizeof(uint32_t));
	d->table = data_noise(p, d, bytes);
	d->in = data_noise(p, d, d->count);
	return d;
}

/* The counter-case has a minimised automaton, and scans four streams at once. */
DATA_KERNEL(scan_text)
{
	const uint32_t(*next)[SYMBOLS] = d.table;
	const uint8_t *text = d.in;
	uint32_t states[4] = { (uint32_t)d.carry, 1, 2, 3 };
	const size_t streams = d.fixed ? 4 : 1;

	for (size_t i = d.at; i < d.end; i += streams)
		for (size_t k = 0; k < streams; k++) {
			states[k] = data_reduce(next[states[k]][text[i + k] % SYMBOLS],
						d.fixed ? 256 : d.width);
			kernel_filler(i, d.filler);
		}
	KERNEL_KEEP(states[1] + states[2] + states[3]);
	return states[0];
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("list-sum", scattered_ring, sum_list) },
	{ DATA_FAMILY("list-update", compactable_ring, age_entries) },
	{ DATA_FAMILY("list-of-names", compactable_ring, find_by_name), .also = "linear-search" },
	{ DATA_FAMILY("hash-chains", scattered_ring, probe_chains), .also = "linear-search" },
	{ DATA_FAMILY("index-links", successors, follow_tour) },
	{ DATA_FAMILY("tree-descent", search_tree, descend_tree) },
	{ DATA_FAMILY("automaton", automaton, scan_text) },
	{ DATA_FAMILY("tree-and-branch", search_tree, search_with_branches),
	  .also = "branch-mispredict" },
	{ DATA_LOOKALIKE("list-in-order", ordered_ring, sum_list) },
	{ DATA_LOOKALIKE("tiny-list", tiny_ring, age_entries) },
	{ DATA_LOOKALIKE("tiny-name-list", tiny_ring, find_by_name), .also = "linear-search" },
};

KERNEL_REGISTER(words, families);
