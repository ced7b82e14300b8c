#include <malloc.h>
#include <stdlib.h>

#include "kernels/support/data.h"
#include "kernels/support/scratch.h"

static const struct pathology words = {
	.name = "redundant-copy",
	.group = "memory",
	.headline = "most of the time goes into copying data that could be used where it is",
	.help = "pass a pointer or a view, keep an offset instead of shifting the contents, or append in place (`strings.Builder` in Go)",
	.what = "Large structs, strings or buffers are copied whole, and only a small part of each copy is then read or changed: an argument, an array that loses its first element, a string that grows by being copied.",
	.why = "A copy costs time in proportion to its size however little of it is used, and pushes other data out of the cache.",
	.leave =
		"Leave it if the copy is the job, or if it protects a snapshot from another thread's changes.",
	.before = "next = queue[0];\nmemmove(queue, queue + 1, --n * sizeof(*queue));",
	.after = "next = queue[head++];",
};

enum {
	STEP = 32,
	USED = 16, /* words that are read of each copy */
};

struct settings {
	uint32_t values[512];
};

struct board {
	uint32_t squares[80];
};

/* Two buffers of `width` bytes, with room behind them. */
static struct data *buffers(const struct kernel_params *p, size_t low, size_t high)
{
	struct data *d = data_new(p, 1024, STEP);

	d->width = data_size(p, low, high) / DATA_LINE * DATA_LINE;
	d->in = data_noise(p, d, d->width + (size_t)4 * DATA_PAGE);
	d->out = data_output(p, d->width + (size_t)4 * DATA_PAGE);
	return d;
}

static void *small_buffers(const struct kernel_params *p)
{
	return buffers(p, 2048, 65536);
}

static void *large_buffers(const struct kernel_params *p)
{
	struct data *d = buffers(p, 65536, 4 << 20);

	d->step = 1;
	return d;
}

static void *wide_range(const struct kernel_params *p)
{
	struct data *d = buffers(p, 10000, 4 << 20);

	d->step = d->width < 65536 ? 8 : 1;
	return d;
}

/* Each block gets fresh pages, as a large one does from most allocators and collectors. */
static void *fresh_pages(const struct kernel_params *p)
{
	struct data *d = buffers(p, 160 << 10, 2 << 20);

	d->step = 1;
	mallopt(M_MMAP_THRESHOLD, 128 << 10);
	return d;
}

static void *recycled_pages(const struct kernel_params *p)
{
	mallopt(M_MMAP_THRESHOLD, 16 << 20);
	mallopt(M_TRIM_THRESHOLD, 64 << 20);
	return wide_range(p);
}

static void release_grown(void *state)
{
	free(((struct data *)state)->table);
}

static void *with_block(struct data *d)
{
	d->table = memcpy(scratch_block(malloc(d->width + DATA_PAGE)), d->in, d->width + DATA_PAGE);
	return d;
}

static void *fresh_block(const struct kernel_params *p)
{
	return with_block(fresh_pages(p));
}

static void *recycled_block(const struct kernel_params *p)
{
	return with_block(recycled_pages(p));
}

static void *long_string(const struct kernel_params *p)
{
	struct data *d = small_buffers(p);

	memset(d->in, 'x', d->width);
	((char *)d->in)[d->width] = 0;
	return d;
}

/* The useful work. */
DATA_INLINE uint64_t consult(const void *start, size_t n_words, unsigned filler)
{
	const uint32_t *values = start;
	uint64_t sum = 0;

	for (size_t i = 0; i < n_words; i++) {
		sum += data_hash(values[i]);
		kernel_filler(i, filler);
	}
	return sum;
}

KERNEL_FUNCTION uint64_t consult_copy(struct settings settings, size_t first, unsigned filler)
{
	return consult(settings.values + first, USED / 2, filler);
}

DATA_KERNEL(pass_settings)
{
	const struct settings *settings = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++)
		sum += d.fixed ? consult(settings->values + i % 256, USED / 2, d.filler)
			       : consult_copy(*settings, i % 256, d.filler);
	return sum;
}

DATA_KERNEL(read_headers)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		const void *packet = (const uint32_t *)d.in + i;

		if (!d.fixed)
			packet = memcpy(d.out, packet, d.width);
		KERNEL_KEEP(packet);
		sum += consult(packet, USED, d.filler);
	}
	return sum;
}

DATA_KERNEL(pop_front)
{
	uint32_t *queue = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		sum += consult(queue + (d.fixed ? i : 0), USED, d.filler);
		if (!d.fixed)
			memmove(queue, queue + USED, d.width);
	}
	return sum;
}

DATA_KERNEL(step_frames)
{
	uint32_t *current = d.in, *previous = d.out;
	uint64_t changed = consult(current + d.at, 1024, d.filler);

	current[d.at] = (uint32_t)changed;
	if (d.fixed)
		previous[d.at] = current[d.at];
	else
		memcpy(previous, current, d.width);
	return changed;
}

