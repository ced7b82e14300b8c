/* From a code address to frames: their names, whose code they are, and what they call. */
#include "collector/symbols/calls.h"
#include "collector/symbols/demangle.h"
#include "collector/symbols/dwarf_frames.h"
#include "collector/symbols/fingerprint.h"
#include "collector/symbols/go_table.h"
#include "collector/symbols/imports.h"
#include "collector/symbols/script.h"
#include "collector/symbols/source.h"
#include "collector/symbols/static_libc.h"
#include "collector/symbols/symbol_table.h"
#include "collector/symbols/system.h"
#include "profile/names.h"

#define GO_INLINED_MAX 64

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

/* The result lives as long as the module, and is NULL for NULL. */
static const char *plain_name(struct module *module, const char *symbol)
{
	char *name;

	if (!symbol || module->go)
		return symbol;
	name = g_hash_table_lookup(module->demangled, symbol);
	if (!name) {
		name = demangle(symbol);
		g_hash_table_insert(module->demangled, (char *)symbol, name);
	}
	return name;
}

const char *symbols_callee(struct symbols *symbols, struct code_address code)
{
	struct module *module = registry_module(symbols, code.module);

	return module && !module->jit ? plain_name(module, calls_symbol(module, code.offset))
				      : NULL;
}

bool symbols_is_generated(struct symbols *symbols, uint32_t module)
{
	const struct module *found = registry_module(symbols, module);

	return found && found->jit;
}

static struct frame *add_frame(GArray *frames)
{
	g_array_set_size(frames, frames->len + 1);
	return &g_array_index(frames, struct frame, frames->len - 1);
}

static void add_script_frame(struct module *module, uint64_t offset, GArray *frames)
{
	const struct span *entry = perf_map_find(module->jit, offset);
	struct frame *frame = add_frame(frames);

	if (entry)
		script_describe(frame, span_text(entry), module->interpreter);
	else
		frame->function = g_strdup("[generated code]");
}

static bool add_go_frames(struct module *module, uint64_t offset, GArray *frames)
{
	struct go_position positions[GO_INLINED_MAX];
	struct go_function function;
	size_t n;

	if (!module_is_readable(module) || !go_table_function(module->go_table, offset, &function))
		return false;
	n = go_table_positions(module->go_table, &function, offset, positions, GO_INLINED_MAX);
	for (const struct go_position *at = positions; at < positions + n; at++)
		*add_frame(frames) = (struct frame){
			.function = g_strdup(at->function),
			.file = g_strdup(at->file),
			.line = at->line,
			.system = system_owns_go(module->go_library, at->function, at->file),
		};
	return true;
}

static void add_native_frames(struct module *module, uint64_t offset, bool lines, GArray *frames)
{
	struct symbol symbol = { 0 };
	struct frame *frame;
	const char *name;

	if (spans_find(&module->stubs, offset)) {
		name = plain_name(module, imports_of_stub(module, offset));
		frame = add_frame(frames);
		frame->function = name ? g_strconcat(name, "@plt", NULL) : g_strdup("[plt]");
		frame->system = true;
		return;
	}
	symbol_table_function(module, offset, &symbol);
	name = plain_name(module, symbol.name);
	if (lines && dwarf_frames_add(module, offset, name, frames))
		return;
	frame = add_frame(frames);
	frame->function = g_strdup(name);
	frame->fingerprint = name ? NULL : fingerprint_function(module, offset);
	frame->system = module->system || system_owns_function(name) ||
			(module->executable && symbol.start == module->entry) ||
			static_libc_owns(module, offset, name);
}

static const char *runtime_of(const struct module *module, const struct frame *frame)
{
	if (map_get(&module->idle_sites, frame->offset) != NONE)
		return module->runtime->idle_workers;
	return frame->system ? runtime_activity(module->runtime, frame->function) : NULL;
}

static void complete_frames(struct symbols *symbols, struct module *module, uint64_t offset,
			    GArray *frames)
{
	struct frame *innermost = &g_array_index(frames, struct frame, 0);

	for (size_t i = 0; i < frames->len; i++) {
		struct frame *frame = &innermost[i];

		frame->module = g_strdup(module->path);
		frame->offset = offset;
		frame->inlined = i + 1 < frames->len;
		frame->system |= module->system;
		frame->runtime = g_strdup(runtime_of(module, frame));
		if (frame->file && !frame->system)
			frame->source_hash = source_hash(symbols, module, frame->file);
	}
	if (!innermost->system)
		innermost->callee =
			name_as_written(plain_name(module, calls_symbol(module, offset)));
}

static GArray *make_frames(struct symbols *symbols, struct code_address code, bool lines)
{
	struct module *module = registry_module(symbols, code.module);
	GArray *frames = g_array_new(FALSE, TRUE, sizeof(struct frame));

	g_array_set_clear_func(frames, (GDestroyNotify)frame_clear);
	if (!module) {
		add_frame(frames)->offset = code.offset;
		return frames;
	}
	if (module->jit)
		add_script_frame(module, code.offset, frames);
	else if (!add_go_frames(module, code.offset, frames))
		add_native_frames(module, code.offset, lines, frames);
	complete_frames(symbols, module, code.offset, frames);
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
