#include "collector/symbols/go_table.h"

#include <string.h>

#include "collector/symbols/arch.h"

#define MAGIC_1_18 0xfffffff0
#define MAGIC_1_20 0xfffffff1

enum {
	FLAG_OUTERMOST = 1,
	FLAG_SWITCHES_STACK = 2,
	INLINE_INDEX_TABLE = 2, /* among a function's tables by address */
	INLINE_TREE_DATA = 3,	/* among its other data */
	MODULE_DATA_TEXT = 22,	/* a position in runtime.moduledata, in words */
};

struct header {
	uint32_t magic;
	uint8_t padding[2], instruction_size, pointer_size;
	uint64_t functions, files, text;
	uint64_t names, units, paths, values, index; /* from the header */
};

/* The start of a function's description. */
struct record {
	uint32_t start, name, arguments, deferred;
	uint32_t frame_sizes, files, lines; /* tables by address */
	uint32_t tables, unit;
};

/* What differs between versions: offsets in bytes, but for the first. */
static const struct layout {
	size_t module_data_functions;
	size_t record_size; /* its last four bytes: a kind, flags, padding and the count of data */
	size_t call_size, call_name, call_site;
} layout_1_18 = { 38, 40, 20, 12, 16 }, layout_1_20 = { 40, 44, 16, 4, 8 };

struct go_table {
	const struct module *module;
	const struct layout *layout;
	uint64_t address;
	struct header header;
	uint64_t function_data; /* 0 if unknown */
};

/* Zeros stand for what lies outside the file. */
static void read_at(const struct go_table *table, uint64_t address, void *out, size_t size)
{
	const uint8_t *bytes = module_bytes(table->module, address, size);

	if (bytes)
		memcpy(out, bytes, size);
	else
		memset(out, 0, size);
}

static uint32_t number_at(const struct go_table *table, uint64_t address)
{
	uint32_t number;

	read_at(table, address, &number, sizeof(number));
	return number;
}

static const char *text_at(const struct go_table *table, uint64_t address)
{
	size_t size;
	const char *text = (const char *)module_bytes_from(table->module, address, &size);

	return text && memchr(text, '\0', size) ? text : NULL;
}

/* The address of the bytes in a section, or 0. */
static uint64_t search(const struct module *module, const char *section, const void *wanted,
		       size_t size)
{
	const uint8_t *bytes, *found;
	GElf_Shdr header;

	if (!image_section(module->elf, section, &header))
		return 0;
	bytes = module_bytes(module, header.sh_addr, header.sh_size);
	found = bytes ? memmem(bytes, header.sh_size, wanted, size) : NULL;
	return found ? header.sh_addr + (found - bytes) : 0;
}

/* A foreign linker merges the table into another section. */
static uint64_t find_header(const struct module *module)
{
	static const char *const sections[] = { ".gopclntab", ".data.rel.ro.gopclntab",
						".data.rel.ro" };
	static const uint32_t magics[] = { MAGIC_1_20, MAGIC_1_18 };
	struct header wanted = { .instruction_size = ARCH_INSTRUCTION_ALIGNMENT,
				 .pointer_size = sizeof(uint64_t) };

	for (size_t i = 0; i < G_N_ELEMENTS(sections) * G_N_ELEMENTS(magics); i++) {
		uint64_t address;

		wanted.magic = magics[i % G_N_ELEMENTS(magics)];
		address = search(module, sections[i / G_N_ELEMENTS(magics)], &wanted,
				 offsetof(struct header, functions));
		if (address)
			return address;
	}
	return 0;
}

/* runtime.moduledata starts with the addresses of the header and of the names. */
static void read_module_data(struct go_table *table)
{
	const uint64_t start[] = { table->address, table->address + table->header.names };
	uint64_t data = search(table->module, ".go.module", start, sizeof(start));

	if (!data)
		data = search(table->module, ".noptrdata", start, sizeof(start));
	if (!data)
		return;
	read_at(table, data + MODULE_DATA_TEXT * sizeof(uint64_t), &table->header.text,
		sizeof(uint64_t));
	read_at(table, data + table->layout->module_data_functions * sizeof(uint64_t),
		&table->function_data, sizeof(uint64_t));
}

struct go_table *go_table_new(const struct module *module)
{
	struct go_table table = { .module = module, .address = find_header(module) };

	if (!table.address)
		return NULL;
	read_at(&table, table.address, &table.header, sizeof(table.header));
	table.layout = table.header.magic == MAGIC_1_18 ? &layout_1_18 : &layout_1_20;
	read_module_data(&table);
	if (!table.header.text || table.header.functions > UINT32_MAX ||
	    !module_bytes(module, table.address + table.header.index,
			  table.header.functions * 2 * sizeof(uint32_t)))
		return NULL;
	return g_memdup2(&table, sizeof(table));
}

/* The index has pairs of a function's start and its record, and then the last one's end. */
static uint64_t index_field(const struct go_table *table, size_t position, size_t field)
{
	return number_at(table, table->address + table->header.index +
					(2 * position + field) * sizeof(uint32_t));
}

