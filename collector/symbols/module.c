#include "collector/symbols/module.h"

#include <string.h>

#include "collector/symbols/debug_info.h"
#include "collector/symbols/perf_map.h"
#include "collector/symbols/system.h"

static void read_layout(struct module *module)
{
	static const char *const stub_sections[] = { ".plt", ".plt.sec", ".plt.got", ".iplt" };
	GElf_Phdr segment;
	GElf_Shdr header;
	GElf_Ehdr file;

	module->fixed_address = gelf_getehdr(module->elf, &file) && file.e_type == ET_EXEC;
	for (int i = 0; gelf_getphdr(module->elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD)
			*ARRAY_ADD(module->segments) = segment;
		if (segment.p_type == PT_GNU_EH_FRAME)
			module->unwind_index = segment.p_vaddr;
		module->has_interpreter |= segment.p_type == PT_INTERP;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(stub_sections); i++)
		if (image_section(module->elf, stub_sections[i], &header))
			spans_add(&module->stubs, header.sh_addr, header.sh_addr + header.sh_size,
				  0);
	module->go = image_has_section(module->elf, ".go.buildinfo");
}

struct module *module_new(const char *path, pid_t pid, Elf *elf)
{
	struct module *module = g_new0(struct module, 1);

	module->path = g_strdup(path);
	module->root = g_strdup_printf("/proc/%d/root", pid);
	module->system = system_owns_library(path);
	module->elf = elf;
	if (elf)
		read_layout(module);
	return module;
}

void module_free(struct module *module)
{
	if (!module)
		return;
	debug_info_free(module->debug_info);
	perf_map_free(module->jit);
	dwarf_cfi_end(module->cfi);
	spans_clear(&module->stubs);
	spans_clear(&module->functions);
	spans_clear(&module->objects);
	spans_clear(&module->unwind_ranges);
	spans_clear(&module->imports);
	map_clear(&module->fingerprints);
	ARRAY_FREE(module->segments);
	elf_end(module->debug_file);
	elf_end(module->elf);
	g_free(module->copy);
	g_free(module->root);
	g_free(module->path);
	g_free(module);
}

bool module_is_readable(struct module *module)
{
	const struct stat *then = &module->status;
	struct stat now;

	if (module->elf && !module->copy && !module->overwritten && !stat(module->path, &now) &&
	    now.st_dev == then->st_dev && now.st_ino == then->st_ino)
		module->overwritten =
			now.st_size != then->st_size ||
			memcmp(&now.st_mtim, &then->st_mtim, sizeof(now.st_mtim)) != 0;
	return module->elf && !module->overwritten;
}

const GElf_Phdr *module_segment(const struct module *module, uint64_t offset)
{
	ARRAY_EACH(segment, module->segments)
		if (offset - segment->p_vaddr < segment->p_memsz)
			return segment;
	return NULL;
}

const uint8_t *module_bytes_from(const struct module *module, uint64_t offset, size_t *size)
{
	const GElf_Phdr *segment = module_segment(module, offset);
	const char *file;
	size_t file_size;
	uint64_t at;

	if (!segment || module->overwritten)
		return NULL;
	file = elf_rawfile(module->elf, &file_size);
	at = offset - segment->p_vaddr + segment->p_offset;
	if (!file || at > file_size)
		return NULL;
	*size = file_size - at;
	return (const uint8_t *)file + at;
}

const uint8_t *module_bytes(const struct module *module, uint64_t offset, size_t size)
{
	size_t available;
	const uint8_t *bytes = module_bytes_from(module, offset, &available);

	return bytes && size <= available ? bytes : NULL;
}

Elf *module_debug_file(struct module *module)
{
	if (!module->debug_file_sought && module->elf && !image_has_dwarf(module->elf))
		module->debug_file = image_open_debug_file(module->elf, module->root, module->path);
	module->debug_file_sought = true;
	return module->debug_file;
}

struct debug_info *module_debug_info(struct module *module)
{
	if (module->system || !module_is_readable(module))
		return NULL;
	if (!module->debug_info_read) {
		Elf *separate = module_debug_file(module);

		module->debug_info = debug_info_new(separate ? separate : module->elf);
		module->debug_info_read = true;
	}
	return module->debug_info;
}
