#include <stdlib.h>
#include <string.h>

#include "kernels/support/chore.h"
#include "kernels/support/scratch.h"

static const struct pathology words = {
	.name = "malloc-churn",
	.group = "system",
	.headline = "a hot loop allocates and frees many short-lived blocks",
	.help = "reuse one buffer, reserve the capacity first, or take the objects from the stack, a "
		"pool or an arena",
	.what = "Each item gets its own `malloc` and `free` (or `new`, `strdup`, or a temporary "
		"string or vector), and lives only briefly.",
	.why = "An allocation and its release run a hundred or more instructions of bookkeeping, "
	       "often more than the work done on the block.",
	.leave = "Leave it when lifetimes really are unrelated; then try a faster allocator.",
	.before = "for (i = 0; i < n; i++) {\n\tchar *key = strdup(name[i]);\n\tcount(key);\n"
		  "\tfree(key);\n}\n",
	.after = "for (i = 0; i < n; i++)\n\tcount(name[i]);\n",
};

enum {
	ITEMS = 512, /* in a unit */
	LARGEST = 2048,
};

struct node {
	struct node *left, *right;
	uint64_t value;
};

struct heap {
	struct chore chore;
	unsigned filler;
	size_t length; /* of a temporary, in elements */
	size_t live;   /* objects at a time */
	char names[64][32];
	uint32_t spare[LARGEST];
	struct node pool[ITEMS];
	uint64_t *messages[ITEMS];
};

static void *setup(const struct kernel_params *params)
{
	struct heap *s = params->allocate(params, sizeof(*s));
	uint64_t random = params->seed;

	s->chore = chore_new(params, 1, 6);
	s->filler = params->filler;
	s->length = kernel_between(2, 24, params->size);
	s->live = (size_t)16 << (int)(params->size * 5.99);
	for (size_t i = 0; i < 64; i++)
		memset(s->names[i], 'a' + (int)i % 26, 8 + kernel_random(&random) % 23);
	return s;
}

PAIR(heap, temporary)
{
	for (size_t i = 0; i < ITEMS; i++) {
		size_t bytes = (s->length + i % 4) * sizeof(uint32_t);
		uint32_t *row = slow ? scratch_block(malloc(bytes)) : s->spare;

		row[0] = (uint32_t)chore_do(&s->chore, i, 1);
		row[s->length - 1] = s->chore.words[i];
		KERNEL_KEEP(row);
		if (slow)
			free(row);
	}
}

PAIR(heap, strings)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		char *key = s->names[i % 64], *value = s->names[i * 7 % 64];

		if (slow) {
			key = scratch_block(strdup(key));
			value = scratch_block(strndup(value, s->length));
		}
		sum += chore_do(&s->chore, key[3] + value[1], 1);
		if (slow) {
			free(key);
			free(value);
		}
	}
	KERNEL_KEEP(sum);
}

PAIR(heap, list)
{
	for (size_t done = 0; done < ITEMS; done += s->live) {
		struct node *head = NULL;
		uint64_t sum = 0;

		for (size_t i = 0; i < s->live; i++) {
			struct node *node =
				slow ? scratch_block(malloc(sizeof(*node))) : &s->pool[i];

			*node = (struct node){ head, NULL, chore_do(&s->chore, i, 1) };
			head = node;
		}
		while (slow && head) {
			struct node *rest = head->left;

			sum += head->value;
			free(head);
			head = rest;
		}
		for (size_t i = 0; !slow && i < s->live; i++)
			sum += s->pool[i].value;
		KERNEL_KEEP(sum);
	}
}

static struct node *tree_new(size_t nodes)
{
	struct node *node = scratch_block(calloc(1, sizeof(*node)));

	node->value = nodes;
	if (nodes > 2) {
		node->left = tree_new(nodes / 2);
		node->right = tree_new(nodes / 2);
	}
	return node;
}

static uint64_t tree_consume(struct node *node)
{
	uint64_t sum = node->value;

	if (node->left)
		sum += tree_consume(node->left) + tree_consume(node->right);
	free(node);
	return sum;
}

