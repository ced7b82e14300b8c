#include "collector/symbols/space.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/symbols/system.h"

/* Reading the maps holds up the program's own mmap calls, so it is paid from a credit that grows
 * with time. Data may not use all of it: a stray pointer must not keep new code unknown. */
#define CREDIT_PER_SECOND 0.01
#define CREDIT_MAX 0.005
#define CREDIT_KEPT_FOR_CODE 0.003
/* The most that a reading is taken to cost. */
#define READ_SECONDS 1e-4
#define READ_SECONDS_PER_MAPPING 2e-6
#define DATA_PAUSE_SECONDS 0.001
/* Not every capture sees dlclose() and dlopen() put another library at the same address. */
#define REFRESH_SECONDS 0.25
#define REFRESH_COST_SHARE 0.001

struct address_space *symbols_space(struct symbols *symbols, pid_t pid)
{
	struct address_space *space = g_hash_table_lookup(symbols->spaces, GINT_TO_POINTER(pid));

	if (!space) {
		space = g_new(struct address_space, 1);
		*space = (struct address_space){
			.symbols = symbols, .id = ++symbols->spaces_made, .pid = pid, .task = pid
		};
		g_hash_table_insert(symbols->spaces, GINT_TO_POINTER(pid), space);
	}
	return space;
}

void symbols_remapped(struct symbols *symbols, pid_t pid)
{
	struct address_space *space = g_hash_table_lookup(symbols->spaces, GINT_TO_POINTER(pid));

	if (space)
		space->remapped = true;
}

void symbols_forget(struct symbols *symbols, pid_t pid)
{
	g_hash_table_remove(symbols->spaces, GINT_TO_POINTER(pid));
}

void space_free(struct address_space *space)
{
	maps_clear(&space->maps);
	g_free(space);
}

uint64_t space_id(const struct address_space *space)
{
	return space->id;
}

/* Once the first thread has ended, only the others' folders show the process. */
static bool read_through_any_thread(struct address_space *space, struct maps *maps)
{
	g_autofree char *path = NULL;
	g_autoptr(GDir) tasks = NULL;

	if (maps_read(maps, space->task))
		return true;
	path = g_strdup_printf("/proc/%d/task", space->pid);
	tasks = g_dir_open(path, 0, NULL);
	for (const char *name; tasks && (name = g_dir_read_name(tasks));) {
		pid_t task = strtol(name, NULL, 10);

		if (maps_read(maps, task)) {
			space->task = task;
			return true;
		}
	}
	return false;
}

static bool is_runtime(const char *link, const char *path)
{
	Elf *elf = image_open(link);
	bool found = runtime_of_file(path, elf);

	elf_end(elf);
	return found;
}

static void read_executable(struct address_space *space)
{
	g_autofree char *link = g_strdup_printf("/proc/%d/exe", space->task);
	g_autofree char *path = g_file_read_link(link, NULL);

	if (!path)
		return;
	maps_trim_deleted(path);
	space->executable = g_string_chunk_insert_const(space->symbols->paths, path);
	space->packaged = system_installed(path) && !is_runtime(link, path);
}

/* The old maps stay if the process is gone: its last samples may still be on their way. */
static void read_maps(struct address_space *space)
{
	struct maps fresh;

	if (!read_through_any_thread(space, &fresh))
		return;
	ARRAY_EACH(old, space->maps.all) {
		struct mapping *same = old->resolved ? maps_find(&fresh, old->start) : NULL;

		if (same && same->start == old->start && same->inode == old->inode &&
		    same->file_offset == old->file_offset && same->executable == old->executable) {
			same->resolved = true;
			same->module = old->module;
			same->bias = old->bias;
		}
	}
	maps_clear(&space->maps);
	space->maps = fresh;
	if (!space->executable)
		read_executable(space);
}

static bool read_if_affordable(struct address_space *space, double reserve, double pause)
{
	double now = clock_seconds(), age = now - space->read_at;
	double credit = MIN(space->credit + age * CREDIT_PER_SECOND, CREDIT_MAX);

	if (credit <= reserve || age < pause)
		return false;
	space->remapped = false;
	read_maps(space);
	space->read_at = clock_seconds();
	/* Being preempted in between says nothing of the next reading. */
	space->cost = MIN(space->read_at - now,
			  READ_SECONDS + READ_SECONDS_PER_MAPPING * space->maps.all.n);
	space->credit = credit - space->cost;
	return true;
}

