#include "workflow/workloads_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/error.h"
#include "base/file.h"
#include "base/map.h"
#include "base/suggest.h"
#include "collector/workload/runner.h"
#include "profile/sweep.h"
#include "workflow/lookup.h"

#define MOST_BYTES ((size_t)64 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPORTED_TIMEOUT 20.0
#define LONGEST_TIMEOUT 86400.0

enum key {
	KEY_FAULT,
	KEY_BEFORE,
	KEY_AFTER,
	KEY_LINEAGE,
	KEY_ALSO,
	KEY_INPUT,
	KEY_TIMING,
	KEY_TIMEOUT,
	KEYS,
};

static const char *const key_names[KEYS] = { "fault", "before", "after",  "lineage",
					     "also",  "input",	"timing", "timeout" };

struct reader {
	GKeyFile *keys;
	GHashTable *checksums; /* by path, since hundreds of workloads may run one program */
	struct command_pair *pair;
	char *values[KEYS]; /* of the pair's group; NULL if left out */
};

static int read_value(struct reader *reader, const char *key)
{
	struct suggestion suggestion = { .word = key };

	for (size_t k = 0; k < KEYS; k++) {
		suggestion_offer(&suggestion, key_names[k]);
		if (g_ascii_strcasecmp(key, key_names[k]) != 0)
			continue;
		if (reader->values[k])
			return error_set(-EINVAL, "`%s` is given twice; leave one out", key);
		reader->values[k] = g_strstrip(
			g_key_file_get_value(reader->keys, reader->pair->name, key, NULL));
		return *reader->values[k]
			       ? 0
			       : error_set(-EINVAL, "`%s` is empty; fill it in or leave it out",
					   key);
	}
	if (suggestion.best)
		return error_set(-EINVAL, "unknown key `%s`; did you mean %s?", key,
				 suggestion.best);
	return error_set(
		-EINVAL,
		"unknown key `%s`; the keys are fault, before, after, lineage, also, input, timing and timeout",
		key);
}

/* Makes the workload's version depend on what the file holds, if it is one. */
static void depend_on(struct reader *reader, const char *path)
{
	gpointer checksum = NULL;

	if (!g_hash_table_lookup_extended(reader->checksums, path, NULL, &checksum)) {
		g_autoptr(GMappedFile) file =
			file_is_regular(path) ? g_mapped_file_new(path, FALSE, NULL) : NULL;

		if (file)
			checksum = GSIZE_TO_POINTER(
				crc32_z(0, (const Bytef *)g_mapped_file_get_contents(file),
					g_mapped_file_get_length(file)));
		g_hash_table_insert(reader->checksums, g_strdup(path), checksum);
	}
	reader->pair->version =
		(uint32_t)hash_mix(reader->pair->version, GPOINTER_TO_SIZE(checksum));
}

