/* The names of library functions, reduced to what is the same in every build. */
#pragma once

/* A demangled name without template arguments, inline namespaces, leading underscores, glibc's
 * prefixes and "@plt". Rust's "<Vec<T> as Clone>::clone" becomes "Vec as Clone::clone". The caller
 * g_free()s it. */
char *service_bare_name(const char *name);
