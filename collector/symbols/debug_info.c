#include "collector/symbols/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <string.h>

#include "base/clock.h"
#include "base/map.h"
#include "collector/symbols/spans.h"

#define NESTING_MAX 64
#define VARIABLE_SEARCH_SECONDS 0.3

struct unit {
	Dwarf_Die die;
	bool indexed;
	struct spans functions;
};

/* The namespace std, or a namespace or class inside it. */
struct standard_scope {
	const char *name;
	size_t parent; /* or NONE */
};

struct debug_info {
	Dwarf *dwarf;
	Elf *part_file;
	Dwarf *part;
	ARRAY(struct unit) units;
	struct spans unit_ranges;
	ARRAY(Dwarf_Die) dies; /* that the spans of functions and variables refer to */
	GHashTable *variables; /* by address: 1 + an index into `dies` */
	ARRAY(struct standard_scope) scopes;
	struct map scope_by_function; /* by where its declaration lies in memory */
	double searched_seconds;
};

static bool add_ranges(struct spans *spans, Dwarf_Die *die, size_t value)
{
	size_t before = spans->all.n;
	Dwarf_Addr base, start, end;

	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;)
		spans_add(spans, start, end, value);
	return spans->all.n > before;
}

struct debug_info *debug_info_new(Elf *elf)
{
	Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
	struct debug_info *info;
	Dwarf_CU *unit = NULL;
	Dwarf_Die die;
	uint8_t type;

	if (!dwarf)
		return NULL;
	info = g_new0(struct debug_info, 1);
	info->dwarf = dwarf;
	info->variables = g_hash_table_new(NULL, NULL);
	while (!dwarf_get_units(dwarf, unit, &unit, NULL, &type, &die, NULL)) {
		if (type != DW_UT_compile && type != DW_UT_skeleton)
			continue;
		add_ranges(&info->unit_ranges, &die, info->units.n);
		ARRAY_ADD(info->units)->die = die;
	}
	return info;
}

void debug_info_free(struct debug_info *info)
{
	if (!info)
		return;
	ARRAY_EACH(unit, info->units)
		spans_clear(&unit->functions);
	ARRAY_FREE(info->units);
	ARRAY_FREE(info->dies);
	ARRAY_FREE(info->scopes);
	map_clear(&info->scope_by_function);
	spans_clear(&info->unit_ranges);
	g_hash_table_destroy(info->variables);
	dwarf_end(info->dwarf);
	dwarf_end(info->part);
	elf_end(info->part_file);
	g_free(info);
}

Dwarf_CFI *debug_info_cfi(struct debug_info *info)
{
	return dwarf_getcfi(info->dwarf);
}

ssize_t debug_info_missing_part(struct debug_info *info, const void **id)
{
	const char *name;

	return dwarf_getalt(info->dwarf)
		       ? 0
		       : MAX(dwelf_dwarf_gnu_debugaltlink(info->dwarf, &name, id), 0);
}

void debug_info_add_part(struct debug_info *info, Elf *part)
{
	info->part_file = part;
	info->part = part ? dwarf_begin_elf(part, DWARF_C_READ, NULL) : NULL;
	if (info->part)
		dwarf_setalt(info->dwarf, info->part);
}

/* 0 for a variable without a fixed address. */
static uint64_t variable_address(Dwarf_Die *die)
{
	Dwarf_Attribute location, indexed;
	Dwarf_Addr address;
	Dwarf_Block block;
	Dwarf_Op *ops;
	size_t n;

	/* The first byte tells locals apart, before libdw decodes and keeps their expressions. */
	if (!dwarf_attr(die, DW_AT_location, &location) || dwarf_formblock(&location, &block) ||
	    !block.length ||
	    (*block.data != DW_OP_addr && *block.data != DW_OP_addrx &&
	     *block.data != DW_OP_GNU_addr_index) ||
	    dwarf_getlocation(&location, &ops, &n) || n != 1)
		return 0;
	if (ops->atom == DW_OP_addr)
		return ops->number;
	if (dwarf_getlocation_attr(&location, ops, &indexed) || dwarf_formaddr(&indexed, &address))
		return 0;
	return address;
}

/* Notes the entry if it belongs to std. Returns the scope of its children, or NONE. */
static size_t index_standard_name(struct debug_info *info, Dwarf_Die *die, int tag, size_t scope)
{
	const char *name;

	if (tag == DW_TAG_subprogram && scope != NONE && !dwarf_hasattr(die, DW_AT_linkage_name))
		map_put(&info->scope_by_function, (uintptr_t)die->addr, scope);
	if (tag != DW_TAG_namespace &&
	    (scope == NONE || (tag != DW_TAG_class_type && tag != DW_TAG_structure_type)))
		return NONE;
	name = dwarf_diename(die);
	if (!name || (scope == NONE && strcmp(name, "std") != 0))
		return scope;
	*ARRAY_ADD(info->scopes) = (struct standard_scope){ name, scope };
	return info->scopes.n - 1;
}

/* Functions can be anywhere: lambdas, OpenMP bodies and contained procedures lie inside the entry
 * of a function whose addresses do not cover them. */
