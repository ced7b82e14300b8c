/* From addresses in a running process to functions, lines and variables. What is done per sample
 * is cheap and needs the process; names are looked up later, and need only the open modules. */
#pragma once

#include "collector/sample.h"
#include "profile/recording.h"

/* The modules met so far. One can serve many recordings. */
struct symbols;
/* One process between two execs. It belongs to `symbols`. */
struct address_space;

#define NO_MODULE 0

/* The same in every process that maps the module. */
struct code_address {
	uint32_t module;
	uint64_t offset; /* as the module's own symbols count; for JIT code, the address itself */
};

enum data_kind {
	DATA_UNKNOWN,
	DATA_GLOBAL,
	DATA_STACK,
	DATA_FILE,
	DATA_HEAP,
};

struct data_address {
	enum data_kind kind;
	uint32_t module; /* the global's, or the mapped file; for a stack, with `offset`, the code
			    whose frame holds it */
	uint64_t offset;
	uint64_t size; /* of the mapping */
};

struct symbols *symbols_new(void);
/* Accepts NULL. */
void symbols_free(struct symbols *symbols);

/* The process's current address space; never NULL. Its mappings are read when first needed. */
struct address_space *symbols_space(struct symbols *symbols, pid_t pid);
/* Its mappings have changed. */
void symbols_remapped(struct symbols *symbols, pid_t pid);
/* It has ended or run exec: its address space is freed. */
void symbols_forget(struct symbols *symbols, pid_t pid);

/* Different for every address space that `symbols` ever had. */
uint64_t space_id(const struct address_space *space);
/* The path of its executable, which lives as long as `symbols`; NULL if it was gone too soon. */
const char *space_executable(struct address_space *space);
/* Whether reading there is harmless: mapped, readable and no device. */
bool space_may_read(struct address_space *space, uint64_t address);
/* Whether it is read-only code or data of a loaded module, and so may be cached. */
bool space_is_constant(struct address_space *space, uint64_t address);

/* Fills `backtrace` with the pc and then return addresses. Returns how many: 1 or more.
 * Subtract 1 from all but the first to get the calling, or interrupted, instruction. */
size_t space_unwind(struct address_space *space, const struct snapshot *snapshot,
		    uint64_t *backtrace, size_t room);
struct code_address space_locate_code(struct address_space *space, uint64_t address);
/* `snapshot` is of the thread that touches it. */
struct data_address space_locate_data(struct address_space *space, const struct snapshot *snapshot,
				      uint64_t address);

/* Whether the module is a system library, such as libc, or an interpreter. */
bool symbols_is_system(struct symbols *symbols, uint32_t module);

/* The offsets at which the function around `code` starts and ends, from its symbol, from unwind
 * tables or by a guess. Returns false if all fail. */
bool symbols_function(struct symbols *symbols, struct code_address code, uint64_t *start,
		      uint64_t *end);

/* Call it after the last sample and before asking for frames. It reads the last of the perf maps,
 * and may wait for debuginfod. `note` gets what the user should know about missing names. */
void symbols_finish(struct symbols *symbols, void (*note)(void *context, const char *text),
		    void *context);

/* Whether a tail call into a library took a function of the user's off the stack between
 * backtrace[i - 1] and backtrace[i], where 0 < i < depth. Sets *lost to the address of that call.
 */
bool symbols_lost_frame(struct symbols *symbols, const struct code_address *backtrace, size_t depth,
			size_t i, struct code_address *lost);

/* The frames at `code`: inlined functions from the innermost out, then the real one. Sets *n to 1
 * or more. They live as long as `symbols`. Without `lines`, only the symbol table is read. */
const struct frame *symbols_frames(struct symbols *symbols, struct code_address code, bool lines,
				   size_t *n);

/* The demangled name of what the call that ends at `code` leads to, or NULL. It lives as long as
 * `symbols`. */
const char *symbols_callee(struct symbols *symbols, struct code_address code);

/* Whether the module is code that was made at run time. */
bool symbols_is_generated(struct symbols *symbols, uint32_t module);

/* Names a datum: `*object` as "stats" and `*description` as "global, 128 bytes, at stats[1].jobs".
 * The caller g_free()s both; either may be NULL. */
void symbols_name_data(struct symbols *symbols, struct data_address data, char **object,
		       char **description);
