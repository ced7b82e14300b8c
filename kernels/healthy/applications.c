/* Small applications with a mixed profile: a little time in a runtime service is no fault. */
#include <stdio.h>
#include <stdlib.h>

#include "kernels/healthy/corpus.h"
#include "kernels/support/scratch.h"
#include "kernels/support/text.h"

enum {
	SYMBOLS = 256,
	FANOUT = 16,
	BUCKETS = 512,
	PAYLOAD = 48, /* words in a cached entry */
};

/* A stack machine that boxes a value now and then, and prints one more rarely. */
HEALTHY_KERNEL(stack_interpreter)
{
	static const char program[] = "lld*+lx^slll<+d*sll+xs";
	uint64_t stack[16] = { 0 }, *boxed = NULL;
	const uint32_t *input = corpus->words + at;

	for (size_t round = 0; round < CHUNK / 8; round++) {
		uint64_t *top = stack;

		for (const char *operation = program; *operation; operation++) {
			KERNEL_HIDE(operation);
			switch (*operation) {
			case 'l':
				*++top = *input++;
				break;
			case 'd':
				top[1] = top[0];
				top++;
				break;
			case '+':
				top--;
				top[0] += top[1];
				break;
			case '*':
				top--;
				top[0] *= top[1];
				break;
			case '^':
				top--;
				top[0] ^= top[1];
				break;
			case '<':
				top--;
				top[0] = top[0] < top[1];
				break;
			case 'x':
				top[0] = data_hash(top[0]);
				break;
			default:
				corpus->table[round % 256] = (uint32_t)*top--;
			}
		}
		if (round % 4 == 0) {
			free(boxed);
			boxed = scratch_block(malloc(16 + 8 * corpus->rate));
			*boxed = *top;
		}
		if (round % 32 == 0)
			snprintf((char *)corpus->out, 32, "%u", (unsigned)*top);
	}
	free(boxed);
}

/* Splits words, interns them in a hash table, and converts the few that are real numbers. */
HEALTHY_KERNEL(interning_tokenizer)
{
	struct {
		const char *start;
		size_t length, uses;
	} symbols[SYMBOLS] = { 0 };
	const char *next = corpus->text + at, *end = next + CHUNK;

	for (size_t tokens = 0, used = 0; next < end && used < SYMBOLS / 2; next++, tokens++) {
		const char *start = next;

		while (*next > ',')
			next++;

		size_t length = (size_t)(next - start), slot = text_hash(start, length) % SYMBOLS;

		if (*start == '3' && tokens % 2)
			corpus->results[at] += strtod(start, NULL);
		while (symbols[slot].start && (symbols[slot].length != length ||
					       memcmp(symbols[slot].start, start, length) != 0))
			slot = (slot + 1) % SYMBOLS;
		used += !symbols[slot].uses++;
		symbols[slot].start = start;
		symbols[slot].length = length;
	}
	KERNEL_KEEP(symbols);
}

struct tree {
	size_t n;
	uint32_t keys[FANOUT];
	struct tree *children[FANOUT + 1]; /* all NULL in a leaf */
};

static struct tree *tree_new(void)
{
	return scratch_block(calloc(1, sizeof(struct tree)));
}

static void tree_free(struct tree *tree)
{
	for (size_t i = 0; tree->children[0] && i <= tree->n; i++)
		tree_free(tree->children[i]);
	free(tree);
}

static void tree_put(struct tree *tree, size_t place, uint32_t key)
{
	memmove(tree->keys + place + 1, tree->keys + place, (tree->n++ - place) * sizeof(key));
	tree->keys[place] = key;
}

static void tree_split(struct tree *parent, size_t place)
{
	struct tree *left = parent->children[place], *right = tree_new();

	left->n = FANOUT / 2;
	right->n = FANOUT - left->n - 1;
	memcpy(right->keys, left->keys + left->n + 1, right->n * sizeof(*right->keys));
	for (size_t i = 0; i <= right->n; i++)
		right->children[i] = left->children[left->n + 1 + i];
	for (size_t i = parent->n; i > place; i--)
		parent->children[i + 1] = parent->children[i];
	parent->children[place + 1] = right;
	tree_put(parent, place, left->keys[left->n]);
}

