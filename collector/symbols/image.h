/* ELF files, mapped into memory. An image holds no descriptor and outlives its file. */
#pragma once

#include <gelf.h>
#include <stdbool.h>
#include <stdint.h>

/* NULL if `path` is not a regular ELF file. Release it with elf_end(). */
Elf *image_open(const char *path);

/* The section of that name, if it has contents, with its header in *header. */
Elf_Scn *image_section(Elf *elf, const char *name, GElf_Shdr *header);
bool image_has_section(Elf *elf, const char *name);
bool image_has_dwarf(Elf *elf);
/* Whether the section holds that text anywhere. */
bool image_section_holds(Elf *elf, const char *name, const char *text);
/* Whether it imports or exports a symbol that matches the shell pattern. Accepts NULL. */
bool image_has_dynamic_name(Elf *elf, const char *pattern);

/* By build id, or else by the checksum in the debug link. */
bool image_is_debug_file_of(Elf *debug, Elf *elf);
/* The separate debug file of the image at `path`, found by build id or debug link on local disks:
 * first below `root`, which is how the process sees the file system, then in our own view.
 * NULL if there is none that matches. */
Elf *image_open_debug_file(Elf *elf, const char *root, const char *path);
