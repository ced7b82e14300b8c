/* The names of functions as reports show them. The caller g_free()s each result. */
#pragma once

#include "profile/recording.h"

/* A demangled name without template arguments, parameter lists, ABI tags and the standard library's
 * inner namespaces: "std::regex::regex". NULL for NULL. */
char *name_shorten(const char *function);

/* The same for a library's function, as its caller wrote it: "sscanf" for __isoc99_sscanf,
 * "memmove" for __memmove_avx_unaligned_erms. NULL for NULL. */
char *name_as_written(const char *function);

/* The short name of the frame's function. A nameless one is "unnamed_" and its fingerprint, or else
 * "module+0xoffset". Never NULL. */
char *frame_name(const struct frame *frame);
