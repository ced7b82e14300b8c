/* From a code address to functions and lines. */
#include <dwarf.h>
#include <string.h>

#include "collector/symbols/debug_info.h"
#include "collector/symbols/demangle.h"
#include "collector/symbols/fingerprint.h"
#include "collector/symbols/registry.h"
#include "collector/symbols/symbol_table.h"
#include "collector/symbols/system.h"

#define SCOPES_MAX 64
#define SOURCE_BYTES_MAX (64 << 20) /* as much as a report reads */

struct position {
	const char *file;
	int line, column;
};

bool symbols_function(struct symbols *symbols, struct code_address code, uint64_t *start,
		      uint64_t *end)
{
	struct module *module = registry_module(symbols, code.module);
	struct symbol symbol;

	if (!module || !symbol_table_function(module, code.offset, &symbol))
		return false;
	*start = symbol.start;
	*end = symbol.end;
	return true;
}

static char *symbol_name(struct module *module, uint64_t offset)
{
	struct symbol symbol;

	if (spans_find(&module->stubs, offset))
		return g_strdup("[plt]");
	if (!symbol_table_function(module, offset, &symbol) || !symbol.name)
		return NULL;
	return module->jit || module->go ? g_strdup(symbol.name) : demangle(symbol.name);
}

static char *scope_name(const struct module *module, Dwarf_Die *scope)
{
	const char *linked = die_text(scope, DW_AT_linkage_name);
	const char *plain = die_text(scope, DW_AT_name);

	/* Other linkage names are aliases, or have Fortran's decoration. */
	if (linked && (g_str_has_prefix(linked, "_Z") || g_str_has_prefix(linked, "_R")))
		return demangle(linked);
	return plain && !module->go && strstr(plain, "._omp_fn.") ? demangle(plain)
								  : g_strdup(plain);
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

static bool is_later(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Reproducible builds and images date their files to the first second of 1970. */
static struct timespec build_time(const struct module *module)
{
	return module->status.st_mtim.tv_sec > 1 ? module->status.st_mtim : module->status.st_ctim;
}

static char *source_hash(struct symbols *symbols, const struct module *module, const char *path)
{
	g_autofree char *key = NULL, *text = NULL;
	struct stat status;
	size_t size;
	char *hash;

	if (stat(path, &status) || !S_ISREG(status.st_mode) || !status.st_size ||
	    status.st_size > SOURCE_BYTES_MAX || is_later(status.st_mtim, build_time(module)))
		return NULL;
	key = g_strdup_printf("%ld.%ld %s", status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path);
	hash = g_hash_table_lookup(symbols->source_hashes, key);
	if (!hash && g_file_get_contents(path, &text, &size, NULL)) {
		hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, size);
		g_hash_table_insert(symbols->source_hashes, g_steal_pointer(&key), hash);
	}
	return g_strdup(hash);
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

/* Go's library is compiled into every program, from wherever its runtime's source is. */
static bool is_go_library(struct module *module, const char *path)
{
	uint64_t runtime = module->go ? symbol_table_address(module, "runtime.main") : 0;
	const char *file = NULL;
	Dwarf_Die unit;

	if (runtime && debug_info_unit(module->debug_info, runtime, &unit))
		file = position_of_address(&unit, runtime).file;
	if (!file || !g_str_has_suffix(file, "runtime/proc.go"))
		return false;
	/* With -trimpath, only the runtime itself can be told from the user's packages. */
	return !strncmp(path, file,
			strlen(file) - strlen(*file == '/' ? "runtime/proc.go" : "proc.go"));
}

static struct frame *add_frame(GArray *frames, struct module *module, uint64_t offset)
{
	struct frame frame = { .offset = offset };

	if (module) {
		frame.module = g_strdup(module->path);
		frame.system = module->system || spans_find(&module->stubs, offset);
	}
	g_array_append_val(frames, frame);
	return &g_array_index(frames, struct frame, frames->len - 1);
}

static void place_frame(struct symbols *symbols, struct module *module, struct frame *frame,
			Dwarf_Die *unit, struct position position)
{
	frame->file = source_path(unit, position.file);
	if (!frame->file)
		return;
	frame->line = position.line;
	frame->column = position.column;
	frame->system |= system_owns_source(frame->file) || is_go_library(module, frame->file);
	if (!frame->system)
		frame->source_hash = source_hash(symbols, module, frame->file);
}

static void add_source_frames(struct symbols *symbols, struct module *module, Dwarf_Die *unit,
			      uint64_t offset, GArray *frames)
{
	Dwarf_Die scopes[SCOPES_MAX];
	size_t n = debug_info_scopes(module->debug_info, offset, scopes, SCOPES_MAX);
	struct position position = position_of_address(unit, offset);
	struct frame *frame;

	/* Line 0 is code that the compiler merged from several lines. */
	if (!position.line && n) {
		position.file = dwarf_decl_file(&scopes[n - 1]) ?: position.file;
		position.column = 0;
	}
	for (; n > 1; n--) {
		frame = add_frame(frames, module, offset);
		frame->function = scope_name(module, &scopes[n - 1]);
		frame->inlined = true;
		place_frame(symbols, module, frame, unit, position);
		position = position_of_call(unit, &scopes[n - 1]);
	}
	frame = add_frame(frames, module, offset);
	/* The symbol has the whole name even where DWARF has only its last part. */
	if (n && die_is_fortran(scopes))
		frame->function = scope_name(module, scopes);
	if (!frame->function)
		frame->function = symbol_name(module, offset);
	if (!frame->function && n)
		frame->function = scope_name(module, scopes);
	place_frame(symbols, module, frame, unit, position);
}

static GArray *make_frames(struct symbols *symbols, struct code_address code, bool lines)
{
	struct module *module = registry_module(symbols, code.module);
	struct debug_info *info = module && lines ? module_debug_info(module) : NULL;
	GArray *frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
	struct frame *frame;
	Dwarf_Die unit;

	g_array_set_clear_func(frames, (GDestroyNotify)frame_clear);
	if (info && debug_info_unit(info, code.offset, &unit)) {
		add_source_frames(symbols, module, &unit, code.offset, frames);
		return frames;
	}
	frame = add_frame(frames, module, code.offset);
	if (module)
		frame->function = symbol_name(module, code.offset);
	if (module && !frame->function)
		frame->fingerprint = fingerprint_function(module, code.offset);
	/* What has no lines in a static program that has some came from libc.a. */
	if (info && module->executable && !module->has_interpreter)
		frame->system = true;
	return frames;
}

const struct frame *symbols_frames(struct symbols *symbols, struct code_address code, bool lines,
				   size_t *n)
{
	const uint64_t question[] = { code.module, code.offset, lines };
	g_autoptr(GBytes) key = g_bytes_new(question, sizeof(question));
	GArray *frames = g_hash_table_lookup(symbols->frames, key);

	if (!frames) {
		frames = make_frames(symbols, code, lines);
		g_hash_table_insert(symbols->frames, g_steal_pointer(&key), frames);
	}
	*n = frames->len;
	return &g_array_index(frames, struct frame, 0);
}
