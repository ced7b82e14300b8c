#include "collector/symbols/symbol_table.h"

#include <string.h>

#include "collector/symbols/go_table.h"
#include "collector/symbols/guess.h"
#include "collector/symbols/instruction.h"
#include "collector/symbols/patterns.h"
#include "collector/symbols/perf_map.h"
#include "collector/symbols/unwind_index.h"

static bool read_section(struct module *module, Elf *elf, const char *section_name)
{
	GElf_Shdr header;
	Elf_Scn *section = image_section(elf, section_name, &header);
	Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
	GElf_Sym symbol;

	for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
		int type = GELF_ST_TYPE(symbol.st_info);
		bool code = type == STT_FUNC || type == STT_GNU_IFUNC;
		const char *name;

		if (symbol.st_shndx == SHN_UNDEF || !(code || type == STT_OBJECT))
			continue;
		name = elf_strptr(elf, header.sh_link, symbol.st_name);
		if (!name)
			continue;
		spans_add(code ? &module->functions : &module->objects, symbol.st_value,
			  symbol.st_value + symbol.st_size, (uintptr_t)name);
		if (type == STT_GNU_IFUNC)
			spans_add(&module->ifuncs, symbol.st_value,
				  symbol.st_value + symbol.st_size, (uintptr_t)name);
	}
	return data;
}

static bool read_symbols(struct module *module)
{
	if (!module_is_readable(module))
		return false;
	if (!module->symbols_read && !read_section(module, module->elf, ".symtab") &&
	    !read_section(module, module_debug_file(module), ".symtab"))
		read_section(module, module->elf, ".dynsym");
	module->symbols_read = true;
	return true;
}

/* The variants of memcpy and its kin have no symbols in a stripped library. Their resolver has one,
 * and takes their addresses. */
static void read_variants(struct module *module)
{
	module->variants_read = true;
	ARRAY_EACH(resolver, module->ifuncs.all) {
		struct code_reader reader = { .module = module, .end = resolver->start };

		while (reader.end < resolver->end && code_reader_next(&reader))
			if (module_has_code(module, reader.address)) {
				struct span variant = unwind_index_around(module, reader.address);

				spans_add(&module->variants, variant.start, variant.end,
					  resolver->value);
			}
	}
}

/* Of aliases, people know `write` better than `__libc_write`, and `free` than `cfree`. memcpy
 * shares its code with memmove, which is the more general. */
static size_t oddness(const char *name)
{
	return 2 * strspn(name, "_") +
	       patterns_match(PATTERNS("bcmp", "index", "rindex", "memcpy"), name);
}

static bool is_plainer(const char *name, const char *other)
{
	return oddness(name) != oddness(other) ? oddness(name) < oddness(other)
					       : strlen(name) < strlen(other);
}

static bool take(const struct span *span, struct symbol *out)
{
	if (span)
		*out = (struct symbol){ span_text(span), span->start, span->end };
	return span;
}

static bool find_plainest(struct spans *table, uint64_t offset, struct symbol *out)
{
	const struct span *span = spans_find(table, offset);

	if (!take(span, out))
		return false;
	while (span > table->all.at && (--span)->start == out->start)
		if (span->end == out->end && is_plainer(span_text(span), out->name))
			out->name = span_text(span);
	return true;
}

bool symbol_table_function(struct module *module, uint64_t offset, struct symbol *out)
{
	struct go_function go;
	struct span bounds;

	if (module->jit)
		return take(perf_map_find(module->jit, offset), out);
	if (!module_is_readable(module))
		return false;
	if (go_table_function(module->go_table, offset, &go)) {
		*out = (struct symbol){ go.name, go.start, go.end };
		return true;
	}
	if (read_symbols(module) && find_plainest(&module->functions, offset, out))
		return true;
	if (!module->variants_read)
		read_variants(module);
	if (find_plainest(&module->variants, offset, out))
		return true;
	bounds = unwind_index_around(module, offset);
	if (!bounds.end)
		bounds = guess_function(module, offset);
	return bounds.end && take(&bounds, out);
}

static bool has_alias(struct spans *table, uint64_t offset, const char *name)
{
	const struct span *last = spans_find(table, offset);

	for (size_t i = last ? last - table->all.at + 1 : 0;
	     i > 0 && table->all.at[i - 1].start == last->start; i--) {
		const char *alias = span_text(&table->all.at[i - 1]);

		alias += strspn(alias, "_");
		if (g_str_has_prefix(alias, name) && strchr("_@", alias[strlen(name)]))
			return true;
	}
	return false;
}

bool symbol_table_implements(struct module *module, uint64_t offset, const char *name)
{
	if (!read_symbols(module))
		return false;
	if (!module->variants_read)
		read_variants(module);
	name += strspn(name, "_");
	return has_alias(&module->functions, offset, name) ||
	       has_alias(&module->variants, offset, name);
}

bool symbol_table_object(struct module *module, uint64_t offset, struct symbol *out)
{
	return read_symbols(module) && find_plainest(&module->objects, offset, out);
}

uint64_t symbol_table_address(struct module *module, const char *name)
{
	if (read_symbols(module))
		ARRAY_EACH(function, module->functions.all)
			if (!strcmp(span_text(function), name))
				return function->start;
	return 0;
}
