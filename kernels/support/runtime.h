/* Language runtimes that are loaded when a kernel needs them, so that `advise` does not link them.
 * A family whose runtime or symbol is missing does not run on that machine. */
#pragma once

#include <dlfcn.h>
#include <stddef.h>

#define RUNTIME_CXX "libstdc++.so.6"
#define RUNTIME_UNWINDER "libgcc_s.so.1"

enum {
	RUNTIME_OBJECT = 1024, /* bytes that hold any of C++'s stream objects */
};

/* Returns NULL if there is none. The library stays loaded. */
static inline void *runtime_symbol(const char *library, const char *name)
{
	void *handle = dlopen(library, RTLD_NOW | RTLD_NODELETE);

	if (!handle)
		return NULL;

	void *symbol = dlsym(handle, name);

	dlclose(handle);
	return symbol;
}

/* Sets `pointer` to the symbol, and is true if there is one. */
#define RUNTIME_FIND(pointer, library, name)                                                       \
	(((pointer) = (__typeof__(pointer))runtime_symbol(library, name)) != NULL)
