/* The kinds of work that runtime libraries do for a program, known by their entry points. */
#pragma once

#include <stdbool.h>

// clang-format off
/* Constant, name and plain words. A function that fits two kinds is of the first. */
#define SERVICES(X) \
	X(ALLOCATION, "allocator", "allocating and freeing memory") \
	X(COLLECTOR, "garbage-collector", "collecting garbage") \
	X(COPY, "memory-copy", "copying memory") \
	X(GROWTH, "container-growth", "growing strings, arrays and tables") \
	X(FILL, "memory-fill", "filling memory") \
	X(SCAN, "string-scan", "scanning strings and memory") \
	X(COMPARISON, "string-comparison", "comparing strings and memory") \
	X(SEARCH, "sequence-search", "searching a sequence item by item") \
	X(HASH, "hash-table", "hashing and using hash tables") \
	X(TREE, "search-tree", "using ordered maps and sets") \
	X(COUNTING, "reference-count", "counting references atomically") \
	X(REFLECTION, "reflection", "inspecting types at run time") \
	X(CONVERSION, "text-conversion", "converting between numbers and text") \
	X(STREAM, "stream-call", "reading and writing buffered streams") \
	X(MATH, "math-function", "computing mathematical functions") \
	X(UNWINDING, "unwinding", "throwing exceptions and unwinding the stack") \
	X(LOCK, "lock-call", "taking and releasing locks") \
	X(HANDOVER, "handover", "passing work and signals between threads") \
	X(THREAD, "thread-start", "starting threads and processes") \
	X(CLOCK, "clock", "reading the clock") \
	X(TEAM, "team-wait", "waiting for and handing out parallel work") \
	X(PATTERN, "pattern-compiler", "compiling regular expressions") \
	X(MATCHING, "pattern-match", "matching regular expressions") \
	X(LOCALE, "locale-lookup", "looking up time zones and locales") \
	X(SORT, "sort", "sorting")

#define SERVICE_CONSTANT(constant, ...) SERVICE_##constant,
enum service { SERVICES(SERVICE_CONSTANT) SERVICE_COUNT, NO_SERVICE = SERVICE_COUNT };
// clang-format on

/* For the demangled name of a library's function. Accepts NULL. */
enum service service_of_function(const char *name);
/* For any other function of a library that does one kind of work. Accepts NULLs. */
enum service service_of_library(const char *path, const char *function);
/* For a frame's `runtime`. Accepts NULL. */
enum service service_of_activity(const char *words);

/* Whether a library function is one that only an unoptimized build calls. Accepts NULL. */
bool is_accessor(const char *name);
