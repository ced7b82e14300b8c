#include "collector/symbols/module.h"

#include <string.h>

#include "base/clock.h"
#include "collector/symbols/debug_info.h"
#include "collector/symbols/go_table.h"
#include "collector/symbols/perf_map.h"
#include "collector/symbols/system.h"

/* Naming one frame looks at a module many times in a row. */
#define CHECK_SECONDS 2e-4

static void read_layout(struct module *module)
{
	static const char *const stub_sections[] = { ".plt", ".plt.sec", ".plt.got", ".iplt" };
	GElf_Phdr segment;
	GElf_Shdr header;
	GElf_Ehdr file;

	if (gelf_getehdr(module->elf, &file)) {
		module->fixed_address = file.e_type == ET_EXEC;
		module->entry = file.e_entry;
	}
	for (int i = 0; gelf_getphdr(module->elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD)
			*ARRAY_ADD(module->segments) = segment;
		if (segment.p_type == PT_GNU_EH_FRAME)
			module->unwind_index = segment.p_vaddr;
		module->is_dynamic |= segment.p_type == PT_INTERP;
	}
	/* A program that starts its loader itself names none, but needs its libraries' versions. */
	module->is_dynamic |= image_has_section(module->elf, ".gnu.version_r");
	for (size_t i = 0; i < G_N_ELEMENTS(stub_sections); i++)
		if (image_section(module->elf, stub_sections[i], &header))
			spans_add(&module->stubs, header.sh_addr, header.sh_addr + header.sh_size,
				  header.sh_entsize ? header.sh_entsize : STUB_BYTES);
	module->go = image_has_section(module->elf, ".go.buildinfo");
}

struct module *module_new(const char *path, pid_t pid, Elf *elf)
{
	struct module *module = g_new0(struct module, 1);

	module->path = g_strdup(path);
	module->root = g_strdup_printf("/proc/%d/root", pid);
	module->runtime = runtime_of_file(path, elf);
	module->system = module->runtime || system_installed(path);
	module->demangled = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	module->elf = elf;
	if (elf)
		read_layout(module);
	if (module->go) {
		module->runtime = &go_runtime;
		module->go_table = go_table_new(module);
		module->go_library =
			module->go_table ? go_table_library_folder(module->go_table) : NULL;
	}
	return module;
}

static void forget_symbols(struct module *module)
{
	spans_clear(&module->functions);
	spans_clear(&module->objects);
	spans_clear(&module->ifuncs);
	module->symbols_read = false;
}

void module_free(struct module *module)
{
	if (!module)
		return;
	debug_info_free(module->debug_info);
	perf_map_free(module->jit);
	dwarf_cfi_end(module->cfi);
	spans_clear(&module->stubs);
	forget_symbols(module);
	spans_clear(&module->variants);
	spans_clear(&module->starts);
	map_clear(&module->idle_sites);
	g_hash_table_destroy(module->demangled);
	g_free(module->go_table);
	g_free(module->go_library);
	spans_clear(&module->unwind_ranges);
	spans_clear(&module->imports);
	map_clear(&module->shapes);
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
	double time = clock_seconds();
	struct stat now;

	if (!module->elf || module->overwritten)
		return false;
	if (module->copy || time - module->checked_at < CHECK_SECONDS)
		return true;
	module->checked_at = time;
	if (!stat(module->path, &now) && now.st_dev == then->st_dev && now.st_ino == then->st_ino)
		module->overwritten =
			now.st_size != then->st_size ||
			memcmp(&now.st_mtim, &then->st_mtim, sizeof(now.st_mtim)) != 0;
	return !module->overwritten;
}

const GElf_Phdr *module_segment(const struct module *module, uint64_t offset)
{
	ARRAY_EACH(segment, module->segments)
		if (offset - segment->p_vaddr < segment->p_memsz)
			return segment;
	return NULL;
}

bool module_has_code(const struct module *module, uint64_t offset)
{
	const GElf_Phdr *segment = module && offset ? module_segment(module, offset) : NULL;

	return segment && segment->p_flags & PF_X;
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

void module_set_debug_file(struct module *module, Elf *debug)
{
	module->debug_file = debug;
	forget_symbols(module);
	g_clear_pointer(&module->debug_info, debug_info_free);
	module->debug_info_read = false;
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
