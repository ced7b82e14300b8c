/* The one table of language runtimes: their files, and what their own work is called. It labels
 * time and decides no finding. */
#pragma once

#include <gelf.h>
#include <stdbool.h>

struct activity {
	const char *words;
	const char *const *entry_points; /* patterns for demangled names, ending with NULL */
};

/* How a runtime is made to name a script's functions. */
struct script_support {
	const char *language;
	const char *flags;
	const char *since;	  /* the first version that has them; NULL if all do */
	const char *callers_flag; /* without which its frames cannot be unwound, or NULL */
};

struct runtime {
	const char *const *libraries; /* patterns for file names, ending with NULL */
	const char *const *programs;  /* the same; such a program must also have `symbol` */
	const char *symbol;
	struct script_support scripts;	   /* zeroed if it runs none */
	const struct activity *activities; /* NULL, or ending with a zeroed one */
	const char *idle_workers;	   /* the words for its threads between jobs, or NULL */
	bool has_own_jobs;		   /* its workers compute in its code, not in the user's */
	bool starts_threads;		   /* the C library, in which every thread has its root */
};

/* It is linked into each of its programs. */
extern const struct runtime go_runtime;

/* The runtime that the file is, or NULL. `elf` may be NULL. */
const struct runtime *runtime_of_file(const char *path, Elf *elf);
/* The words for the work that `function` starts, or NULL. Accepts NULLs. */
const char *runtime_activity(const struct runtime *runtime, const char *function);
