/* The copy is a set of chunks. Each is read once, and has a shadow that marks its unknown bits. */
#include "collector/probe/memory.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

/* The smallest page. A read costs mostly its system call, so smaller chunks are no faster. */
#define CHUNK_SIZE 4096
#define MAX_CHUNKS 512
#define SLOT_BITS 10
#define SLOTS (1u << SLOT_BITS)
#define MAX_FORGOTTEN 8

struct chunk {
	uint64_t address;
	unsigned slot;
	uint8_t bytes[CHUNK_SIZE], unknown[CHUNK_SIZE];
};

struct range {
	uint64_t first, last;
};

struct memory {
	struct memory_reader reader;
	const uint8_t *stack; /* NULL if there is none */
	struct range stack_range;
	unsigned budget;
	bool spent;
	size_t n_chunks, n_absent, n_forgotten;
	struct range forgotten[MAX_FORGOTTEN];
	struct chunk *slots[SLOTS];
	struct chunk chunks[MAX_CHUNKS];
};

struct memory *memory_new(void)
{
	return g_new0(struct memory, 1);
}

void memory_free(struct memory *memory)
{
	g_free(memory);
}

/* `size` is not 0. */
static struct range range_of(uint64_t address, uint64_t size)
{
	return (struct range){ address, address + MIN(size - 1, UINT64_MAX - address) };
}

void memory_begin(struct memory *memory, const struct memory_reader *reader,
		  const struct snapshot *snapshot, unsigned read_budget)
{
	for (size_t i = 0; i < memory->n_chunks; i++)
		memory->slots[memory->chunks[i].slot] = NULL;
	memory->n_chunks = memory->n_absent = memory->n_forgotten = 0;
	memory->reader = *reader;
	memory->budget = read_budget;
	memory->spent = false;
	memory->stack = snapshot->stack_size ? snapshot->stack : NULL;
	if (memory->stack)
		memory->stack_range = range_of(snapshot->stack_address, snapshot->stack_size);
}

/* How many bytes of the chunk lie in the range, and from which offset. */
static size_t overlap(const struct chunk *chunk, struct range range, size_t *offset)
{
	uint64_t first = MAX(range.first, chunk->address);
	uint64_t last = MIN(range.last, chunk->address + (CHUNK_SIZE - 1));

	*offset = first <= last ? first - chunk->address : 0;
	return first <= last ? last - first + 1 : 0;
}

static void forget_in_chunk(struct chunk *chunk, struct range range)
{
	size_t offset;
	size_t size = overlap(chunk, range, &offset);

	memset(chunk->unknown + offset, 0xff, size);
}

static bool read_chunk(struct memory *memory, struct chunk *chunk)
{
	if (!memory->budget) {
		memory->spent = true;
		return false;
	}
	memory->budget--;

	int err = memory->reader.read(memory->reader.context, chunk->address, chunk->bytes,
				      CHUNK_SIZE);

	if (err == -ENODATA)
		memory->n_absent++;
	return !err;
}

static struct chunk *add_chunk(struct memory *memory, uint64_t address, unsigned slot)
{
	if (memory->n_chunks == MAX_CHUNKS) {
		memory->spent = true;
		return NULL;
	}

	struct chunk *chunk = &memory->chunks[memory->n_chunks++];
	size_t offset = 0;

	chunk->address = address;
	chunk->slot = slot;
	memory->slots[slot] = chunk;

	size_t on_stack = memory->stack ? overlap(chunk, memory->stack_range, &offset) : 0;
	bool known = on_stack == CHUNK_SIZE || read_chunk(memory, chunk);

	memset(chunk->unknown, known ? 0 : 0xff, CHUNK_SIZE);
	if (on_stack) {
		memcpy(chunk->bytes + offset,
		       memory->stack + (address + offset - memory->stack_range.first), on_stack);
		memset(chunk->unknown + offset, 0, on_stack);
	}
	for (size_t i = 0; i < memory->n_forgotten; i++)
		forget_in_chunk(chunk, memory->forgotten[i]);
	return chunk;
}

/* NULL if there is no room for it. */
static inline struct chunk *chunk_at(struct memory *memory, uint64_t address)
{
	uint64_t start = address - address % CHUNK_SIZE;
	unsigned slot = (start / CHUNK_SIZE * 0x9e3779b97f4a7c15ULL) >> (64 - SLOT_BITS);

	for (; memory->slots[slot]; slot = (slot + 1) % SLOTS)
		if (memory->slots[slot]->address == start)
			return memory->slots[slot];
	return add_chunk(memory, start, slot);
}

