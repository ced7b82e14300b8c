#include "collector/symbols/dwarf_frames.h"

#include <dwarf.h>
#include <string.h>

#include "collector/symbols/debug_info.h"
#include "collector/symbols/demangle.h"
#include "collector/symbols/system.h"

#define SCOPES_MAX 64

struct position {
	const char *file;
	int line, column;
};

static char *scope_name(const struct module *module, Dwarf_Die *scope)
{
	const char *linked = die_text(scope, DW_AT_linkage_name);
	const char *plain = die_text(scope, DW_AT_name);

	/* Other linkage names are aliases, or have Fortran's decoration. */
	if (linked && (g_str_has_prefix(linked, "_Z") || g_str_has_prefix(linked, "_R")))
		return demangle(linked);
	if (plain && !module->go && strstr(plain, "._omp_fn."))
		return demangle(plain);
	return debug_info_standard_name(module->debug_info, scope) ?: g_strdup(plain);
}

static char *source_path(Dwarf_Die *unit, const char *file)
{
	const char *folder = die_text(unit, DW_AT_comp_dir);

	if (!file)
		return NULL;
	if (g_path_is_absolute(file))
		return g_canonicalize_filename(file, "/");
	return folder && g_path_is_absolute(folder) ? g_canonicalize_filename(file, folder)
						    : g_strdup(file);
}

static struct position position_of_address(Dwarf_Die *unit, uint64_t offset)
{
	Dwarf_Line *line = dwarf_getsrc_die(unit, offset);
	struct position position = { 0 };

	if (line) {
		position.file = dwarf_linesrc(line, NULL, NULL);
		dwarf_lineno(line, &position.line);
		dwarf_linecol(line, &position.column);
	}
	return position;
}

static struct position position_of_call(Dwarf_Die *unit, Dwarf_Die *call)
{
	struct position position = { .line = die_number(call, DW_AT_call_line),
				     .column = die_number(call, DW_AT_call_column) };
	Dwarf_Files *files;

	if (!dwarf_getsrcfiles(unit, &files, NULL))
		position.file = dwarf_filesrc(files, die_number(call, DW_AT_call_file), NULL, NULL);
	return position;
}

/* A constructor, destructor or operator that the compiler wrote has no line to edit. A lambda's
 * body and an OpenMP body are called artificial too. */
static bool is_implicit_member(Dwarf_Die *scope)
{
	const char *name = die_text(scope, DW_AT_name);

	return name && !g_str_has_prefix(name, "operator()") && !strchr(name, '.') &&
	       dwarf_hasattr_integrate(scope, DW_AT_object_pointer) &&
	       (dwarf_hasattr_integrate(scope, DW_AT_artificial) ||
		die_number(scope, DW_AT_defaulted));
}

/* `scope` may be NULL. */
static void add_frame(GArray *frames, char *function, Dwarf_Die *unit, Dwarf_Die *scope,
		      struct position position)
{
	struct frame frame = { .function = function, .file = source_path(unit, position.file) };

	frame.system = scope && is_implicit_member(scope);
	if (frame.file) {
		frame.system |= system_owns_source(frame.file);
		frame.line = position.line;
		frame.column = position.column;
	}
	g_array_append_val(frames, frame);
}

bool dwarf_frames_add(struct module *module, uint64_t offset, const char *symbol, GArray *frames)
{
	struct debug_info *info = module_debug_info(module);
	Dwarf_Die unit, scopes[SCOPES_MAX];
	struct position position;
	char *function = NULL;
	size_t n;

	if (!info || !debug_info_unit(info, offset, &unit))
		return false;
	n = debug_info_scopes(info, offset, scopes, SCOPES_MAX);
	position = position_of_address(&unit, offset);
	/* Line 0 is code that the compiler merged from several lines. */
	if (!position.line && n) {
		position.file = dwarf_decl_file(&scopes[n - 1]) ?: position.file;
		position.column = 0;
	}
	for (; n > 1; n--) {
		add_frame(frames, scope_name(module, &scopes[n - 1]), &unit, &scopes[n - 1],
			  position);
		position = position_of_call(&unit, &scopes[n - 1]);
	}
	/* The symbol has the whole name even where DWARF has only its last part. */
	if (n && (!symbol || die_is_fortran(scopes)))
		function = scope_name(module, scopes);
	add_frame(frames, function ? function : g_strdup(symbol), &unit, n ? scopes : NULL,
		  position);
	return true;
}
