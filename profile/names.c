#include "profile/names.h"

#include <inttypes.h>
#include <string.h>

/* How deep Rust's `<<A as B>::C as D>` is followed. */
#define NESTING_MAX 16

static bool is_word(char c)
{
	return g_ascii_isalnum(c) || c == '_';
}

/* The length of "operator<<" or its kin at `at`, whose signs are no brackets; else 0. */
static size_t operator_length(const char *at)
{
	static const char *const signs[] = {
		"()", "[]", "<=>", "<<=", ">>=", "->*",	   "<<",       ">>",
		"<=", ">=", "->",  "<",	  ">",	 " new[]", " delete[]"
	};
	const size_t word = strlen("operator");

	if (strncmp(at, "operator", word) != 0)
		return 0;
	for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
		if (!strncmp(at + word, signs[i], strlen(signs[i])))
			return word + strlen(signs[i]);
	return 0;
}

/* What follows the bracket that closes the one at `at`, or `end`. Sets *cast to Rust's " as ". */
static const char *skip_brackets(const char *at, const char *end, const char **cast)
{
	const char open = *at, close = open == '<' ? '>' : open == '(' ? ')' : ']';
	size_t depth = 0;

	*cast = NULL;
	for (; at < end; at++) {
		size_t sign = depth && !is_word(at[-1]) ? operator_length(at) : 0;

		if (sign)
			at += sign - 1;
		else if (*at == open)
			depth++;
		else if (*at == close && !(close == '>' && at[-1] == '-') && !--depth)
			return at + 1;
		else if (depth == 1 && !*cast && !strncmp(at, " as ", strlen(" as ")))
			*cast = at;
	}
	return end;
}

static const char *skip_text(const char *at, const char *text)
{
	return strncmp(at, text, strlen(text)) != 0 ? at : at + strlen(text);
}

static bool ends_with(const GString *name, const char *text)
{
	size_t length = strlen(text);

	return name->len >= length && !strcmp(name->str + name->len - length, text);
}

static void append_short(GString *name, const char *at, const char *end, int depth)
{
	for (const char *start = at; at < end;) {
		size_t sign = at == start || !is_word(at[-1]) ? operator_length(at) : 0;
		const char *cast, *after;

		if (sign) {
			g_string_append_len(name, at, sign);
			at = skip_text(at + sign, at[sign] && at[sign + 1] == '<' ? " " : "");
			continue;
		}
		/* Go writes a method as main.(*cart).total, and Rust a slice as [T]. */
		if (!strchr("<([", *at) || (*at == '(' && at > start && at[-1] == '.') ||
		    (*at != '<' && at == start)) {
			g_string_append_c(name, *at++);
			continue;
		}
		after = skip_brackets(at, end, &cast);
		if (at == start && depth < NESTING_MAX) /* Rust's <Type as Trait>::method */
			append_short(name, at + 1, cast ? cast : after - 1, depth + 1);
		else if (ends_with(name, "::")) /* Rust's path::<impl Type>::method */
			g_string_truncate(name, name->len - strlen("::"));
		at = *at == '(' ? skip_text(skip_text(skip_text(after, " const"), " &&"), " &")
				: after;
	}
}

/* People write std::string for std::basic_string<char>, whose constructor has the long name too. */
static void use_standard_aliases(GString *name, const char *function)
{
	const char *rest = skip_text(name->str, "std::basic_");
	const char *arguments = strchr(function, '<');
	g_autofree char *class = NULL, *basic = NULL, *alias = NULL;
	bool wide;

	if (rest == name->str || !arguments)
		return;
	wide = g_str_has_prefix(arguments, "<wchar_t");
	if (!wide && !g_str_has_prefix(arguments, "<char,") &&
	    !g_str_has_prefix(arguments, "<char>"))
		return;
	class = g_strndup(rest, strcspn(rest, ":"));
	basic = g_strconcat("basic_", class, NULL);
	alias = g_strconcat(wide ? "w" : "", class, NULL);
	g_string_replace(name, basic, alias, 0);
}

char *name_shorten(const char *function)
{
	static const char *const inner_namespaces[] = { "::__cxx11::", "::__1::", "::_V2::" };
	GString *name;

	if (!function)
		return NULL;
	name = g_string_new(NULL);
	append_short(name, function, function + strlen(function), 0);
	for (size_t i = 0; i < G_N_ELEMENTS(inner_namespaces); i++)
		g_string_replace(name, inner_namespaces[i], "::", 0);
	use_standard_aliases(name, function);
	g_string_truncate(name, strlen(g_strchomp(name->str)));
	if (!name->len)
		g_string_assign(name, function);
	return g_string_free(name, FALSE);
}

/* What the C library's headers and its builds for each CPU put around a name. */
static char *undecorated(const char *name)
{
	static const char *const prefixes[] = { "__GI_",   "__isoc99_", "__isoc23_", "__ieee754_",
						"__libc_", "__xpg_",	"_IO_new_",  "_IO_" };
	static const char *const suffixes[] = { "_chk", "_finite", "_internal", "_sse", "_ssse",
						"_avx", "_evex",   "_erms",	"_fma", "_generic",
						"_sve", "_asimd",  "_mops" };
	const char *bare = name, *end;

	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
		bare = skip_text(bare, prefixes[i]);
	end = bare + strlen(bare);
	for (size_t i = 0; i < G_N_ELEMENTS(suffixes) && g_str_has_prefix(name, "__"); i++) {
		const char *suffix = strstr(bare, suffixes[i]);

		end = suffix && suffix < end ? suffix : end;
	}
	if (bare > name || *end)
		bare += MIN(strspn(bare, "_"), (size_t)(end - bare));
	return bare < end ? g_strndup(bare, end - bare) : g_strdup(name);
}

char *name_as_written(const char *function)
{
	/* Large-file support renames these. */
	static const char *const renamed[] = { "fopen64",    "open64",	 "openat64",  "stat64",
					       "fstat64",    "lstat64",	 "fstatat64", "lseek64",
					       "pread64",    "pwrite64", "mmap64",    "readdir64",
					       "fseeko64",   "ftello64", "fcntl64",   "ftruncate64",
					       "sendfile64", NULL };
	g_autofree char *imported = NULL;
	const char *vector_name;

	if (!function)
		return NULL;
	if (g_str_has_suffix(function, "@plt")) {
		imported = g_strndup(function, strlen(function) - strlen("@plt"));
		function = imported;
	}
	if (g_strv_contains(renamed, function))
		return g_strndup(function, strlen(function) - strlen("64"));
	/* A vectorised function: _ZGVdN4v_sin. */
	vector_name = g_str_has_prefix(function, "_ZGV") ? strchr(function + 1, '_') : NULL;
	if (vector_name)
		return g_strdup(vector_name + 1);
	return *function == '_' && !strstr(function, "::") && !strchr(function, '<')
		       ? undecorated(function)
		       : name_shorten(function);
}

char *frame_name(const struct frame *frame)
{
	g_autofree char *module = NULL;

	if (frame->function)
		return frame->script ? g_strdup(frame->function) : name_shorten(frame->function);
	if (frame->fingerprint)
		return g_strconcat("unnamed_", frame->fingerprint, NULL);
	if (!frame->module)
		return g_strdup("[unknown]");
	module = g_path_get_basename(frame->module);
	return g_strdup_printf("%s+0x%" PRIx64, module, frame->offset);
}