static size_t piece_size(uint64_t address, size_t size)
{
	return MIN(size, CHUNK_SIZE - address % CHUNK_SIZE);
}

void memory_load_bits(struct memory *memory, uint64_t address, void *bytes, void *unknown,
		      size_t size)
{
	for (size_t done = 0, piece; done < size; done += piece, address += piece) {
		const struct chunk *chunk = chunk_at(memory, address);

		piece = piece_size(address, size - done);
		if (chunk) {
			memcpy((char *)bytes + done, chunk->bytes + address % CHUNK_SIZE, piece);
			memcpy((char *)unknown + done, chunk->unknown + address % CHUNK_SIZE,
			       piece);
		} else {
			memset((char *)bytes + done, 0, piece);
			memset((char *)unknown + done, 0xff, piece);
		}
	}
}

void memory_store_bits(struct memory *memory, uint64_t address, const void *bytes,
		       const void *unknown, size_t size)
{
	for (size_t done = 0, piece; done < size; done += piece, address += piece) {
		struct chunk *chunk = chunk_at(memory, address);

		piece = piece_size(address, size - done);
		if (!chunk)
			continue;
		memcpy(chunk->bytes + address % CHUNK_SIZE, (const char *)bytes + done, piece);
		memcpy(chunk->unknown + address % CHUNK_SIZE, (const char *)unknown + done, piece);
	}
}

struct value memory_load_value(struct memory *memory, uint64_t address, size_t size)
{
	const struct chunk *chunk = chunk_at(memory, address);
	size_t offset = address % CHUNK_SIZE;

	if (chunk && offset + size <= CHUNK_SIZE)
		return (struct value){ word_get(chunk->bytes + offset, size),
				       word_get(chunk->unknown + offset, size) };

	struct value value = { 0 };

	memory_load_bits(memory, address, &value.bits, &value.unknown, size);
	return value;
}

void memory_store_value(struct memory *memory, uint64_t address, struct value value, size_t size)
{
	struct chunk *chunk = chunk_at(memory, address);
	size_t offset = address % CHUNK_SIZE;

	if (chunk && offset + size <= CHUNK_SIZE) {
		word_put(chunk->bytes + offset, value.bits, size);
		word_put(chunk->unknown + offset, value.unknown, size);
	} else {
		memory_store_bits(memory, address, &value.bits, &value.unknown, size);
	}
}

bool memory_load(struct memory *memory, uint64_t address, void *bytes, size_t size)
{
	uint8_t unknown[CHUNK_SIZE];
	uint8_t any = 0;

	for (size_t done = 0, piece; done < size; done += piece) {
		piece = piece_size(address + done, size - done);
		memory_load_bits(memory, address + done, (char *)bytes + done, unknown, piece);
		for (size_t i = 0; i < piece; i++)
			any |= unknown[i];
	}
	return !any;
}

void memory_store(struct memory *memory, uint64_t address, const void *bytes, size_t size)
{
	uint8_t unknown[CHUNK_SIZE];

	memset(unknown, bytes ? 0 : 0xff, MIN(size, sizeof(unknown)));
	for (size_t done = 0, piece; done < size; done += piece) {
		piece = piece_size(address + done, size - done);
		memory_store_bits(memory, address + done,
				  bytes ? (const uint8_t *)bytes + done : unknown, unknown, piece);
	}
}

void memory_forget(struct memory *memory, uint64_t address, uint64_t size)
{
	if (!size)
		return;

	struct range range = range_of(address, size);
	struct range *last = &memory->forgotten[MAX_FORGOTTEN - 1];

	for (size_t i = 0; i < memory->n_chunks; i++)
		forget_in_chunk(&memory->chunks[i], range);
	if (memory->n_forgotten < MAX_FORGOTTEN)
		memory->forgotten[memory->n_forgotten++] = range;
	else
		*last = (struct range){ MIN(last->first, range.first),
					MAX(last->last, range.last) };
}

bool memory_is_spent(const struct memory *memory)
{
	return memory->spent;
}

unsigned memory_absent_pages(const struct memory *memory)
{
	return memory->n_absent;
}
