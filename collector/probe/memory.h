/* A private, lazily read copy of another process's memory. Writes never reach the process. */
#pragma once

#include "collector/probe/value.h"
#include "collector/sample.h"

struct memory;

/* Where a copy's bytes come from. */
struct memory_reader {
	void *context;
	/* Reads a piece of one page. Returns 0, -ENODATA if the page is mapped but not resident, or
	 * another negative errno if it may not be read. */
	int (*read)(void *context, uint64_t address, void *bytes, size_t size);
};

struct memory *memory_new(void);
/* Accepts NULL. */
void memory_free(struct memory *memory);

/* Forgets everything, and starts from the snapshot's stack, which must outlive the burst.
 * The reader will be called at most `read_budget` times. */
void memory_begin(struct memory *memory, const struct memory_reader *reader,
		  const struct snapshot *snapshot, unsigned read_budget);

/* Returns false if any of the bytes is unknown. */
bool memory_load(struct memory *memory, uint64_t address, void *bytes, size_t size);
/* With NULL `bytes`, they become unknown. */
void memory_store(struct memory *memory, uint64_t address, const void *bytes, size_t size);

/* Accesses that keep track of every bit. A value has 1, 2, 4 or 8 bytes, and is zero-extended. */
struct value memory_load_value(struct memory *memory, uint64_t address, size_t size);
void memory_store_value(struct memory *memory, uint64_t address, struct value value, size_t size);
/* The same for any size: `unknown` is as long as `bytes`. */
void memory_load_bits(struct memory *memory, uint64_t address, void *bytes, void *unknown,
		      size_t size);
void memory_store_bits(struct memory *memory, uint64_t address, const void *bytes,
		       const void *unknown, size_t size);

/* Makes a range of any size unknown without reading it. Nearby memory may be lost with it. */
void memory_forget(struct memory *memory, uint64_t address, uint64_t size);

/* Whether a read was refused for lack of budget. */
bool memory_is_spent(const struct memory *memory);
/* How many distinct pages of this burst were not resident: the program will fault on them. */
unsigned memory_absent_pages(const struct memory *memory);
