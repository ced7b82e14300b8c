#include "collector/symbols/demangle.h"

#include <glib.h>
#include <libiberty/demangle.h>
#include <string.h>

static void cut_at(char *text, const char *marker)
{
	char *at = *text ? strstr(text + 1, marker) : NULL;

	if (at)
		*at = '\0';
}

static void append(const char *piece, size_t length, void *text)
{
	g_string_append_len(text, piece, length);
}

char *demangle(const char *symbol)
{
	g_autofree char *bare = g_strdup(symbol);
	GString *name = g_string_new(NULL);
	const char *procedure;

	cut_at(bare, "@");
	cut_at(bare, ".llvm.");
	/* Rust first: its older names are valid C++ too, and have dots inside. */
	if (rust_demangle_callback(bare, DMGL_NO_OPTS, append, name))
		return g_string_free(name, FALSE);

	/* No identifier has a dot, so one starts .constprop.0, .cold, ._omp_fn.1 or their kin. */
	if (*bare != '.')
		cut_at(bare, ".");
	g_string_truncate(name, 0);
	if (cplus_demangle_v3_callback(bare, DMGL_NO_OPTS, append, name)) {
		g_string_replace(name, "[abi:cxx11]", "", 0);
		g_string_replace(name, "(anonymous namespace)::", "", 0);
	} else {
		procedure = g_str_has_prefix(bare, "__") ? strstr(bare, "_MOD_") : NULL;
		g_string_assign(name, procedure ? procedure + strlen("_MOD_") : bare);
	}
	return g_string_free(name, FALSE);
}