DATA_KERNEL(take_tokens)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		const char *rest = (const char *)d.in + i / 4 * 4;

		if (!d.fixed)
			rest = memcpy(d.out, rest, strlen(rest) + 1);
		KERNEL_KEEP(rest);
		sum += consult(rest, USED, d.filler);
	}
	return sum;
}

/* A game search that copies the board for each move, and one that takes the move back. */
DATA_KERNEL(try_moves)
{
	struct board *board = d.in, *copies = d.out;
	uint64_t score = 0;

	for (size_t move = d.at; move < d.end; move++) {
		struct board *trial = d.fixed ? board : &copies[move % 16];

		if (!d.fixed)
			*trial = *board;
		trial->squares[move % 64] ^= 1;
		KERNEL_KEEP(trial);
		score += data_hash(trial->squares[move % 64]);
		if (d.fixed)
			trial->squares[move % 64] ^= 1;
		kernel_filler(move, d.filler);
	}
	return score;
}

DATA_KERNEL(erase_first)
{
	uint32_t *items = d.in;
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		sum += consult(items + (d.fixed ? i : 0), USED, d.filler);
		if (!d.fixed)
			memmove(items, items + 1, d.width - i * sizeof(*items));
	}
	return sum;
}

/* Keeping an array in order at each insertion, against appending to it and sorting later. */
DATA_KERNEL(insert_in_order)
{
	uint64_t *items = d.in, sum = 0;
	size_t count = d.width / sizeof(*items);

	for (size_t i = d.at; i < d.end; i++) {
		size_t place = d.fixed ? count + i : data_reduce(data_hash(i), count);

		if (!d.fixed)
			memmove(items + place + 1, items + place, (count - place) * sizeof(*items));
		sum += consult(items + i, USED, d.filler);
		items[place] = sum;
	}
	return sum;
}

/* Appends by making a block that is one item longer, against one that has room to spare. */
DATA_INLINE void append_items(struct data *d, uint64_t n, bool fixed)
{
	for (; n; n--) {
		size_t added = d->at++ % (DATA_PAGE / sizeof(uint32_t));
		size_t used = d->width / sizeof(uint32_t) + added;
		uint32_t *items = d->table;

		if (!fixed) {
			items = scratch_block(malloc(d->width + DATA_PAGE));
			memcpy(items, d->table, used * sizeof(*items));
			free(d->table);
			d->table = items;
		}
		items[used] = (uint32_t)consult((uint32_t *)d->in + added, USED, d->filler);
		KERNEL_KEEP(items);
	}
}

KERNEL_FUNCTION void append_slow(void *state, uint64_t n)
{
	append_items(state, n, false);
}

KERNEL_FUNCTION void append_fast(void *state, uint64_t n)
{
	append_items(state, n, true);
}

/* Clearing moves as many bytes as copying does, and copies nothing. */
DATA_KERNEL(clear_table)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		KERNEL_KEEP(memset(d.out, 0, d.width));
		sum += consult((const uint32_t *)d.in + i, 4 * USED, d.filler);
	}
	return sum;
}

DATA_KERNEL(copy_and_use_all)
{
	return consult(memcpy(d.out, d.in, d.width), d.width / sizeof(uint32_t), d.filler);
}

DATA_KERNEL(copy_short_keys)
{
	uint64_t sum = 0;

	for (size_t i = d.at; i < d.end; i++) {
		uint32_t key[USED];

		memcpy(key, (const uint32_t *)d.in + i, sizeof(key));
		KERNEL_KEEP(key);
		sum += consult(key, USED, d.filler);
	}
	return sum;
}

static const struct kernel_family families[] = {
	{ DATA_FAMILY("struct-by-value", small_buffers, pass_settings) },
	{ DATA_FAMILY("packet-copies", small_buffers, read_headers) },
	{ DATA_FAMILY("shifting-queue", small_buffers, pop_front) },
	{ DATA_FAMILY("frame-snapshots", large_buffers, step_frames), .also = "scalar-loop" },
	{ DATA_FAMILY("rest-of-string", long_string, take_tokens), .also = "repeated-work" },
	{ DATA_FAMILY("board-copies", small_buffers, try_moves) },
	{ DATA_FAMILY("erase-first", wide_range, erase_first) },
	{ DATA_FAMILY("sorted-inserts", wide_range, insert_in_order) },
	{ DATA_FAMILY("grown-by-one", recycled_block, append), release_grown },
	{ DATA_FAMILY("grown-on-fresh-pages", fresh_block, append), release_grown,
	  .also = "page-faults" },
	{ DATA_LOOKALIKE("cleared-table", wide_range, clear_table), .also = "memory-bandwidth" },
	{ DATA_LOOKALIKE("cleared-rows", small_buffers, clear_table) },
	{ DATA_LOOKALIKE("copy-used-whole", small_buffers, copy_and_use_all),
	  .also = "scalar-loop" },
	{ DATA_LOOKALIKE("short-keys", small_buffers, copy_short_keys) },
};

KERNEL_REGISTER(words, families);
