#include "collector/symbols/symbol_table.h"

#include <string.h>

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
		if (name)
			spans_add(code ? &module->functions : &module->objects, symbol.st_value,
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

/* Of aliases, people know `write` better than `__libc_write`, and `free` than `cfree`. */
static bool is_plainer(const char *name, const char *other)
{
	size_t underscores = strspn(name, "_"), others = strspn(other, "_");

	return underscores != others ? underscores < others : strlen(name) < strlen(other);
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
	struct span bounds;
	size_t position;

	if (module->jit)
		return take(perf_map_find(module->jit, offset), out);
	if (!read_symbols(module))
		return false;
	if (find_plainest(&module->functions, offset, out))
		return true;
	position = unwind_index_find(module, offset);
	if (position == NONE)
		return false;
	bounds = unwind_index_at(module, position);
	return offset < bounds.end && take(&bounds, out);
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
