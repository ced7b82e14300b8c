/* Words for a datum: a global's name and the field or element within it, or else its region. */
#include <dwarf.h>
#include <inttypes.h>

#include "collector/symbols/debug_info.h"
#include "collector/symbols/demangle.h"
#include "collector/symbols/registry.h"
#include "collector/symbols/symbol_table.h"

#define DIMENSIONS_MAX 15
#define NESTING_MAX 16

/* A way from a variable down to one of its bytes. */
struct selector {
	GString *text;
	Dwarf_Die type;	 /* of what `text` selects */
	uint64_t offset; /* within that */
	bool fortran;
};

struct dimension {
	int64_t first;
	uint64_t count; /* 0 if unknown */
};

/* The type of `die`, without typedefs and qualifiers. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
	Dwarf_Attribute attribute;

	return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
	       !dwarf_peel_type(type, type);
}

static struct dimension read_dimension(Dwarf_Die *range, bool fortran)
{
	struct dimension dimension = { fortran, die_number(range, DW_AT_count) };

	if (dwarf_hasattr(range, DW_AT_lower_bound))
		dimension.first = die_number(range, DW_AT_lower_bound);
	if (dwarf_hasattr(range, DW_AT_upper_bound))
		dimension.count = die_number(range, DW_AT_upper_bound) - dimension.first + 1;
	return dimension;
}

static bool select_element(struct selector *selector)
{
	struct dimension dimensions[DIMENSIONS_MAX];
	int64_t indexes[DIMENSIONS_MAX];
	Dwarf_Die range, element;
	Dwarf_Word size;
	uint64_t rest;
	size_t n = 0;

	/* An array with a descriptor has its elements elsewhere. */
	if (dwarf_hasattr(&selector->type, DW_AT_data_location) ||
	    !type_of(&selector->type, &element) || dwarf_aggregate_size(&element, &size) || !size ||
	    dwarf_child(&selector->type, &range))
		return false;
	do
		dimensions[n++] = read_dimension(&range, selector->fortran);
	while (n < DIMENSIONS_MAX && !dwarf_siblingof(&range, &range));

	rest = selector->offset / size;
	for (size_t step = 0; step < n; step++) {
		size_t i = selector->fortran ? step : n - 1 - step;
		uint64_t count = dimensions[i].count ? dimensions[i].count : UINT64_MAX;

		indexes[i] = dimensions[i].first + rest % count;
		rest /= count;
	}
	for (size_t i = 0; i < n; i++)
		if (selector->fortran)
			g_string_append_printf(selector->text, "%s%" PRId64 "%s", i ? "," : "(",
					       indexes[i], i + 1 == n ? ")" : "");
		else
			g_string_append_printf(selector->text, "[%" PRId64 "]", indexes[i]);
	selector->offset %= size;
	selector->type = element;
	return true;
}

/* The bytes that a member takes. Static members have no location. */
static bool member_extent(Dwarf_Die *member, Dwarf_Die *type, uint64_t *start, Dwarf_Word *size)
{
	int tag = dwarf_tag(member);

	if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || !type_of(member, type))
		return false;
	if (dwarf_hasattr(member, DW_AT_data_bit_offset)) {
		uint64_t bit = die_number(member, DW_AT_data_bit_offset);

		*start = bit / 8;
		*size = (bit % 8 + die_number(member, DW_AT_bit_size) + 7) / 8;
		return true;
	}
	*start = die_number(member, DW_AT_data_member_location);
	return dwarf_hasattr(member, DW_AT_data_member_location) &&
	       !dwarf_aggregate_size(type, size);
}

static bool select_member(struct selector *selector)
{
	Dwarf_Die member, type, chosen_type;
	uint64_t start, chosen_start = 0;
	const char *name = NULL;
	bool found = false;
	Dwarf_Word size;

	if (dwarf_child(&selector->type, &member))
		return false;
	/* An empty base class shares its byte with the first named member. */
	do {
		if (member_extent(&member, &type, &start, &size) &&
		    selector->offset - start < size) {
			found = true;
			name = dwarf_diename(&member);
			chosen_type = type;
			chosen_start = start;
		}
	} while (!name && !dwarf_siblingof(&member, &member));
	if (!found)
		return false;
	/* The insides of std::atomic, std::array and pthread_mutex_t mean nothing to their user. */
	if (name && name[0] == '_' && (name[1] == '_' || g_ascii_isupper(name[1]))) {
		if (dwarf_tag(&chosen_type) != DW_TAG_array_type)
			return false;
	} else if (name) {
		g_string_append_printf(selector->text, "%c%s", selector->fortran ? '%' : '.', name);
	}
	selector->type = chosen_type;
	selector->offset -= chosen_start;
	return true;
}

