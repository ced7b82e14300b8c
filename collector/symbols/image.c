#include "collector/symbols/image.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "collector/symbols/patterns.h"

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"

Elf *image_open(const char *path)
{
	struct stat status;
	Elf *elf;
	int fd;

	/* Merely opening a device or a FIFO can have effects. */
	if (stat(path, &status) || !S_ISREG(status.st_mode))
		return NULL;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return NULL;
	elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	if (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD)) {
		elf_end(elf);
		elf = NULL;
	}
	close(fd);
	return elf;
}

Elf_Scn *image_section(Elf *elf, const char *name, GElf_Shdr *header)
{
	size_t names;

	if (!elf || elf_getshdrstrndx(elf, &names))
		return NULL;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
		if (gelf_getshdr(section, header) && header->sh_type != SHT_NOBITS &&
		    !g_strcmp0(elf_strptr(elf, names, header->sh_name), name))
			return section;
	return NULL;
}

bool image_has_section(Elf *elf, const char *name)
{
	GElf_Shdr header;

	return image_section(elf, name, &header);
}

bool image_has_dwarf(Elf *elf)
{
	return image_has_section(elf, ".debug_info") || image_has_section(elf, ".zdebug_info");
}

static Elf_Data *section_bytes(Elf *elf, const char *name)
{
	GElf_Shdr header;
	Elf_Data *data = elf_rawdata(image_section(elf, name, &header), NULL);

	return data && data->d_buf ? data : NULL;
}

bool image_section_holds(Elf *elf, const char *name, const char *text)
{
	const Elf_Data *data = section_bytes(elf, name);

	return data && memmem(data->d_buf, data->d_size, text, strlen(text));
}

bool image_has_dynamic_name(Elf *elf, const char *pattern)
{
	const Elf_Data *data = section_bytes(elf, ".dynstr");
	const char *name = data ? data->d_buf : NULL, *end;

	for (size_t left = data ? data->d_size : 0; left && (end = memchr(name, '\0', left));
	     left -= end + 1 - name, name = end + 1)
		if (patterns_match(PATTERNS(pattern), name))
			return true;
	return false;
}

bool image_is_debug_file_of(Elf *debug, Elf *elf)
{
	const void *wanted, *found;
	ssize_t length = dwelf_elf_gnu_build_id(elf, &wanted);
	const char *bytes;
	GElf_Word checksum;
	size_t size;

	if (!image_has_dwarf(debug) && !image_has_section(debug, ".symtab"))
		return false;
	if (length > 0)
		return dwelf_elf_gnu_build_id(debug, &found) == length &&
		       !memcmp(wanted, found, length);
	bytes = elf_rawfile(debug, &size);
	return bytes && dwelf_elf_gnu_debuglink(elf, &checksum) &&
	       crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

/* As ".build-id/ab/cdef.debug", or NULL. */
static char *build_id_name(Elf *elf)
{
	const void *id;
	ssize_t length = dwelf_elf_gnu_build_id(elf, &id);
	GString *name;

	if (length <= 0)
		return NULL;
	name = g_string_new(".build-id/");
	for (ssize_t i = 0; i < length; i++)
		g_string_append_printf(name, i ? "%02x" : "%02x/", ((const uint8_t *)id)[i]);
	return g_string_free(g_string_append(name, ".debug"), FALSE);
}

/* The places where GDB looks. */
static GPtrArray *debug_file_candidates(Elf *elf, const char *path)
{
	const char *extra = g_getenv("ADVISE_DEBUG_PATH");
	g_autofree char *list = g_strconcat(SYSTEM_DEBUG_FOLDER, ":", extra, NULL);
	g_auto(GStrv) stores = g_strsplit(list, ":", -1);
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *by_id = build_id_name(elf);
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	GElf_Word checksum;
	const char *link = dwelf_elf_gnu_debuglink(elf, &checksum);

	for (char **store = stores; *store; store++) {
		if (**store && by_id)
			g_ptr_array_add(paths, g_build_filename(*store, by_id, NULL));
		if (**store && link)
			g_ptr_array_add(paths, g_build_filename(*store, folder, link, NULL));
	}
	if (link) {
		g_ptr_array_add(paths, g_build_filename(folder, link, NULL));
		g_ptr_array_add(paths, g_build_filename(folder, ".debug", link, NULL));
	}
	return paths;
}

Elf *image_open_debug_file(Elf *elf, const char *root, const char *path)
{
	g_autoptr(GPtrArray) candidates = debug_file_candidates(elf, path);
	const char *views[] = { root, "" };

	for (size_t view = 0; view < G_N_ELEMENTS(views); view++) {
		for (size_t i = 0; i < candidates->len; i++) {
			g_autofree char *full =
				g_build_filename(views[view], candidates->pdata[i], NULL);
			Elf *debug = image_open(full);

			if (debug && image_is_debug_file_of(debug, elf))
				return debug;
			elf_end(debug);
		}
	}
	return NULL;
}
