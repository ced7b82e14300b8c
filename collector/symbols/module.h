/* An executable, library, mapped file or body of JIT code. Each table is read on first use. */
#pragma once

#include <elfutils/libdw.h>
#include <sys/stat.h>

#include "base/map.h"
#include "collector/symbols/image.h"
#include "collector/symbols/runtimes.h"
#include "collector/symbols/spans.h"

#define STUB_BYTES 16 /* unless its section says otherwise */

struct module {
	char *path;	    /* as the process knows it */
	char *root;	    /* through which we see that process's file system */
	struct stat status; /* of the file, when it was opened */
	Elf *elf;	    /* NULL for a data file, JIT code and what could not be opened */
	void *copy;	    /* the bytes of an image that has no file */
	struct perf_map *jit;
	ARRAY(GElf_Phdr) segments;
	struct spans stubs;	       /* the PLT; the values are the size of one stub */
	uint64_t entry;		       /* where _start is */
	uint64_t unwind_index;	       /* where .eh_frame_hdr is, or 0 */
	const struct runtime *runtime; /* that it is or, for Go, holds; or NULL */
	bool system, executable, is_dynamic, go;
	bool fixed_address; /* not position-independent */
	bool overwritten;
	double checked_at; /* for that */
	struct go_table *go_table;
	char *go_library; /* the folder of the standard library's source, or NULL */

	bool debug_file_sought, debug_file_requested, debug_info_read, cfi_read;
	Elf *debug_file;
	struct debug_info *debug_info;
	Dwarf_CFI *cfi;

	/* The values of these spans point to names. */
	bool symbols_read, variants_read, imports_read;
	struct spans functions, objects;
	struct spans ifuncs,
		variants;      /* IFUNC resolvers, and the functions that they choose from */
	struct spans imports;  /* by the slot in the GOT */
	GHashTable *demangled; /* by the address of the symbol */

	bool unwind_ranges_read, starts_read;
	size_t unwind_index_entries;
	struct spans unwind_ranges;	 /* where there is no index */
	struct spans starts;		 /* of functions that have no unwind table */
	struct map shapes, fingerprints; /* by a function's start */
	uint64_t libc_start;		 /* in a static program; 0 until it is sought */

	/* What the samples have shown: */
	double seen;	       /* how many had it innermost, or as the user's innermost code */
	struct map idle_sites; /* the offsets at which its workers' roots wait */
	double script_samples; /* of JIT code's process; of an interpreter's that have no JIT code
				*/
	double callerless;     /* those whose backtrace broke off in JIT code */
	uint32_t interpreter;  /* that made JIT code, if it is a known one */
};

/* Takes over `elf`, which may be NULL. */
struct module *module_new(const char *path, pid_t pid, Elf *elf);
/* Accepts NULL. */
void module_free(struct module *module);

/* Notices a file that was rewritten in place: its mapping now holds other bytes, or would fault.
 * Nothing of such a module may be read. */
bool module_is_readable(struct module *module);

/* The loaded segment around `offset`, or NULL. */
const GElf_Phdr *module_segment(const struct module *module, uint64_t offset);
bool module_has_code(const struct module *module, uint64_t offset);
/* The file's `size` bytes for `offset`, or NULL. */
const uint8_t *module_bytes(const struct module *module, uint64_t offset, size_t size);
/* The file's bytes from `offset` on, with their number in *size; or NULL. */
const uint8_t *module_bytes_from(const struct module *module, uint64_t offset, size_t *size);
/* NULL if there is none, or if the module has its DWARF inside. */
Elf *module_debug_file(struct module *module);
/* Takes over a debug file for a module that had none. */
void module_set_debug_file(struct module *module, Elf *debug);
/* NULL if there is none, and for a system library, whose lines are nobody's to edit. */
struct debug_info *module_debug_info(struct module *module);