void space_refresh(struct address_space *space)
{
	double pause = MAX(REFRESH_SECONDS, space->cost / REFRESH_COST_SHARE);

	read_if_affordable(space, CREDIT_KEPT_FOR_CODE, space->remapped ? 0 : pause);
}

const char *space_executable(struct address_space *space)
{
	if (!space->executable)
		read_if_affordable(space, 0, 0);
	return space->executable;
}

struct mapping *space_data_mapping(struct address_space *space, uint64_t address)
{
	struct mapping *mapping = maps_find(&space->maps, address);

	if ((!mapping || !mapping->readable || space->remapped) &&
	    read_if_affordable(space, CREDIT_KEPT_FOR_CODE,
			       space->remapped ? 0 : DATA_PAUSE_SECONDS))
		mapping = maps_find(&space->maps, address);
	return mapping && mapping->readable ? mapping : NULL;
}

bool space_may_read(struct address_space *space, uint64_t address)
{
	const struct mapping *mapping = space_data_mapping(space, address);

	return mapping && !mapping->device;
}

static uint64_t code_bias(const struct module *module, const struct mapping *mapping)
{
	uint64_t file_start = mapping->start - mapping->file_offset;
	uint64_t mapped_end = mapping->end - file_start;

	ARRAY_EACH(segment, module->segments)
		if (segment->p_flags & PF_X && segment->p_offset < mapped_end &&
		    mapping->file_offset < segment->p_offset + segment->p_filesz)
			return file_start + segment->p_offset - segment->p_vaddr;
	return file_start;
}

static bool is_executable(const struct address_space *space, const struct mapping *mapping)
{
	return !g_strcmp0(mapping->path, space->executable);
}

static void resolve_image(struct address_space *space, struct mapping *mapping, uint32_t number)
{
	struct module *module = registry_module(space->symbols, number);

	if (!module)
		return;
	mapping->module = number;
	mapping->bias = code_bias(module, mapping);
	module->executable |= is_executable(space, mapping);
	/* Where the program only starts a library, the library is the interpreter. */
	if (module->runtime && module->runtime->scripts.language &&
	    (!space->interpreter || !module->executable))
		space->interpreter = number;
}

void space_resolve(struct address_space *space, struct mapping *mapping)
{
	struct symbols *symbols = space->symbols;

	if (mapping->resolved)
		return;
	mapping->resolved = true;
	if (!strcmp(mapping->path, "[vdso]")) {
		/* A 32-bit program has another one. */
		if (mapping->start > UINT32_MAX)
			resolve_image(space, mapping, registry_add_vdso(symbols));
		return;
	}
	if (mapping->file) {
		resolve_image(space, mapping,
			      registry_add_file(symbols, space->task, mapping,
						space->packaged || is_executable(space, mapping)));
		/* Some JITs map their code from a memory file. */
		if (!mapping->module || !g_str_has_prefix(mapping->path, "/memfd:") ||
		    !mapping->executable || registry_module(symbols, mapping->module)->elf)
			return;
	}
	if (!space->jit)
		space->jit = registry_add_jit(symbols, space->pid);
	mapping->module = space->jit;
	mapping->bias = 0;
}

struct code_address space_known_code(struct address_space *space, uint64_t address)
{
	struct mapping *mapping = maps_find(&space->maps, address);

	if (!mapping || !mapping->executable)
		return (struct code_address){ NO_MODULE, address };
	space_resolve(space, mapping);
	return (struct code_address){ mapping->module, address - mapping->bias };
}

struct code_address space_locate_code(struct address_space *space, uint64_t address)
{
	const struct mapping *mapping = maps_find(&space->maps, address);

	if (!mapping || !mapping->executable)
		read_if_affordable(space, 0, 0);
	else if (space->remapped)
		space_refresh(space);
	return space_known_code(space, address);
}