static void index_children(struct debug_info *info, struct unit *unit, Dwarf_Die *parent,
			   size_t scope, int depth)
{
	Dwarf_Die die;

	if (depth == NESTING_MAX || dwarf_child(parent, &die))
		return;
	do {
		int tag = dwarf_tag(&die);
		uint64_t address = tag == DW_TAG_variable ? variable_address(&die) : 0;

		if (address) {
			*ARRAY_ADD(info->dies) = die;
			g_hash_table_insert(info->variables, GSIZE_TO_POINTER(address),
					    GSIZE_TO_POINTER(info->dies.n));
		}
		if (tag == DW_TAG_subprogram && add_ranges(&unit->functions, &die, info->dies.n))
			*ARRAY_ADD(info->dies) = die;
		if (tag != DW_TAG_inlined_subroutine && tag != DW_TAG_enumeration_type)
			index_children(info, unit, &die,
				       index_standard_name(info, &die, tag, scope), depth + 1);
	} while (!dwarf_siblingof(&die, &die));
}

static void index_unit(struct debug_info *info, struct unit *unit)
{
	Dwarf_Die split;

	if (unit->indexed)
		return;
	unit->indexed = true;
	if (!dwarf_cu_info(unit->die.cu, NULL, NULL, NULL, &split, NULL, NULL, NULL))
		index_children(info, unit, split.addr ? &split : &unit->die, NONE, 0);
}

static struct unit *find_unit(struct debug_info *info, uint64_t address)
{
	const struct span *span = spans_find(&info->unit_ranges, address);

	return span ? &info->units.at[span->value] : NULL;
}

bool debug_info_covers(struct debug_info *info, uint64_t address)
{
	return find_unit(info, address);
}

bool debug_info_unit(struct debug_info *info, uint64_t address, Dwarf_Die *unit)
{
	const struct unit *found = find_unit(info, address);

	if (found)
		*unit = found->die;
	return found;
}

/* Moves to the block or inlined call within `scope` that holds the address. */
static bool descend(Dwarf_Die *scope, uint64_t address)
{
	Dwarf_Die die;

	if (dwarf_child(scope, &die))
		return false;
	do {
		int tag = dwarf_tag(&die);

		if ((tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) &&
		    dwarf_haspc(&die, address) > 0) {
			*scope = die;
			return true;
		}
	} while (!dwarf_siblingof(&die, &die));
	return false;
}

size_t debug_info_scopes(struct debug_info *info, uint64_t address, Dwarf_Die *scopes, size_t room)
{
	struct unit *unit = find_unit(info, address);
	const struct span *function;
	Dwarf_Die scope;
	size_t n = 0;

	if (!unit)
		return 0;
	index_unit(info, unit);
	function = spans_find(&unit->functions, address);
	if (!function)
		return 0;
	scope = info->dies.at[function->value];
	do {
		if (dwarf_tag(&scope) != DW_TAG_lexical_block)
			scopes[n++] = scope;
	} while (n < room && descend(&scope, address));
	return n;
}

bool debug_info_variable(struct debug_info *info, uint64_t address, Dwarf_Die *variable)
{
	const void *key = GSIZE_TO_POINTER(address);
	size_t found;

	ARRAY_EACH(unit, info->units) {
		double start = clock_seconds();

		if (g_hash_table_contains(info->variables, key) ||
		    info->searched_seconds > VARIABLE_SEARCH_SECONDS)
			break;
		index_unit(info, unit);
		info->searched_seconds += clock_seconds() - start;
	}
	found = GPOINTER_TO_SIZE(g_hash_table_lookup(info->variables, key));
	if (found)
		*variable = info->dies.at[found - 1];
	return found;
}

char *debug_info_standard_name(struct debug_info *info, Dwarf_Die *function)
{
	GString *name = g_string_new(die_text(function, DW_AT_name));
	Dwarf_Die declaration = *function;
	Dwarf_Attribute link;
	size_t scope;

	for (int i = 0;
	     i < NESTING_MAX && (dwarf_attr(&declaration, DW_AT_abstract_origin, &link) ||
				 dwarf_attr(&declaration, DW_AT_specification, &link));
	     i++)
		dwarf_formref_die(&link, &declaration);
	scope = map_get(&info->scope_by_function, (uintptr_t)declaration.addr);
	for (size_t at = scope; at != NONE; at = info->scopes.at[at].parent)
		g_string_prepend(g_string_prepend(name, "::"), info->scopes.at[at].name);
	return g_string_free(name, scope == NONE);
}

bool die_is_fortran(Dwarf_Die *die)
{
	Dwarf_Die unit;

	switch (dwarf_srclang(dwarf_diecu(die, &unit, NULL, NULL))) {
	case DW_LANG_Fortran77:
	case DW_LANG_Fortran90:
	case DW_LANG_Fortran95:
	case DW_LANG_Fortran03:
	case DW_LANG_Fortran08:
		return true;
	default:
		return false;
	}
}

const char *die_text(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;

	return dwarf_formstring(dwarf_attr_integrate(die, attribute, &found));
}

uint64_t die_number(Dwarf_Die *die, unsigned attribute)
{
	Dwarf_Attribute found;
	Dwarf_Word value;

	return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &value) ? 0 : value;
}
