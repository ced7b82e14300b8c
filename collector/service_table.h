/* The kinds of work that runtime libraries do for a program, known by their entry points. */
#pragma once

// clang-format off
/* Constant, name and plain words. A function that fits two kinds is of the first. */
#define SERVICES(X) \
	X(ALLOCATION, "allocator", "allocating and freeing memory") \
	X(COPY, "memory-copy", "copying memory") \
	X(FILL, "memory-fill", "filling memory") \
	X(SCAN, "memory-scan", "scanning or comparing strings and memory") \
	X(CONVERSION, "text-conversion", "converting between numbers and text") \
	X(STREAM, "stream-call", "reading and writing buffered streams") \
	X(MATH, "math-function", "computing mathematical functions") \
	X(UNWINDING, "unwinding", "throwing exceptions and unwinding the stack") \
	X(LOCK, "lock-call", "taking and releasing locks") \
	X(TEAM, "team-wait", "waiting for and handing out parallel work") \
	X(PATTERN, "pattern-compiler", "compiling regular expressions") \
	X(LOCALE, "locale-lookup", "looking up time zones and locales") \
	X(SORT, "sort", "sorting")

#define SERVICE_CONSTANT(constant, ...) SERVICE_##constant,
enum service { SERVICES(SERVICE_CONSTANT) SERVICE_COUNT, NO_SERVICE = SERVICE_COUNT };
// clang-format on

/* For the demangled name of a library's function. Accepts NULL. */
enum service service_of_function(const char *name);
/* For any other function of a library that does one kind of work. Accepts NULLs. */
enum service service_of_library(const char *path, const char *function);
