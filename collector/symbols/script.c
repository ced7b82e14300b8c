#include "collector/symbols/script.h"

#include <stdlib.h>
#include <string.h>

#include "collector/symbols/patterns.h"
#include "collector/symbols/source.h"
#include "collector/symbols/system.h"

static bool defines(const char *line, const char *name)
{
	static const char *const keywords[] = { "def ", "async def ", "class " };

	line += strspn(line, " \t");
	for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
		size_t length = strlen(keywords[i]);

		if (!strncmp(line, keywords[i], length) &&
		    !strncmp(line + length, name, strlen(name)))
			return strspn(line + length + strlen(name), "(:[ ");
	}
	return false;
}

/* Python's map has no lines. Follows "Class.method" or "outer.<locals>.inner" down the file. */
static unsigned python_line(const char *path, const char *function)
{
	g_autofree char *text = source_read(path, NULL);
	g_auto(GStrv) names = g_strsplit(function, ".", -1);
	char **name = names, *rest = text;

	for (unsigned number = 1; rest && *name; number++) {
		const char *line = strsep(&rest, "\n");
		bool indented = *line == ' ' || *line == '\t';

		if (indented != (name > names) || !defines(line, *name))
			continue;
		if (!*++name)
			return number;
		name += !strcmp(*name, "<locals>");
	}
	return 0;
}

/* "py::Class.method:/path/file.py" */
static bool describe_python(struct frame *frame, const char *entry)
{
	const char *name, *colon;

	if (!g_str_has_prefix(entry, "py::"))
		return false;
	name = entry + strlen("py::");
	colon = strchrnul(name, ':');
	frame->function = g_strndup(name, colon - name);
	frame->file = *colon ? g_strdup(colon + 1) : NULL;
	if (frame->file && !system_owns_source(frame->file))
		frame->line = python_line(frame->file, frame->function);
	return true;
}

/* Cuts a final ":123" off. Returns the number, or 0. */
static unsigned take_number(char *text)
{
	char *colon = strrchr(text, ':');

	if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
		return 0;
	*colon = '\0';
	return strtoul(colon + 1, NULL, 10);
}

/* "JS:*name /path/file.js:12:3", where the sign tells which compiler made the code. Both the name
 * and the path can have spaces. */
static bool describe_node(struct frame *frame, const char *entry)
{
	g_autofree char *text = NULL;
	char *name, *path;

	if (!patterns_match(PATTERNS("JS:*", "LazyCompile:*", "Function:*", "InterpretedFunction:*",
				     "Eval:*", "Script:*"),
			    entry))
		return false;
	text = g_strdup(strchr(entry, ':') + 1);
	name = text + strspn(text, "~^+*'");
	path = strstr(name, " file://") ?: strstr(name, " /") ?: strrchr(name, ' ');
	if (path) {
		unsigned last = take_number(path), before = last ? take_number(path) : 0;

		*path++ = '\0';
		frame->line = before ? before : last;
		frame->column = before ? last : 0;
		frame->file = g_filename_from_uri(path, NULL, NULL) ?: g_strdup(path);
	}
	frame->function = g_strdup(*name ? name : "(anonymous)");
	return true;
}

/* "int shop.Cart$Item.total(int, long)". The file follows from the outermost class. */
static bool describe_java(struct frame *frame, const char *entry)
{
	const char *name = strchr(entry, ' '), *parameters = strchr(entry, '(');
	g_autofree char *class = NULL;
	const char *method;

	if (!name || !parameters || ++name > parameters || !g_str_has_suffix(entry, ")"))
		return false;
	method = memrchr(name, '.', parameters - name);
	if (!method || memchr(name, ' ', parameters - name))
		return false;
	frame->function = g_strndup(name, parameters - name);
	frame->system = patterns_match(PATTERNS("java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*",
						"kotlin.*", "scala.*", "*$$Lambda*"),
				       name);
	class = g_strndup(name, MIN((size_t)(method - name), strcspn(name, "$")));
	frame->file = g_strconcat(g_strdelimit(class, ".", '/'), ".java", NULL);
	return true;
}

void script_describe(struct frame *frame, const char *entry, bool known_runtime)
{
	frame->script = describe_python(frame, entry) || describe_node(frame, entry) ||
			(known_runtime && describe_java(frame, entry));
	if (!frame->script) {
		frame->function = g_strdup(entry);
		frame->system = known_runtime;
	} else if (frame->file) {
		frame->system |= system_owns_source(frame->file);
	}
}
