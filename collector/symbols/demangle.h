/* From the linker's names to the programmer's. */
#pragma once

/* The name of a C, C++, Rust or Fortran symbol as the source has it: without parameters, hash,
 * version or the suffix of a compiler's clone. The caller g_free()s it. */
char *demangle(const char *symbol);
