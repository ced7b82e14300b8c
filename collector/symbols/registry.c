#include "collector/symbols/registry.h"

#include <inttypes.h>
#include <sys/auxv.h>

#include "collector/symbols/rule.h"
#include "collector/symbols/space.h"
#include "collector/symbols/symbol_table.h"

/* Each takes up to two of the 65,530 mappings that Linux allows us. */
#define MODULES_MAX 16384

struct symbols *symbols_new(void)
{
	struct symbols *symbols = g_new0(struct symbols, 1);

	elf_version(EV_CURRENT);
	symbols->spaces = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)space_free);
	symbols->paths = g_string_chunk_new(4096);
	symbols->rules = rule_cache_new();
	symbols->frames =
		g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
				      (GDestroyNotify)g_array_unref);
	symbols->source_hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return symbols;
}

void symbols_free(struct symbols *symbols)
{
	if (!symbols)
		return;
	g_hash_table_destroy(symbols->spaces);
	g_hash_table_destroy(symbols->frames);
	g_hash_table_destroy(symbols->source_hashes);
	g_string_chunk_free(symbols->paths);
	g_free(symbols->rules);
	ARRAY_EACH(module, symbols->modules)
		module_free(*module);
	ARRAY_FREE(symbols->modules);
	map_clear(&symbols->by_file);
	perf_map_folders_clear(&symbols->map_folders);
	ARRAY_FREE(symbols->lost);
	map_clear(&symbols->lost_by_call);
	g_free(symbols);
}

struct module *registry_module(const struct symbols *symbols, uint32_t number)
{
	return number && number <= symbols->modules.n ? symbols->modules.at[number - 1] : NULL;
}

bool symbols_is_system(struct symbols *symbols, uint32_t module)
{
	const struct module *found = registry_module(symbols, module);

	return found && found->system;
}

struct code_address registry_own_export(const struct symbols *symbols, const char *name)
{
	for (uint32_t number = 1; number <= symbols->modules.n; number++) {
		struct module *module = registry_module(symbols, number);
		/* A library without lines has none to edit. */
		uint64_t start = module->executable || !module_debug_info(module)
					 ? 0
					 : symbol_table_address(module, name);

		if (start)
			return (struct code_address){ number, start };
	}
	return (struct code_address){ NO_MODULE, 0 };
}

static uint32_t add(struct symbols *symbols, struct module *module)
{
	if (symbols->modules.n == MODULES_MAX) {
		module_free(module);
		return NO_MODULE;
	}
	*ARRAY_ADD(symbols->modules) = module;
	return symbols->modules.n;
}

/* A path by which we can reach the mapped file, or NULL. The plain one serves after an exit or a
 * chroot; map_files reaches deleted files, but only with privilege. */
static char *reach_file(pid_t pid, const struct mapping *mapping, struct stat *status)
{
	g_autofree char *in_root = g_strdup_printf("/proc/%d/root%s", pid, mapping->path);
	g_autofree char *executable = g_strdup_printf("/proc/%d/exe", pid);
	g_autofree char *mapped = g_strdup_printf("/proc/%d/map_files/%" PRIx64 "-%" PRIx64, pid,
						  mapping->start, mapping->end);
	const char *ways[] = { in_root, mapping->path, executable, mapped };

	for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
		if (!stat(ways[i], status) && status->st_ino == mapping->inode)
			return g_strdup(ways[i]);
	/* Overlay file systems can show the inode of a lower layer in the maps. */
	return !mapping->deleted && !stat(in_root, status) ? g_strdup(in_root) : NULL;
}

static uint64_t file_identity(const struct stat *status)
{
	uint64_t key = hash_mix(hash_mix(status->st_dev, status->st_ino), status->st_size);

	return hash_mix(hash_mix(key, status->st_mtim.tv_sec), status->st_mtim.tv_nsec);
}

uint32_t registry_add_file(struct symbols *symbols, pid_t pid, const struct mapping *mapping,
			   bool own)
{
	struct stat status = { 0 };
	g_autofree char *way = mapping->executable ? reach_file(pid, mapping, &status) : NULL;
	uint64_t key = hash_mix(
		way ? file_identity(&status) : hash_text(mapping->inode, mapping->path), own);
	size_t number = map_get(&symbols->by_file, key);

	if (number == NONE) {
		struct module *module =
			module_new(mapping->path, pid, way ? image_open(way) : NULL);

		module->status = status;
		if (own && (!module->runtime || module->go))
			module->system = false;
		number = add(symbols, module);
		if (number)
			map_put(&symbols->by_file, key, number);
	}
	return number;
}

/* Every 64-bit process has the same one as we do. */
uint32_t registry_add_vdso(struct symbols *symbols)
{
	const Elf64_Ehdr *header = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);

	if (!symbols->vdso && header) {
		size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
		char *copy = g_memdup2(header, size);
		struct module *module = module_new("[vdso]", 0, elf_memory(copy, size));

		module->copy = copy;
		symbols->vdso = add(symbols, module);
	}
	return symbols->vdso;
}

uint32_t registry_add_jit(struct symbols *symbols, pid_t pid)
{
	struct module *module = module_new("[jit]", pid, NULL);

	module->jit = perf_map_new(&symbols->map_folders, pid);
	clock_gettime(CLOCK_REALTIME,
		      &module->status.st_mtim); /* a script is read before it runs */
	return add(symbols, module);
}
