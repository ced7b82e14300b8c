#include "collector/symbols/system.h"

#include <fnmatch.h>
#include <stddef.h>

static bool matches(const char *path, const char *const *patterns)
{
	for (; *patterns; patterns++)
		if (!fnmatch(*patterns, path, 0))
			return true;
	return false;
}

bool system_owns_library(const char *path)
{
	static const char *const patterns[] = {
		"/lib/*", "/lib32/*", "/lib64/*", "/usr/lib/*", "/usr/lib32/*", "/usr/lib64/*",
		"\\[vdso]",
		/* Runtimes, wherever a toolchain or package manager has put them. */
		"*/ld-linux*.so*", "*/ld-musl-*", "*/libc.so*", "*/libm.so*", "*/libmvec.so*",
		"*/libpthread.so*", "*/libgcc_s.so*", "*/libstdc++.so*", "*/libc++.so*",
		"*/libc++abi.so*", "*/libgfortran.so*", "*/libgomp.so*", "*/libomp.so*",
		"*/libiomp5.so*", "*/libatomic.so*", "*/lib[alt]san.so*", "*/libstd-*.so",
		"*/libjvm.so", "*/libpython3*.so*", "*/libnode.so*", NULL
	};

	return matches(path, patterns);
}

bool system_owns_source(const char *path)
{
	static const char *const patterns[] = { "/usr/include/*",
						"/usr/lib/*",
						"/usr/lib64/*",
						"/usr/*-linux-gnu/include/*",
						"*/include/c++/*",
						"*/include/*-linux-gnu/c++/*",
						"*/sysroot/usr/include/*",
						"*/lib/gcc/*/include/*",
						"*/lib/clang/*/include/*",
						"*/libgcc/*",
						"/rustc/*",
						"/usr/src/rustc-*",
						"*/.cargo/registry/*",
						"/rust/deps/*",
						"*/lib/rustlib/src/*",
						NULL };

	return matches(path, patterns);
}