static bool select_part(struct selector *selector)
{
	switch (dwarf_tag(&selector->type)) {
	case DW_TAG_array_type:
		return select_element(selector);
	case DW_TAG_structure_type:
	case DW_TAG_class_type:
		return select_member(selector);
	default:
		return false;
	}
}

/* As ", at stats[1].jobs"; nothing for a scalar. */
static void append_part(GString *text, const char *name, Dwarf_Die *variable, uint64_t offset)
{
	g_autoptr(GString) path = g_string_new(NULL);
	struct selector selector = { path, .offset = offset, .fortran = die_is_fortran(variable) };

	if (type_of(variable, &selector.type))
		for (int depth = 0; depth < NESTING_MAX && select_part(&selector); depth++)
			;
	if (path->len)
		g_string_append_printf(text, ", at %s%s", name, path->str);
}

static char *format_size(uint64_t bytes)
{
	if (bytes < 10240)
		return g_strdup_printf("%" PRIu64 " byte%s", bytes, bytes == 1 ? "" : "s");
	if (bytes < 10 << 20)
		return g_strdup_printf("%" PRIu64 " KiB", (bytes + 512) >> 10);
	return g_strdup_printf("%" PRIu64 " MiB", (bytes + (1 << 19)) >> 20);
}

static char *name_global(struct module *module, uint64_t offset, char **object)
{
	g_autofree char *size = NULL;
	struct debug_info *info;
	struct symbol symbol;
	Dwarf_Die variable;
	GString *text;

	if (!symbol_table_object(module, offset, &symbol)) {
		g_autofree char *file = g_path_get_basename(module->path);

		return g_strdup_printf("global at %s+0x%" PRIx64, file, offset);
	}
	*object = module->go ? g_strdup(symbol.name) : demangle(symbol.name);
	size = format_size(symbol.end - symbol.start);
	text = g_string_new("global, ");
	g_string_append(text, size);
	info = module_debug_info(module);
	if (info && debug_info_variable(info, symbol.start, &variable)) {
		/* clang calls a function's static variable "function.variable". */
		if (!module->go && !g_str_has_prefix(symbol.name, "_Z") &&
		    !g_str_has_prefix(symbol.name, "_R") && die_text(&variable, DW_AT_name)) {
			g_free(*object);
			*object = g_strdup(die_text(&variable, DW_AT_name));
		}
		append_part(text, *object, &variable, offset - symbol.start);
	} else if (offset > symbol.start) {
		g_string_append_printf(text, ", at %s+%" PRIu64, *object, offset - symbol.start);
	}
	return g_string_free(text, FALSE);
}

static char *name_stack(struct symbols *symbols, struct data_address data)
{
	struct code_address code = { data.module, data.offset };
	size_t n;
	const char *function = symbols_frames(symbols, code, false, &n)->function;

	return function ? g_strdup_printf("stack frame of %s", function) : g_strdup("stack");
}

void symbols_name_data(struct symbols *symbols, struct data_address data, char **object,
		       char **description)
{
	struct module *module = registry_module(symbols, data.module);
	g_autofree char *size = format_size(data.size);

	*object = *description = NULL;
	if (data.kind == DATA_GLOBAL && module) {
		*description = name_global(module, data.offset, object);
	} else if (data.kind == DATA_FILE && module) {
		*object = g_strdup(module->path);
		*description = g_strdup_printf("mapped file, %s", size);
	} else if (data.kind == DATA_STACK) {
		*description = name_stack(symbols, data);
	} else if (data.kind == DATA_HEAP) {
		*description = g_strdup_printf("heap region of %s", size);
	}
}
