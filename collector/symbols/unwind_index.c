#include "collector/symbols/unwind_index.h"

#include <dwarf.h>
#include <string.h>

/* The start of .eh_frame_hdr as linkers write it. Entries follow, in order of address. */
struct index_header {
	uint8_t version, frames_encoding, count_encoding, entry_encoding;
	int32_t frames;
	uint32_t count;
};

struct index_entry {
	int32_t function, description; /* from the header */
};

/* Of an entry of .eh_frame in the usual encoding, in which `start` counts from itself. */
struct description {
	uint32_t length, common;
	int32_t start;
	uint32_t size;
};

static bool use_linkers_index(struct module *module)
{
	const uint8_t *bytes =
		module_bytes(module, module->unwind_index, sizeof(struct index_header));
	struct index_header header;

	if (!module->unwind_index || !bytes)
		return false;
	memcpy(&header, bytes, sizeof(header));
	if (header.count_encoding != DW_EH_PE_udata4 ||
	    header.entry_encoding != (DW_EH_PE_datarel | DW_EH_PE_sdata4) ||
	    !module_bytes(module, module->unwind_index,
			  sizeof(header) + header.count * sizeof(struct index_entry)))
		return false;
	module->unwind_index_entries = header.count;
	return header.count;
}

/* Static programs lack the index. An entry in an unusual encoding gives a range outside the code
 * and is left out. */
static void read_all_entries(struct module *module)
{
	const unsigned char *identity = (const unsigned char *)elf_getident(module->elf, NULL);
	GElf_Shdr header;
	Elf_Scn *section = image_section(module->elf, ".eh_frame", &header);
	Elf_Data *data = section ? elf_rawdata(section, NULL) : NULL;
	Dwarf_CFI_Entry entry;

	for (Dwarf_Off at = 0; data && !dwarf_next_cfi(identity, data, true, at, &at, &entry);) {
		int32_t fields[2];
		uint64_t start;

		if (dwarf_cfi_cie_p(&entry) ||
		    entry.fde.end - entry.fde.start < (ptrdiff_t)sizeof(fields))
			continue;
		memcpy(fields, entry.fde.start, sizeof(fields));
		start = header.sh_addr + (entry.fde.start - (uint8_t *)data->d_buf) + fields[0];
		if (module_has_code(module, start))
			spans_add(&module->unwind_ranges, start, start + fields[1], 0);
	}
}

static struct index_entry entry_at(const struct module *module, size_t position)
{
	struct index_entry entry = { 0 };
	const uint8_t *bytes = module_bytes(module,
					    module->unwind_index + sizeof(struct index_header) +
						    position * sizeof(entry),
					    sizeof(entry));

	if (bytes)
		memcpy(&entry, bytes, sizeof(entry));
	return entry;
}

size_t unwind_index_find(struct module *module, uint64_t offset)
{
	size_t low = 0, high;

	if (!module->unwind_ranges_read && !use_linkers_index(module))
		read_all_entries(module);
	module->unwind_ranges_read = true;
	if (!module->unwind_index_entries)
		return spans_count_up_to(&module->unwind_ranges, offset) - 1;
	for (high = module->unwind_index_entries; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (module->unwind_index + entry_at(module, middle).function <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low - 1;
}

struct span unwind_index_around(struct module *module, uint64_t offset)
{
	size_t position = unwind_index_find(module, offset);
	struct span function = { 0 };

	if (position != NONE)
		function = unwind_index_at(module, position);
	if (offset >= function.end)
		function.start = function.end = 0;
	return function;
}

struct span unwind_index_at(const struct module *module, size_t position)
{
	struct description description;
	struct index_entry entry;
	const uint8_t *bytes;
	uint64_t start;

	if (!module->unwind_index_entries)
		return module->unwind_ranges.all.at[position];
	entry = entry_at(module, position);
	start = module->unwind_index + entry.function;
	bytes = module_bytes(module, module->unwind_index + entry.description, sizeof(description));
	if (!bytes)
		return (struct span){ 0 };
	memcpy(&description, bytes, sizeof(description));
	if ((int64_t)entry.description + (int64_t)offsetof(struct description, start) +
		    description.start !=
	    entry.function)
		return (struct span){ 0 };
	return (struct span){ start, start + description.size, 0 };
}
