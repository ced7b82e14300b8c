/* A private, lazily read copy of another process's memory. Writes never reach the process. */
#pragma once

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

/* Whether a read was refused for lack of budget. */
bool memory_is_spent(const struct memory *memory);
/* How many distinct pages of this burst were not resident: the program will fault on them. */
unsigned memory_absent_pages(const struct memory *memory);