static bool function_at(const struct go_table *table, size_t position, struct go_function *out)
{
	uint64_t address = table->address + table->header.index + index_field(table, position, 1);
	uint8_t flags = number_at(table, address + table->layout->record_size - 4) >> 8;
	struct record record;

	read_at(table, address, &record, sizeof(record));
	*out = (struct go_function){
		.name = text_at(table, table->address + table->header.names + record.name),
		.start = table->header.text + index_field(table, position, 0),
		.end = table->header.text + index_field(table, position + 1, 0),
		.outermost = flags & FLAG_OUTERMOST,
		.switches_stack = flags & FLAG_SWITCHES_STACK,
		.record = address,
	};
	/* C functions can be listed too, without tables. */
	return out->name && record.frame_sizes;
}

bool go_table_function(const struct go_table *table, uint64_t offset, struct go_function *out)
{
	size_t low = 0, high = table ? table->header.functions : 0;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (table->header.text + index_field(table, middle, 0) <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low && function_at(table, low - 1, out) && offset < out->end;
}

static uint32_t read_varint(const uint8_t **at, const uint8_t *end)
{
	uint32_t value = 0;

	for (int shift = 0; *at < end && shift < 32; shift += 7) {
		value |= (uint32_t)(**at & 0x7f) << shift;
		if (!(*(*at)++ & 0x80))
			break;
	}
	return value;
}

/* A table by address has pairs of a change of the value, with its sign in the lowest bit, and the
 * length of code for which the value holds. Gives -1 where it has none. */
static int32_t value_at(const struct go_table *table, const struct go_function *function,
			uint32_t which, uint64_t offset)
{
	size_t size;
	const uint8_t *at = module_bytes_from(table->module,
					      table->address + table->header.values + which, &size);
	const uint8_t *end = at ? at + size : NULL;
	uint32_t value = UINT32_MAX;

	for (uint64_t pc = function->start; at && which && at < end;) {
		uint32_t change = read_varint(&at, end);

		if (!change && pc != function->start)
			break;
		value += -(change & 1) ^ change >> 1;
		pc += (uint64_t)read_varint(&at, end) * table->header.instruction_size;
		if (offset < pc)
			return (int32_t)value;
	}
	return -1;
}

int32_t go_table_frame_size(const struct go_table *table, const struct go_function *function,
			    uint64_t offset)
{
	return value_at(table, function,
			number_at(table, function->record + offsetof(struct record, frame_sizes)),
			offset);
}

static struct go_position position_at(const struct go_table *table,
				      const struct go_function *function,
				      const struct record *record, uint64_t offset)
{
	int32_t file = value_at(table, function, record->files, offset);
	int32_t line = value_at(table, function, record->lines, offset);
	struct go_position position = { function->name, NULL, MAX(line, 0) };
	uint64_t slot = table->header.units + ((uint64_t)record->unit + file) * sizeof(uint32_t);

	if (file >= 0)
		position.file = text_at(table, table->address + table->header.paths +
						       number_at(table, table->address + slot));
	return position;
}

/* The address of the description of the call that is inlined at `offset`, or 0. */
static uint64_t inlined_call(const struct go_table *table, const struct go_function *function,
			     const struct record *record, uint64_t offset)
{
	uint64_t tables = function->record + table->layout->record_size;
	uint32_t data_count = number_at(table, tables - 4) >> 24, tree;
	int32_t call;

	if (!table->function_data || record->tables <= INLINE_INDEX_TABLE ||
	    data_count <= INLINE_TREE_DATA)
		return 0;
	tree = number_at(table, tables + (record->tables + INLINE_TREE_DATA) * sizeof(uint32_t));
	call = value_at(table, function,
			number_at(table, tables + INLINE_INDEX_TABLE * sizeof(uint32_t)), offset);
	if (tree == UINT32_MAX || call < 0)
		return 0;
	return table->function_data + tree + call * table->layout->call_size;
}

size_t go_table_positions(const struct go_table *table, const struct go_function *function,
			  uint64_t offset, struct go_position *positions, size_t room)
{
	struct record record;
	size_t n = 0;

	read_at(table, function->record, &record, sizeof(record));
	for (;;) {
		uint64_t call = inlined_call(table, function, &record, offset);
		uint64_t name = table->address + table->header.names +
				number_at(table, call + table->layout->call_name);

		positions[n++] = position_at(table, function, &record, offset);
		offset = function->start + number_at(table, call + table->layout->call_site);
		if (!call || n == room || offset >= function->end || !text_at(table, name))
			return n;
		positions[n - 1].function = text_at(table, name);
	}
}

char *go_table_library_folder(const struct go_table *table)
{
	static const char known_file[] = "runtime/proc.go";
	struct go_position position;
	struct go_function function;

	for (size_t i = 0; i < table->header.functions; i++) {
		if (!function_at(table, i, &function) || strcmp(function.name, "runtime.main") != 0)
			continue;
		go_table_positions(table, &function, function.start, &position, 1);
		if (position.file && g_str_has_suffix(position.file, known_file))
			return g_strndup(position.file, strlen(position.file) - strlen(known_file));
	}
	return NULL;
}
