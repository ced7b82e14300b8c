#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernels/support/chore.h"
#include "kernels/support/scratch.h"

static const struct pathology words = {
	.name = "page-faults",
	.group = "system",
	.headline = "the program keeps touching memory that the kernel must first map",
	.help = "allocate large buffers once and reuse them, or map them with huge pages or "
		"`MAP_POPULATE`",
	.what = "Large blocks are allocated, used briefly and given back, so each use begins on "
		"fresh pages. `malloc` hands large blocks straight to `mmap` and `munmap`.",
	.why = "The first touch of each page traps into the kernel, which finds a page, clears it "
	       "and maps it. That costs 0.25 to 2 us, far more than filling the page.",
	.leave =
		"Leave it when the memory is touched once and kept, or when giving it back matters "
		"more than time.",
	.before = "for (f = 0; f < frames; f++) {\n\tchar *image = malloc(size);\n"
		  "\trender(image, f);\n\tfree(image);\n}\n",
	.after = "char *image = malloc(size);\nfor (f = 0; f < frames; f++)\n\trender(image, f);\n"
		 "free(image);\n",
};

enum {
	PAGE = 4096,
	LARGE = 128 << 10,
};

struct buffers {
	struct chore chore; /* for each page */
	unsigned filler;
	size_t bytes;
	char *kept, *source;
	int file;
};

static void *setup(const struct kernel_params *params)
{
	struct buffers *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 8, 800);
	s->filler = params->filler;
	s->bytes = 16 * PAGE * kernel_between(3, 13, params->size);
	s->kept = params->allocate(params, s->bytes);
	s->source = params->allocate(params, s->bytes);
	return s;
}

/* glibc treats blocks of over 32 MiB so by itself, but one of those would make a unit too long. */
static void *setup_malloc(const struct kernel_params *params)
{
	mallopt(M_MMAP_THRESHOLD, LARGE);
	mallopt(M_TRIM_THRESHOLD, LARGE);
	return setup(params);
}

static void *setup_file(const struct kernel_params *params)
{
	struct buffers *s = setup(params);

	s->file = scratch_open_text(s->bytes);
	return s->file < 0 ? NULL : s;
}

static void teardown_file(void *state)
{
	close(((struct buffers *)state)->file);
}

PAIR_INLINE void *map(size_t bytes, int fd)
{
	void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | (fd < 0 ? MAP_ANONYMOUS : 0), fd, 0);

	scratch_check(start == MAP_FAILED ? -1 : 0);
	return start;
}

PAIR_INLINE void paint(const struct buffers *s, char *image, size_t bytes)
{
	for (char *row = image; row < image + bytes; row += PAGE) {
		uint32_t shade = (uint32_t)chore_do(&s->chore, (uintptr_t)row, 1);

		for (size_t i = 0; i < PAGE; i += VECTOR_BYTES)
			WORDS_AT(row + i) = WORDS_AT((const char *)s->chore.words + i) + shade;
	}
	KERNEL_KEEP(image);
}

PAIR(buffers, mapped_frame)
{
	char *image = slow ? map(s->bytes, -1) : s->kept;

	paint(s, image, s->bytes);
	if (slow)
		munmap(image, s->bytes);
}

PAIR(buffers, large_malloc)
{
	uint64_t *values = slow ? scratch_block(malloc(s->bytes)) : s->kept, random = s->bytes;

	for (size_t i = 0, count = s->bytes / sizeof(*values); i < count; i += 2) {
		values[i] = kernel_random(&random);
		values[i + 1] = i;
		kernel_filler(i, filler / 4);
	}
	KERNEL_KEEP(values);
	if (slow)
		free(values);
}

/* A zeroed table of which each round uses little. */
PAIR(buffers, large_calloc)
{
	uint32_t *counts = slow ? scratch_block(calloc(s->bytes, 1)) : s->kept;
	size_t slots = s->bytes / sizeof(*counts);

	if (!slow)
		memset(counts, 0, s->bytes);
	for (size_t at = 0; at < slots; at += PAGE / sizeof(*counts))
		for (size_t i = 0; i < 32; i++)
			counts[at + i] += (uint32_t)chore_mix(at + i, 1 + s->chore.steps / 32);
	KERNEL_KEEP(counts);
	if (slow)
		free(counts);
}

PAIR(buffers, trimmed_arena)
{
	for (size_t at = 0; at < s->bytes; at += PAGE)
		memset(s->kept + at, (int)chore_do(&s->chore, at, 1), PAGE);
	if (slow)
		scratch_check(madvise(s->kept, s->bytes, MADV_DONTNEED));
}

PAIR(buffers, regrown)
{
	char *log = slow ? NULL : s->kept;

	for (size_t used = 0, more = LARGE; used < s->bytes; used += more, more = 16 * PAGE) {
		if (slow)
			log = scratch_block(realloc(log, used + more));
		paint(s, log + used, more);
	}
	if (slow)
		free(log);
}

PAIR(buffers, remapped_file)
{
	char *text = slow ? map(s->bytes, s->file) : s->kept;

	for (size_t at = 0; at < s->bytes; at += PAGE) {
		uint8_t key = (uint8_t)chore_do(&s->chore, at, 1);

		for (size_t i = 0; i < PAGE; i += VECTOR_BYTES)
			BYTES_AT(text + at + i) ^= key;
	}
	KERNEL_KEEP(text);
	if (slow)
		munmap(text, s->bytes);
}

PAIR(buffers, fresh_copy)
{
	const char *data = s->source;
	char *copy = NULL;

	if (slow) {
		copy = scratch_block(malloc(s->bytes));
		data = memcpy(copy, s->source, s->bytes);
		KERNEL_KEEP(data);
	}
	for (size_t at = 0; at < s->bytes; at += PAGE)
		KERNEL_KEEP(chore_do(&s->chore, data[at], 1));
	free(copy);
}

ALIKE(buffers, long_lived)
{
	char *image = map(2 * PAGE, -1);

	for (size_t pass = 0; pass < 400000 / (s->chore.steps + 100) / 2; pass++)
		paint(s, image, 2 * PAGE);
	munmap(image, 2 * PAGE);
}

/* Below the threshold, malloc hands back the same pages. */
ALIKE(buffers, recycled)
{
	size_t bytes = s->bytes / 16;
	char *image = scratch_block(malloc(bytes));

	for (size_t pass = 0; pass < 8; pass++)
		paint(s, image, bytes);
	free(image);
}

static const struct kernel_operation two_pages[] = { { "faults", 2 }, { NULL, 0 } };

static const struct kernel_family families[] = {
	{ "mapped-frame", setup, PAIR_OF(mapped_frame) },
	{ "large-malloc", setup_malloc, PAIR_OF(large_malloc) },
	{ "large-calloc", setup_malloc, PAIR_OF(large_calloc) },
	{ "trimmed-arena", setup, PAIR_OF(trimmed_arena) },
	{ "regrown", setup_malloc, PAIR_OF(regrown) },
	{ "remapped-file", setup_file, PAIR_OF(remapped_file), teardown_file },
	{ "fresh-copy", setup_malloc, PAIR_OF(fresh_copy), .also = "redundant-copy" },
	{ "long-lived", setup, .fast = long_lived_fast, .known = two_pages },
	{ "recycled", setup, .fast = recycled_fast },
};

KERNEL_REGISTER(words, families);
