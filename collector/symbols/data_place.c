/* From a data address to the global, stack frame, file or heap region that holds it. */
#include <string.h>

#include "collector/symbols/unwind.h"

/* How many mappings can lie between a module's code and its data. */
#define NEIGHBOURS 8
/* What lies this close below the stack pointer belongs to calls that are about to be made. */
#define CALLEE_BYTES 65536
#define FRAMES_MAX 128

static bool find_in_image(struct address_space *space, struct mapping *code, uint64_t address,
			  struct data_address *data)
{
	const struct module *module;

	if (!code->executable || !code->file)
		return false;
	space_resolve(space, code);
	module = registry_module(space->symbols, code->module);
	if (!module || !module_segment(module, address - code->bias))
		return false;
	data->kind = DATA_GLOBAL;
	data->module = code->module;
	data->offset = address - code->bias;
	return true;
}

/* Zeroed globals lie in anonymous memory, so the segments of the modules nearby decide. */
static bool find_global(struct address_space *space, const struct mapping *mapping,
			uint64_t address, struct data_address *data)
{
	size_t index = mapping - space->maps.all.at;
	size_t end = MIN(index + 2, space->maps.all.n);

	for (size_t i = end; i > 0 && end - i < NEIGHBOURS; i--)
		if (find_in_image(space, &space->maps.all.at[i - 1], address, data))
			return true;
	return false;
}

bool space_is_constant(struct address_space *space, uint64_t address)
{
	const struct mapping *mapping = space_data_mapping(space, address);
	struct data_address data;

	if (!mapping || mapping->writable)
		return false;
	return mapping->file ? find_global(space, mapping, address, &data)
			     : !strcmp(mapping->path, "[vdso]");
}

static bool find_frame(struct address_space *space, const struct snapshot *snapshot,
		       uint64_t address, struct data_address *data)
{
	struct unwinder unwinder;

	unwinder_start(&unwinder, space, snapshot);
	for (size_t depth = 0; depth < FRAMES_MAX; depth++) {
		struct code_address owner = unwinder.code;

		if (address >= snapshot->registers[SNAPSHOT_SP] && !unwinder_step(&unwinder))
			break;
		if (address < unwinder.registers[SNAPSHOT_SP]) {
			data->kind = DATA_STACK;
			data->module = owner.module;
			data->offset = owner.offset;
			return true;
		}
	}
	return false;
}

struct data_address space_locate_data(struct address_space *space, const struct snapshot *snapshot,
				      uint64_t address)
{
	struct mapping *mapping = space_data_mapping(space, address);
	struct data_address data = { DATA_UNKNOWN };
	uint64_t sp = snapshot->known >> SNAPSHOT_SP & 1 ? snapshot->registers[SNAPSHOT_SP] : 0;

	if (!mapping || mapping->device)
		return data;
	data.size = mapping->end - mapping->start;
	if (find_global(space, mapping, address, &data))
		return data;
	if (mapping->file) {
		space_resolve(space, mapping);
		data.kind = DATA_FILE;
		data.module = mapping->module;
		data.offset = address - mapping->start + mapping->file_offset;
		return data;
	}
	if (!strcmp(mapping->path, "[stack]")) {
		data.kind = DATA_STACK;
	} else {
		data.kind = DATA_HEAP;
		data.offset = address - mapping->start;
	}
	if (sp - mapping->start < data.size && address + CALLEE_BYTES >= sp)
		find_frame(space, snapshot, address, &data);
	return data;
}
