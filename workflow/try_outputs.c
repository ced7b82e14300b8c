#include "workflow/try_outputs.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/map.h"
#include "collector/workload/ending.h"

#define OVERRULE "; --check CMD would overrule that"

struct search {
	struct try_outputs *outputs;
	GHashTable *seen; /* absolute paths */
	void (*visit)(struct try_outputs *outputs, const char *path, bool named);
};

/* 0 unless it is a regular file. */
static uint64_t stamp_of(const char *path)
{
	struct stat facts;

	if (stat(path, &facts) || !S_ISREG(facts.st_mode))
		return 0;
	return hash_mix(hash_mix(facts.st_ino, (uint64_t)facts.st_size),
			hash_mix((uint64_t)facts.st_ctim.tv_sec, (uint64_t)facts.st_ctim.tv_nsec));
}

/* Each file and folder is visited once, however it is spelt. */
static bool is_new(const struct search *search, const char *path)
{
	char *whole = g_canonicalize_filename(path, NULL);
	/* Our own streams and the kernel's files are no output of the program. */
	bool special = g_regex_match_simple(
		"^/(dev|dev/fd|proc|sys)$|^/(dev/std|dev/fd/|proc/|sys/)", whole, 0, 0);

	return g_hash_table_add(search->seen, whole) && !special;
}

static void search_folder(const struct search *search, const char *folder)
{
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

	for (const char *name; listing && (name = g_dir_read_name(listing));) {
		g_autofree char *path =
			strcmp(folder, ".") ? g_build_filename(folder, name, NULL) : g_strdup(name);

		if (*name != '.' &&
		    g_hash_table_add(search->seen, g_canonicalize_filename(path, NULL)))
			search->visit(search->outputs, path, false);
	}
}

/* Every word that may be a path, also as --out=FILE, -oFILE or in a shell's line. */
static GPtrArray *paths_in(char *const *command)
{
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

	for (command++; *command; command++) {
		g_auto(GStrv) words = g_strsplit_set(*command, " \t\n=<>|&;,()'\"", -1);
		const char *value = strchr(*command, '=');

		g_ptr_array_add(paths, g_strdup(*command));
		if (value)
			g_ptr_array_add(paths, g_strdup(value + 1));
		for (char **word = words; *word; word++) {
			g_ptr_array_add(paths, g_strdup(*word));
			if (**word == '-' && g_ascii_isalpha((*word)[1]))
				g_ptr_array_add(paths, g_strdup(*word + strlen("-o")));
		}
	}
	return paths;
}

static void search_files(struct search search, char *const *command)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) paths = paths_in(command);
	g_autoptr(GPtrArray) folders = g_ptr_array_new();

	search.seen = seen;
	g_ptr_array_add(paths, g_strdup("."));
	for (size_t i = 0; i < paths->len; i++) {
		char *path = paths->pdata[i];

		if (!*path || !is_new(&search, path))
			continue;
		if (g_file_test(path, G_FILE_TEST_IS_DIR))
			g_ptr_array_add(folders, path);
		else
			search.visit(search.outputs, path, true);
	}
	for (size_t i = 0; i < folders->len; i++)
		search_folder(&search, folders->pdata[i]);
}

static void keep_stamp(struct try_outputs *outputs, const char *path, G_GNUC_UNUSED bool named)
{
	uint64_t stamp = stamp_of(path);

	g_hash_table_insert(outputs->stamps, g_strdup(path), g_memdup2(&stamp, sizeof(stamp)));
}

static void add_if_written(struct try_outputs *outputs, const char *path, bool named)
{
	const uint64_t *before = g_hash_table_lookup(outputs->stamps, path);
	uint64_t now = stamp_of(path);

	if (now && !(before && *before == now))
		*ARRAY_ADD(outputs->files) = (struct try_output){ g_strdup(path), .named = named };
}

/* The times of files move in ticks, and a second write within one tick would not show. */
static void await_next_tick(void)
{
	struct timespec tick;

	if (!clock_getres(CLOCK_REALTIME_COARSE, &tick))
		nanosleep(&tick, NULL);
}

void try_outputs_watch(struct try_outputs *outputs, char *const *command)
{
	if (!outputs->known) {
		outputs->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
		search_files((struct search){ outputs, .visit = keep_stamp }, command);
	}
	ARRAY_EACH(file, outputs->files)
		file->stamp = stamp_of(file->path);
	if (!outputs->known || outputs->files.n)
		await_next_tick();
}

static bool was_written(const struct try_output *file)
{
	return stamp_of(file->path) != file->stamp;
}

static void learn(struct try_output *output, bool known)
{
	uint64_t checksum = output_checksum(output->path);

	output->varies |= known && checksum != output->plain_checksum;
	output->plain_checksum = checksum;
}

void try_outputs_learn(struct try_outputs *outputs, char *const *command)
{
	if (!outputs->known)
		search_files((struct search){ outputs, .visit = add_if_written }, command);
	g_clear_pointer(&outputs->stamps, g_hash_table_unref);
	learn(&outputs->out, outputs->known);
	learn(&outputs->errors, outputs->known);
	ARRAY_EACH(file, outputs->files) {
		learn(file, outputs->known);
		file->seldom_written |= !was_written(file);
	}
	outputs->known = true;
}

void try_outputs_read(struct try_outputs *outputs)
{
	outputs->out.checksum = output_checksum(outputs->out.path);
	outputs->errors.checksum = output_checksum(outputs->errors.path);
	ARRAY_EACH(file, outputs->files) {
		file->checksum = output_checksum(file->path);
		file->written = was_written(file);
	}
}

/* An unnamed file that a plain run has left alone was some other process's. */
static bool is_programs(const struct try_output *file)
{
	return file->named || !file->seldom_written;
}

static bool differs(const struct try_output *output)
{
	return !output->varies && output->checksum != output->plain_checksum;
}

char *try_outputs_difference(const struct try_outputs *outputs, enum comparison comparison)
{
	if (differs(&outputs->out))
		return g_strdup("its output differs");
	ARRAY_EACH(file, outputs->files) {
		if (file->named && differs(file))
			return g_strdup_printf("the file %s differs", file->path);
		if (comparison == COMPARE_ANSWER || !is_programs(file))
			continue;
		/* What is there is an earlier run's. */
		if (!file->written && !file->seldom_written)
			return g_strdup_printf("it does not write %s" OVERRULE, file->path);
		if (differs(file))
			return g_strdup_printf("the file %s differs" OVERRULE, file->path);
	}
	if (comparison == COMPARE_ALL && differs(&outputs->errors))
		return g_strdup("its stderr differs" OVERRULE);
	return NULL;
}

const char *try_outputs_varying(const struct try_outputs *outputs)
{
	if (outputs->out.varies)
		return "stdout";
	ARRAY_EACH(file, outputs->files)
		if (file->varies && is_programs(file))
			return file->path;
	return NULL;
}

void try_outputs_clear(struct try_outputs *outputs)
{
	ARRAY_EACH(file, outputs->files)
		g_free(file->path);
	ARRAY_FREE(outputs->files);
	g_clear_pointer(&outputs->stamps, g_hash_table_unref);
	g_free(outputs->out.path);
	g_free(outputs->errors.path);
}
