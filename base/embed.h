/* Builds files into the program. A path is from the project's root or a folder that the assembler
 * searches, and the object file needs that file as a prerequisite. */
#pragma once

#include <stdint.h>

/* Declares `name` as the file's contents, an array of `type`, and `name_size` as their length in
 * bytes. They are aligned for any vector type, and followed by a zero byte. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EMBED_FILE(type, name, path)                                                               \
	__asm__(".pushsection .rodata\n"                                                           \
		".balign 64\n" #name ":\n"                                                         \
		".incbin \"" path "\"\n" #name "_end:\n"                                           \
		".byte 0\n"                                                                        \
		".balign 8\n" #name "_size:\n"                                                     \
		".quad " #name "_end - " #name "\n"                                                \
		".popsection");                                                                    \
	extern const type name[] __attribute__((visibility("hidden")));                            \
	extern const uint64_t name##_size __attribute__((visibility("hidden")))
// NOLINTEND(bugprone-macro-parentheses)

#define EMBED_TEXT(name, path) EMBED_FILE(char, name, path)