static char *path_in(const char *folder, const char *name)
{
	return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

static bool is_program(const char *path)
{
	return file_is_regular(path) && !access(path, X_OK);
}

/* Where execvp() will find it, in the workload's folder and with its PATH; or NULL. */
static char *find_program(const char *folder, const struct command_line *line)
{
	const char *own = g_environ_getenv(line->settings, "PATH"), *ours = g_getenv("PATH");
	g_auto(GStrv) places = g_strsplit(strchr(line->words[0], '/') ? "."
					  : own			      ? own
					  : ours		      ? ours
								      : "/bin:/usr/bin",
					  ":", 0);

	for (char **place = places; *place; place++) {
		g_autofree char *start = path_in(folder, *place);
		g_autofree char *path = path_in(start, line->words[0]);

		if (is_program(path))
			return g_steal_pointer(&path);
	}
	return NULL;
}

/* A first argument may be a script. Other files may be the command's output, and do not count. */
static int depend_on_programs(struct reader *reader, const struct command_line *line)
{
	const char *folder = reader->pair->folder;
	g_autofree char *program = find_program(folder, line);

	if (!program)
		return error_set(-ENOENT, "there is no program `%s` %s; %s", line->words[0],
				 strchr(line->words[0], '/') ? "as seen from this file's folder"
							     : "in PATH",
				 "build it, make it executable or mend its path");
	depend_on(reader, program);
	for (char **word = line->words + 1; *word; word++) {
		g_autofree char *path = path_in(folder, *word);

		if (word == line->words + 1 || is_program(path))
			depend_on(reader, path);
	}
	for (char **setting = line->settings; *setting; setting++) {
		g_autofree char *path = path_in(folder, strchr(*setting, '=') + 1);

		if (is_program(path))
			depend_on(reader, path);
	}
	return 0;
}

static bool is_setting(const char *word)
{
	size_t name = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");

	return name && word[name] == '=';
}

static int refuse_shell_syntax(const char *text, char *const *words)
{
	static const char *const operators[] = { "|", "||", "&&", ";", "<", ">", ">>", "2>", NULL };

	for (; *words; words++) {
		g_autofree char *unquoted = g_strconcat(" ", *words, " ", NULL);

		if (g_strv_contains(operators, *words) && strstr(text, unquoted))
			return error_set(-EINVAL, "`%s` needs a shell; write sh -c '...'", *words);
	}
	return 0;
}

static int read_command(struct reader *reader, enum key key, struct command_line *line)
{
	g_autoptr(GError) error = NULL;
	size_t n = 0;

	if (!reader->values[key])
		return 0;
	if (!g_shell_parse_argv(reader->values[key], NULL, &line->settings, &error))
		return error_set(-EINVAL, "`%s`: %s", key_names[key], error->message);
	while (line->settings[n] && is_setting(line->settings[n]))
		n++;
	line->words = g_strdupv(line->settings + n);
	for (; line->settings[n]; n++)
		g_clear_pointer(&line->settings[n], g_free);

	if (!*line->words)
		return error_set(-EINVAL, "`%s` only sets variables; add a program",
				 key_names[key]);

	int err = refuse_shell_syntax(reader->values[key], line->words);

	if (!err)
		err = depend_on_programs(reader, line);
	return err ? error_set(err, "`%s`: %s", key_names[key], error_text()) : 0;
}

static int read_also(const char *text, char **also)
{
	if (!text)
		*also = g_strdup(ALSO_UNKNOWN);
	if (!text || !g_ascii_strcasecmp(text, "none"))
		return 0;

	g_auto(GStrv) names = g_strsplit(text, ",", 0);
	g_autoptr(GString) list = g_string_new(NULL);

	for (char **name = names; *name; name++) {
		const struct pathology *pathology;

		if (!*g_strstrip(*name))
			continue;
		if (pathology_lookup(*name, &pathology))
			return error_set(-ENOENT, "`also`: %s", error_text());
		g_string_append_printf(list, "%s%s", list->len ? "," : "", pathology->name);
	}
	*also = list->len ? g_strdup(list->str) : NULL;
	return 0;
}

static int read_timing(struct command_pair *pair, const char *timing, const char *timeout)
{
	char *end = NULL;

	pair->reported = timing && !g_ascii_strcasecmp(timing, "reported");
	if (timing && !pair->reported && g_ascii_strcasecmp(timing, "wall") != 0)
		return error_set(-EINVAL, "`timing` is wall or reported, not \"%s\"", timing);
	pair->timeout = timeout		 ? g_ascii_strtod(timeout, &end)
			: pair->reported ? REPORTED_TIMEOUT
					 : WORKLOAD_PATIENCE;
	if (timeout && (*end || !(pair->timeout > 0 && pair->timeout <= LONGEST_TIMEOUT)))
		return error_set(-EINVAL, "`timeout` is a number of seconds up to %g, not \"%s\"",
				 LONGEST_TIMEOUT, timeout);
	return 0;
}

static int read_input(struct reader *reader)
{
	struct command_pair *pair = reader->pair;

	if (!reader->values[KEY_INPUT])
		return 0;
	pair->input = path_in(pair->folder, reader->values[KEY_INPUT]);
	if (access(pair->input, R_OK))
		return error_set(-errno, "`input`: cannot read %s: %m", pair->input);
	if (!file_is_regular(pair->input) && strcmp(pair->input, "/dev/null") != 0)
		return error_set(-EINVAL, "`input`: %s is no plain file, and is read many times",
				 pair->input);
	depend_on(reader, pair->input);
	return 0;
}

static int read_group(struct reader *reader)
{
	struct command_pair *pair = reader->pair;
	char *const *values = reader->values;
	g_auto(GStrv) keys = g_key_file_get_keys(reader->keys, pair->name, NULL, NULL);
	int err = 0;

	for (char **key = keys; *key && !err; key++)
		err = read_value(reader, *key);
	if (err)
		return err;
	if (!values[KEY_AFTER])
		return error_set(-EINVAL, "`after` is missing; give the command without the fault");
	if (values[KEY_BEFORE] && !values[KEY_FAULT])
		return error_set(-EINVAL,
				 "`fault` is missing; name the pathology that `before` has");
	pair->lineage = g_strdup(values[KEY_LINEAGE] ? values[KEY_LINEAGE] : pair->name);
	for (size_t k = 0; k < KEYS; k++)
		if (k != KEY_TIMEOUT)
			pair->version = (uint32_t)hash_text(pair->version, values[k]);
	if (values[KEY_FAULT])
		err = pathology_lookup(values[KEY_FAULT], &pair->fault);
	if (!err)
		err = read_also(values[KEY_ALSO], &pair->also);
	if (!err)
		err = read_timing(pair, values[KEY_TIMING], values[KEY_TIMEOUT]);
	if (!err)
		err = read_command(reader, KEY_BEFORE, &pair->before);
	if (!err)
		err = read_command(reader, KEY_AFTER, &pair->after);
	return err ? err : read_input(reader);
}

/* GKeyFile would join two groups of one name. */
static int refuse_repeated_names(const struct command_pairs *earlier, const char *text)
{
	g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
	g_auto(GStrv) lines = g_strsplit(text, "\n", 0);

	ARRAY_EACH(pair, *earlier)
		g_hash_table_insert(files, pair->name, pair->file);
	for (char **line = lines; *line; line++) {
		if (*g_strstrip(*line) != '[' || !g_str_has_suffix(*line, "]"))
			continue;
		*strrchr(*line, ']') = '\0';

		const char *file = g_hash_table_lookup(files, *line + 1);

		if (file)
			return error_set(-EINVAL, "[%s] is already in %s; rename one", *line + 1,
					 file);
		g_hash_table_insert(files, *line + 1, "this file");
	}
	return 0;
}

static int parse(GKeyFile *keys, const struct command_pairs *earlier, const char *text, size_t size)
{
	g_autoptr(GError) error = NULL;

	if (!g_utf8_validate_len(text, size, NULL))
		return error_set(-EINVAL, "it is not text in UTF-8; save it as that");
	if (g_str_has_prefix(text, BYTE_ORDER_MARK))
		text += strlen(BYTE_ORDER_MARK);
	if (!g_key_file_load_from_data(keys, text, (gsize)-1, G_KEY_FILE_KEEP_TRANSLATIONS, &error))
		return error_set(-EINVAL, "%s; a workload is a line [NAME], then lines KEY = VALUE",
				 error->message);
	return refuse_repeated_names(earlier, text);
}

int workloads_file_read(struct command_pairs *pairs, const char *path)
{
	g_autoptr(GKeyFile) keys = g_key_file_new();
	g_autoptr(GHashTable) checksums =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autofree char *text = NULL;
	size_t size;
	int err = file_load(path, MOST_BYTES, &text, &size);

	if (err)
		return err;
	err = parse(keys, pairs, text, size);
	if (err)
		return error_set(err, "%s: %s", path, error_text());

	g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);

	if (!*groups)
		return error_set(-EINVAL, "%s has no workloads; each starts with a line [NAME]",
				 path);
	for (char **group = groups; *group; group++) {
		struct reader reader = { keys, checksums, .pair = ARRAY_ADD(*pairs) };

		reader.pair->file = g_strdup(path);
		reader.pair->name = g_strdup(*group);
		reader.pair->folder =
			file_is_regular(path) ? g_path_get_dirname(path) : g_strdup(".");
		err = read_group(&reader);
		for (size_t k = 0; k < KEYS; k++)
			g_free(reader.values[k]);
		if (err)
			return error_set(err, "%s: [%s]: %s", path, *group, error_text());
	}
	return 0;
}
