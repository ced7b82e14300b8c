#include "collector/service_names.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *without_prefixes(const char *name)
{
	static const char *const prefixes[] = { "interceptor_", "trampoline_", "GI_",	 "libc_",
						"IO_",		"isoc99_",     "isoc23_" };

	name += strspn(name, "_");
	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
		if (g_str_has_prefix(name, prefixes[i])) {
			name += strlen(prefixes[i]);
			name += strspn(name, "_");
		}
	return name;
}

char *service_bare_name(const char *name)
{
	GString *bare = g_string_new(NULL);
	unsigned depth = 0;

	name = without_prefixes(name);
	for (const char *at = name + strspn(name, "<&"); *at && *at != '@'; at++) {
		if (!depth && g_str_has_suffix(bare->str, "operator")) {
			size_t symbol = MIN(strspn(at, "<>=-"), 2);

			g_string_append_len(bare, at, (gssize)symbol);
			at += symbol;
			if (!*at || *at == '@')
				break;
		}
		if (*at == '<') {
			if (!depth++ && g_str_has_suffix(bare->str, "::"))
				g_string_truncate(bare, bare->len - strlen("::"));
		} else if (*at == '>') {
			depth -= depth && at[-1] != '-'; /* an arrow closes nothing */
		} else if (!depth) {
			g_string_append_c(bare, *at);
		}
	}
	g_string_replace(bare, "__cxx11::", "", 0);
	g_string_replace(bare, "std::__1::", "std::", 0);
	return g_strchomp(g_string_free(bare, FALSE));
}