/* Returns the root. Full nodes are split on the way down. */
static struct tree *tree_insert(struct tree *root, uint32_t key)
{
	if (root->n == FANOUT) {
		struct tree *above = tree_new();

		above->children[0] = root;
		tree_split(root = above, 0);
	}
	for (struct tree *tree = root;;) {
		size_t place = 0;

		for (size_t i = 0; i < tree->n; i++)
			place += tree->keys[i] < key;
		if (!tree->children[0]) {
			tree_put(tree, place, key);
			return root;
		}
		if (tree->children[place]->n == FANOUT)
			tree_split(tree, place);
		else
			tree = tree->children[place];
	}
}

HEALTHY_KERNEL(b_tree_index)
{
	struct tree *root = tree_new();

	for (size_t i = at; i < at + CHUNK / 4; i++)
		root = tree_insert(root, corpus->words[i]);
	tree_free(root);
}

/* A cache of computed entries, in which a miss replaces what its bucket held. */
HEALTHY_KERNEL(entry_cache)
{
	uint32_t *entries[BUCKETS] = { 0 };

	for (size_t i = at; i < at + CHUNK / 2; i++) {
		uint32_t key = corpus->words[i] % (BUCKETS / 4 + 16 * corpus->rate), sum = 0;
		uint32_t **entry = &entries[data_hash(key) % BUCKETS];

		if (!*entry || **entry != key) {
			free(*entry);
			*entry = scratch_block(malloc(PAYLOAD * sizeof(**entry)));
			for (size_t k = 0; k < PAYLOAD; k++)
				(*entry)[k] = k ? data_hash(key + k) : key;
		}
		for (size_t k = 1; k < PAYLOAD; k++)
			sum = (sum << 5 | sum >> 27) ^ (*entry)[k];
		KERNEL_KEEP(sum);
	}
	for (size_t i = 0; i < BUCKETS; i++)
		free(entries[i]);
}

/* Tallies the words of each line of a log, and prints a summary now and then. */
HEALTHY_KERNEL(log_summary)
{
	const char *line = corpus->text + at, *end = line + CHUNK;
	size_t lines = 0;

	for (const char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1) {
		char *copy = scratch_block(strndup(line, (size_t)(stop - line)));
		uint32_t word = 0;

		for (const char *letter = copy; *letter; letter++) {
			uint32_t within = -(uint32_t)(*letter > ' ');

			corpus->table[data_hash(word) % 256] += ~within & 1;
			word = (word * 31 + (uint32_t)*letter) & within;
		}
		if (++lines % (8 + corpus->rate) == 0)
			snprintf((char *)corpus->out, 80, "%zu lines, %.1f%%: %.20s", lines,
				 corpus->doubles[at], copy);
		free(copy);
	}
}

/* Builds each reply in a block of its own: a header, an encoded body and a checksum. */
HEALTHY_KERNEL(reply_builder)
{
	const size_t body = 256 + 16 * corpus->rate, header = 64;

	for (size_t first = at; first + body <= at + CHUNK; first += body) {
		char *reply = scratch_block(malloc(header + 2 * body));
		char *out = reply + snprintf(reply, header, "Length: %zu\r\n", 2 * body);

		for (size_t i = first; i < first + body; i++) {
			*out++ = "0123456789abcdef"[corpus->bytes[i] >> 4];
			*out++ = "0123456789abcdef"[corpus->bytes[i] & 15];
		}
		KERNEL_KEEP(text_hash(reply, (size_t)(out - reply)));
		memcpy(corpus->out + first, reply, (size_t)(out - reply));
		free(reply);
	}
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(stack_interpreter, "indirect-branch"),
	HEALTHY_FAMILY(interning_tokenizer, "branch-mispredict"),
	HEALTHY_FAMILY(b_tree_index, "branch-mispredict,scalar-loop"),
	HEALTHY_FAMILY(entry_cache, "branch-mispredict"),
	HEALTHY_FAMILY(log_summary, NULL),
	HEALTHY_FAMILY(reply_builder, "scalar-loop"),
};
HEALTHY_REGISTER(families);
