/* The table of functions that every Go program carries for its own backtraces, stripped or not.
 * This reads the layouts of Go 1.18 and later, which runtime/symtab.go defines. */
#pragma once

#include "collector/symbols/module.h"

struct go_table;

struct go_function {
	const char *name;
	uint64_t start, end;
	bool outermost;	     /* nothing calls it */
	bool switches_stack; /* it sets the stack pointer to what the table does not know */
	uint64_t record;     /* where its description is */
};

/* The strings live as long as the module. */
struct go_position {
	const char *function, *file;
	unsigned line;
};

/* NULL if the module has no such table. Release it with g_free(). */
struct go_table *go_table_new(const struct module *module);

/* Accepts a NULL table. */
bool go_table_function(const struct go_table *table, uint64_t offset, struct go_function *out);
/* How far the stack pointer at `offset` is below that at the function's start; or -1. */
int32_t go_table_frame_size(const struct go_table *table, const struct go_function *function,
			    uint64_t offset);
/* The inlined functions at `offset` from the innermost out, then the real one. Returns how many:
 * from 1 to `room`. */
size_t go_table_positions(const struct go_table *table, const struct go_function *function,
			  uint64_t offset, struct go_position *positions, size_t room);
/* Where the standard library's source was, with the final slash: "" after -trimpath. NULL if it is
 * unknown. The caller g_free()s it. */
char *go_table_library_folder(const struct go_table *table);
