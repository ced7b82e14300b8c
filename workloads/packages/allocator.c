/* A preloaded allocator for programs with one thread. It does next to no work, so what it saves is
 * what the usual one costs. With SCATTER, blocks that are asked for in turn lie far apart.
 * Large blocks, and any that it did not hand out, are left to glibc. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
	GRAIN = 16,
	CLASSES = 64,	/* class c holds blocks of (c + 1) * GRAIN bytes */
	AREA_BITS = 30, /* each class has an area of its own, so a block's address gives its size */
	SHUFFLE_BITS = 17,
};

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");

static char *areas;
static size_t reserved;
static void *free_blocks[CLASSES];
static size_t handed_out[CLASSES];

static void reserve(void)
{
	reserved = (size_t)CLASSES << AREA_BITS;
	areas = mmap(NULL, reserved, PROT_READ | PROT_WRITE,
		     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (areas == MAP_FAILED)
		abort();
#ifdef HUGE_PAGES
	/* Keeps page faults and the TLB out of a comparison of layouts. */
	madvise(areas, reserved, MADV_HUGEPAGE);
#endif
}

static size_t slot_of(size_t serial)
{
#ifdef SCATTER
	/* Odd multipliers and a shifted xor each permute the low bits. */
	size_t mask = ((size_t)1 << SHUFFLE_BITS) - 1, low = serial * 0x9e3779b1 & mask;

	low = (low ^ low >> SHUFFLE_BITS / 2) * 0x85ebca6b & mask;
	return (serial & ~mask) | low;
#else
	return serial;
#endif
}

static void *take(size_t size)
{
	size_t class = (size - (size > 0)) / GRAIN, offset;
	void *block;

	if (class >= CLASSES)
		return glibc_malloc(size);
	block = free_blocks[class];
	if (block) {
		free_blocks[class] = *(void **)block;
		return block;
	}
	if (!areas)
		reserve();
	offset = slot_of(handed_out[class]++) * (class + 1) * GRAIN;
	if ((offset + size) >> AREA_BITS)
		return glibc_malloc(size);
	return areas + (class << AREA_BITS) + offset;
}

/* CLASSES for a block of glibc's. */
static size_t class_of(const void *block)
{
	size_t offset = (uintptr_t)block - (uintptr_t)areas;

	return offset < reserved ? offset >> AREA_BITS : CLASSES;
}

static void give_back(void *block)
{
	size_t class = class_of(block);

	if (class == CLASSES) {
		glibc_free(block);
		return;
	}
	*(void **)block = free_blocks[class];
	free_blocks[class] = block;
}

void *malloc(size_t size)
{
	return take(size);
}

void free(void *ptr)
{
	give_back(ptr);
}

void *calloc(size_t nmemb, size_t size)
{
	size_t total;
	void *block;

	if (__builtin_mul_overflow(nmemb, size, &total) || total > (size_t)CLASSES * GRAIN)
		return glibc_calloc(nmemb, size);
	block = take(total);
	return block ? memset(block, 0, total) : NULL;
}

void *realloc(void *ptr, size_t size)
{
	size_t class = class_of(ptr), room = (class + 1) * GRAIN;
	void *larger;

	if (class == CLASSES)
		return ptr ? glibc_realloc(ptr, size) : take(size);
	if (size <= room)
		return ptr;
	larger = take(size);
	if (larger) {
		memcpy(larger, ptr, room);
		give_back(ptr);
	}
	return larger;
}
