/* Finds entries of DWARF by address. Only the units that are asked about are read, and
 * .debug_aranges, which clang and rustc leave out, is not needed. */
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>

struct debug_info;

/* NULL if the image has no DWARF. `elf` must outlive the result. */
struct debug_info *debug_info_new(Elf *elf);
/* Accepts NULL. */
void debug_info_free(struct debug_info *info);

/* The unwind tables in .debug_frame, or NULL. They belong to `info`. */
Dwarf_CFI *debug_info_cfi(struct debug_info *info);

/* The length of the build id of a shared debug file that it refers to and that is not on disk, with
 * the id in *id; else 0. */
ssize_t debug_info_missing_part(struct debug_info *info, const void **id);
/* Takes over that file. Accepts NULL. */
void debug_info_add_part(struct debug_info *info, Elf *part);

bool debug_info_covers(struct debug_info *info, uint64_t address);
/* The unit whose line table covers `address`. */
bool debug_info_unit(struct debug_info *info, uint64_t address, Dwarf_Die *unit);
/* The real function around `address`, then those inlined there, inwards. Returns how many. */
size_t debug_info_scopes(struct debug_info *info, uint64_t address, Dwarf_Die *scopes, size_t room);
/* The variable that starts at `address`. Units that debug_info_scopes() has read come first; the
 * search of the others gives up after a fraction of a second. */
bool debug_info_variable(struct debug_info *info, uint64_t address, Dwarf_Die *variable);
/* The qualified name of one of debug_info_scopes() if it is in std and has no linkage name, as a
 * template that takes a lambda; else NULL. The caller g_free()s it. */
char *debug_info_standard_name(struct debug_info *info, Dwarf_Die *function);

bool die_is_fortran(Dwarf_Die *die);
/* These follow abstract origins and specifications. What is absent is NULL or 0. */
const char *die_text(Dwarf_Die *die, unsigned attribute);
uint64_t die_number(Dwarf_Die *die, unsigned attribute);
