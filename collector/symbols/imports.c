#include "collector/symbols/imports.h"

#include "collector/symbols/symbol_table.h"

/* A stub may start with a landing pad, and on AArch64 takes two instructions to load its slot. */
#define STUB_INSTRUCTIONS 3

#ifdef __x86_64__
#define RELOCATION_JUMP_SLOT R_X86_64_JUMP_SLOT
#define RELOCATION_GLOBAL R_X86_64_GLOB_DAT
#define RELOCATION_IFUNC R_X86_64_IRELATIVE
#else
#define RELOCATION_JUMP_SLOT R_AARCH64_JUMP_SLOT
#define RELOCATION_GLOBAL R_AARCH64_GLOB_DAT
#define RELOCATION_IFUNC R_AARCH64_IRELATIVE
#endif

static const char *relocated_name(struct module *module, const GElf_Rela *relocation, size_t table)
{
	Elf_Scn *section;
	struct symbol resolver;
	GElf_Shdr header;
	GElf_Sym symbol;

	switch (GELF_R_TYPE(relocation->r_info)) {
	case RELOCATION_IFUNC: /* within one module: the resolver bears the function's name */
		return symbol_table_function(module, relocation->r_addend, &resolver)
			       ? resolver.name
			       : NULL;
	case RELOCATION_JUMP_SLOT:
	case RELOCATION_GLOBAL:
		section = elf_getscn(module->elf, table);
		if (!gelf_getshdr(section, &header) ||
		    !gelf_getsym(elf_getdata(section, NULL), GELF_R_SYM(relocation->r_info),
				 &symbol))
			return NULL;
		return elf_strptr(module->elf, header.sh_link, symbol.st_name);
	default:
		return NULL;
	}
}

/* Linkers put the relative relocations first and count them. A large program has a million. */
static size_t relative_relocations(const struct module *module)
{
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(image_section(module->elf, ".dynamic", &header), NULL);
	GElf_Dyn entry;

	for (int i = 0; gelf_getdyn(data, i, &entry); i++)
		if (entry.d_tag == DT_RELACOUNT)
			return entry.d_un.d_val;
	return 0;
}

static void read_slots(struct module *module, const char *section, size_t first)
{
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(image_section(module->elf, section, &header), NULL);
	GElf_Rela relocation;

	for (size_t i = first; i < INT_MAX && gelf_getrela(data, i, &relocation); i++) {
		const char *name = relocated_name(module, &relocation, header.sh_link);

		if (name && *name)
			spans_add(&module->imports, relocation.r_offset, relocation.r_offset + 1,
				  (uintptr_t)name);
	}
}

static uint64_t slot_of_stub(const struct module *module, uint64_t stub)
{
	struct code_reader reader = { .module = module, .end = stub };

	for (int i = 0; i < STUB_INSTRUCTIONS && code_reader_next(&reader); i++)
		if (reader.address)
			return reader.address;
	return 0;
}

const char *imports_reached(struct module *module, const struct code_reader *branch)
{
	const struct span *import;
	uint64_t slot = branch->address;

	if (branch->kind != INSTRUCTION_CALL && branch->kind != INSTRUCTION_JUMP)
		return NULL;
	if (spans_find(&module->stubs, branch->target))
		slot = slot_of_stub(module, branch->target);
	if (!slot)
		return NULL;
	if (!module->imports_read) {
		module->imports_read = true;
		read_slots(module, ".rela.plt", 0);
		read_slots(module, ".rela.dyn", relative_relocations(module));
	}
	import = spans_find(&module->imports, slot);
	return import ? span_text(import) : NULL;
}

const char *imports_of_stub(struct module *module, uint64_t offset)
{
	const struct span *stubs = spans_find(&module->stubs, offset);
	struct code_reader jump = { .module = module, .kind = INSTRUCTION_JUMP };

	if (!stubs || !module_is_readable(module))
		return NULL;
	jump.target = offset - (offset - stubs->start) % stubs->value;
	return imports_reached(module, &jump);
}
