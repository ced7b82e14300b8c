#include "workflow/inputs.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/file.h"
#include "workflow/home.h"

/* What may stand beside a file's name in an argument: --in=FILE, @FILE, A,B or a shell's line. */
#define SEPARATORS " \t\r\n=,:;@|&<>()'\"`"

enum {
	LONGEST_INTERPRETER_LINE = 256, /* as in the kernel */
};

/* An output, and the first input found to be the same file. */
struct target {
	const char *path;
	char name[NAME_MAX + 1]; /* of the file that is to be made */
	bool replaced;		 /* it is no stream */
	bool exists;
	struct stat status; /* of the file, or else of its folder */
	int err;
};

static const char *last_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

static int stat_folder(const char *path, struct stat *status)
{
	g_autofree char *folder = g_path_get_dirname(path);

	return stat(folder, status);
}

static struct target target_at(const char *path)
{
	struct target target = { path, .replaced = file_would_replace(path) };
	g_autofree char *destination = file_destination(path);

	g_strlcpy(target.name, last_name(destination), sizeof(target.name));
	target.exists = !stat(path, &target.status);
	if (!target.exists && stat_folder(destination, &target.status))
		target.replaced = false;
	return target;
}

static bool is_target(const struct target *target, const char *path)
{
	struct stat status;
	bool found = target->exists ? !stat(path, &status)
				    : !strcmp(last_name(path), target->name) &&
					      !stat_folder(path, &status);

	return found && file_same(&status, &target->status);
}

static void check(struct target *target, const char *input, const char *role)
{
	if (!target->err && target->replaced && input && is_target(target, input))
		target->err = error_set(
			-EINVAL,
			"writing %s would replace %s, which is an input; give the output another name",
			target->path, role);
}

int inputs_check_file(const char *output, const char *input, const char *role)
{
	struct target target = target_at(output);

	check(&target, input, role);
	return target.err;
}

static void check_in_path(struct target *target, const char *name, const char *role)
{
	if (!target->exists || !(target->status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)))
		return;

	g_autofree char *found = g_find_program_in_path(name);

	check(target, found, role);
}

/* A word may also name a program that a wrapper such as env(1) is to run, or be -fFILE. */
static void check_word(struct target *target, const char *folder, const char *word,
		       const char *role)
{
	g_autofree char *path = g_build_filename(*word == '/' ? "/" : folder, word, NULL);

	check(target, path, role);
	check_in_path(target, word, role);
	if (word[0] == '-' && g_ascii_isalnum(word[1]) && word[2]) {
		g_autofree char *attached =
			g_build_filename(word[2] == '/' ? "/" : folder, word + 2, NULL);

		check(target, attached, role);
	}
}

static void check_argument(struct target *target, const char *folder, const char *argument,
			   const char *role)
{
	g_auto(GStrv) words = g_strsplit_set(argument, SEPARATORS, -1);
	g_auto(GStrv) quoted = NULL;
	const char *value = strpbrk(argument, "=@");

	/* The first three ways keep a name whole that holds a separator itself. */
	check_word(target, folder, argument, role);
	if (value)
		check_word(target, folder, value + 1, role);
	if (strpbrk(argument, "'\"\\") && g_shell_parse_argv(argument, NULL, &quoted, NULL))
		for (char **word = quoted; *word; word++)
			check_word(target, folder, *word, role);
	for (char **word = words; *word && words[1]; word++)
		check_word(target, folder, *word, role);
}

static void check_interpreter(struct target *target, const char *program)
{
	char line[LONGEST_INTERPRETER_LINE];
	FILE *script = g_file_test(program, G_FILE_TEST_IS_REGULAR) ? fopen(program, "re") : NULL;

	if (!script)
		return;
	if (fgets(line, sizeof(line), script) && g_str_has_prefix(line, "#!"))
		check_argument(target, ".", line + 2, "the program's interpreter");
	fclose(script);
}

int inputs_check_command(const char *output, char *const *command)
{
	struct target target = target_at(output);
	g_autofree char *program =
		strchr(*command, '/') ? g_strdup(*command) : g_find_program_in_path(*command);

	check(&target, program, "the program");
	if (program && target.exists)
		check_interpreter(&target, program);
	for (command++; *command; command++)
		check_argument(&target, ".", *command, "a file that the program's arguments name");
	check(&target, "/proc/self/fd/0", "the program's stdin");
	return target.err;
}

static void check_open_files(struct target *target, const char *process)
{
	g_autofree char *folder = g_build_filename(process, "fd", NULL);
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	const char *name;

	while (listing && (name = g_dir_read_name(listing))) {
		g_autofree char *path = g_build_filename(folder, name, NULL);

		check(target, path, "a file that the process has open");
	}
}

int inputs_check_process(const char *output, unsigned pid)
{
	struct target target = target_at(output);
	g_autofree char *process = g_strdup_printf("/proc/%u", pid);
	g_autofree char *executable = g_build_filename(process, "exe", NULL);
	g_autofree char *folder = g_build_filename(process, "cwd", NULL);
	g_autofree char *listed = g_build_filename(process, "cmdline", NULL);
	g_autofree char *arguments = NULL;
	size_t size = 0;

	check(&target, executable, "the process's executable");
	if (g_file_get_contents(listed, &arguments, &size, NULL))
		for (size_t at = 0; at < size; at += strlen(arguments + at) + 1)
			check_argument(&target, folder, arguments + at,
				       "a file that the process's arguments name");
	if (target.exists)
		check_open_files(&target, process);
	return target.err;
}

int inputs_check_recording(const char *output, const struct recording *recording)
{
	struct target target = target_at(output);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	if (!target.exists)
		return 0;
	ARRAY_EACH(frame, recording->frames) {
		if (frame->module && g_hash_table_add(seen, frame->module))
			check(&target, frame->module, "the program or one of its libraries");
		if (frame->file && g_hash_table_add(seen, frame->file))
			check(&target, frame->file, "a source file of the program");
	}
	return target.err;
}

int inputs_check_database(const char *output)
{
	static const char *const names[] = { HOME_DATABASE, HOME_DATABASE "-journal",
					     HOME_DATABASE "-wal", HOME_DATABASE "-shm" };
	struct target target = target_at(output);

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *path = home_path(names[i]);

		check(&target, path, "the sweep database");
	}
	return target.err;
}

int inputs_check_installed_models(const char *output)
{
	static const char *const origins[] = { "trained", "imported" };
	struct target target = target_at(output);

	for (size_t i = 0; i < G_N_ELEMENTS(origins) && target.exists; i++) {
		g_autoptr(GPtrArray) paths = home_model_paths(origins[i]);

		for (size_t k = 0; k < paths->len; k++)
			check(&target, paths->pdata[k], "an installed model");
	}
	return target.err;
}
