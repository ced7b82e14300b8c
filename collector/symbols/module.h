/* An executable, library, mapped file or body of JIT code. Each table is read on first use. */
#pragma once

#include <elfutils/libdw.h>
#include <sys/stat.h>

#include "base/map.h"
#include "collector/symbols/image.h"
#include "collector/symbols/spans.h"

struct module {
	char *path;	    /* as the process knows it */
	char *root;	    /* through which we see that process's file system */
	struct stat status; /* of the file, when it was opened */
	Elf *elf;	    /* NULL for a data file, JIT code and what could not be opened */
	void *copy;	    /* the bytes of an image that has no file */
	ARRAY(GElf_Phdr) segments;
	struct spans stubs; /* the PLT */
	bool system, executable, has_interpreter, go;
	bool fixed_address;    /* not position-independent */
	uint64_t unwind_index; /* where .eh_frame_hdr is, or 0 */
	bool overwritten;

	struct perf_map *jit;
	bool debug_file_sought, symbols_read, unwind_ranges_read, cfi_read, debug_info_read;
	bool imports_read;
	Elf *debug_file;
	struct spans functions, objects; /* the values point to names */
	struct spans imports;		 /* the same, by the slot in the GOT */
	size_t unwind_index_entries;
	struct spans unwind_ranges; /* where there is no index */
	struct map fingerprints;
	Dwarf_CFI *cfi;
	struct debug_info *debug_info;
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
/* The file's `size` bytes for `offset`, or NULL. */
const uint8_t *module_bytes(const struct module *module, uint64_t offset, size_t size);
/* The file's bytes from `offset` on, with their number in *size; or NULL. */
const uint8_t *module_bytes_from(const struct module *module, uint64_t offset, size_t *size);
/* NULL if there is none, or if the module has its DWARF inside. */
Elf *module_debug_file(struct module *module);
/* NULL if there is none, and for a system library, whose lines are nobody's to edit. */
struct debug_info *module_debug_info(struct module *module);