PAIR(heap, tree)
{
	for (size_t done = 0; done < ITEMS; done += s->live) {
		uint64_t sum = slow ? tree_consume(tree_new(s->live)) : 0;

		for (size_t i = 1; !slow && i < s->live; i++) {
			s->pool[i].value = s->live >> (63 - __builtin_clzll(i));
			sum += s->pool[i].value;
		}
		KERNEL_KEEP(chore_do(&s->chore, sum, s->live));
	}
}

/* A vector that starts empty every time, and doubles as it fills. */
PAIR(heap, growth)
{
	for (size_t done = 0; done < ITEMS; done += s->length) {
		uint32_t *items = slow ? NULL : s->spare;
		size_t capacity = 0;

		for (size_t used = 0; used < s->length; used++) {
			if (slow && used == capacity) {
				capacity = capacity ? 2 * capacity : 1;
				items = scratch_block(realloc(items, capacity * sizeof(*items)));
			}
			items[used] = s->chore.words[done + used] * 7;
		}
		KERNEL_KEEP(items);
		KERNEL_KEEP(chore_do(&s->chore, done, 2));
		if (slow)
			free(items);
	}
}

/* Messages of many sizes, freed in the order they came. */
PAIR(heap, queue)
{
	for (size_t i = 0; i < ITEMS + s->live; i++) {
		uint64_t **slot = &s->messages[i & (s->live - 1)];

		if (i >= s->live) {
			KERNEL_KEEP(chore_do(&s->chore, **slot, 1));
			if (slow)
				free(*slot);
		}
		if (i < ITEMS) {
			size_t bytes = 16 + (s->chore.words[i] & 63) * s->length;

			*slot = slow ? scratch_block(malloc(bytes)) : &s->pool[i].value;
			**slot = bytes;
		}
	}
}

ALIKE(heap, one_per_batch)
{
	uint64_t *results = scratch_block(malloc(ITEMS * sizeof(*results)));

	for (size_t i = 0; i < ITEMS; i++)
		results[i] = chore_do(&s->chore, i, 2);
	KERNEL_KEEP(results);
	free(results);
}

/* In these two the allocator has about 5% to 12% of the time, as it does in most programs. */
ALIKE(heap, one_per_record)
{
	const size_t steps = 60 + 3 * s->length;

	for (size_t i = 0; i < ITEMS / 8; i++) {
		uint64_t *record = scratch_block(malloc(16 + (s->chore.words[i] & 127)));

		record[0] = chore_lookup(s->chore.words, i, steps);
		record[1] = chore_mix(record[0], steps);
		KERNEL_KEEP(record);
		free(record);
	}
}

ALIKE(heap, kept_lines)
{
	char *lines[16];

	for (size_t i = 0; i < 16; i++) {
		lines[i] = scratch_block(strdup(s->names[i * 3]));
		KERNEL_KEEP(
			chore_do(&s->chore, lines[i][2], (200 + 8 * s->length) / s->chore.steps));
	}
	for (size_t i = 0; i < 16; i++)
		free(lines[i]);
}

ALIKE(heap, free_list)
{
	struct node *spare = NULL;

	for (size_t i = 0; i < ITEMS; i++) {
		struct node *node = spare ? spare : &s->pool[i];

		spare = spare ? spare->left : NULL;
		node->value = chore_do(&s->chore, i, 3);
		KERNEL_KEEP(node);
		if (i % 4) {
			node->left = spare;
			spare = node;
		}
	}
}

static const struct kernel_family families[] = {
	{ "temporary", setup, PAIR_OF(temporary) },
	{ "strings", setup, PAIR_OF(strings) },
	{ "list", setup, PAIR_OF(list) },
	{ "tree", setup, PAIR_OF(tree) },
	{ "growth", setup, PAIR_OF(growth) },
	{ "queue", setup, PAIR_OF(queue) },
	{ "one-per-batch", setup, .fast = one_per_batch_fast },
	{ "one-per-record", setup, .fast = one_per_record_fast },
	{ "kept-lines", setup, .fast = kept_lines_fast },
	{ "free-list", setup, .fast = free_list_fast },
};

KERNEL_REGISTER(words, families);
