#include "advisor/recipe.h"

#include <string.h>

#include "base/shell.h"

#define FOLDER_MARK "{profile}"
#define FOLDER "\"$" PROFILE_VARIABLE "\""
#define THEN " &&\n"

/* How one family of compilers takes its flags. */
static const struct compilers {
	const char *variables[5];
	size_t flags_offset; /* in a remedy */
	/* A variable replaces the build's default, so other flags would come without any level. */
	const char *level, *any_level, *good_levels; /* a flag, and two patterns */
	const char *training, *trained;
} compilers[] = {
	{ { "CFLAGS", "CXXFLAGS", "FFLAGS", "LDFLAGS" },
	  offsetof(struct remedy, flags),
	  "-O2",
	  "(^| )-O",
	  "-O(2|3|fast)\\b",
	  "-fprofile-generate=" FOLDER_MARK,
	  /* Threads make counts inexact; and code that never ran must not trip -Werror. */
	  "-fprofile-use=" FOLDER_MARK " -fprofile-correction -w" },
	{ { "RUSTFLAGS" },
	  offsetof(struct remedy, rust_flags),
	  "-Copt-level=3",
	  "opt-level",
	  "opt-level=[23]",
	  "-Cprofile-generate=" FOLDER_MARK "/" RUST_PROFILE_FOLDER,
	  "-Cprofile-use=" FOLDER_MARK "/" RUST_PROFILE_FOLDER "/default.profdata" },
};

struct recipe recipe_with(const struct recipe *recipe, const struct remedy *remedy)
{
	struct recipe result = { 0 };

	for (size_t i = 0; i < recipe->n; i++)
		if (!remedies_are_rivals(recipe->at[i], remedy))
			result.at[result.n++] = recipe->at[i];
	if (result.n < RECIPE_MOST_REMEDIES)
		result.at[result.n++] = remedy;
	return result;
}

bool recipe_has(const struct recipe *recipe, const struct remedy *remedy)
{
	for (size_t i = 0; i < recipe->n; i++)
		if (recipe->at[i] == remedy)
			return true;
	return false;
}

bool recipe_needs_build(const struct recipe *recipe)
{
	for (size_t i = 0; i < recipe->n; i++)
		if (remedy_needs_build(recipe->at[i]))
			return true;
	return false;
}

bool recipe_is_profile_guided(const struct recipe *recipe)
{
	for (size_t i = 0; i < recipe->n; i++)
		if (recipe->at[i]->profile_guided)
			return true;
	return false;
}

static char **apply_setting(char **environment, const char *setting)
{
	g_autofree char *name = g_strndup(setting, shell_setting_name(setting));
	const char *value = setting + strlen(name) + 1, *old = g_environ_getenv(environment, name);
	/* In these lists the first library wins, and the last tunable. */
	bool joins = old && *old && *value;
	g_autofree char *joined =
		joins && !strcmp(name, "LD_PRELOAD")	   ? g_strconcat(value, ":", old, NULL)
		: joins && !strcmp(name, "GLIBC_TUNABLES") ? g_strconcat(old, ":", value, NULL)
							   : g_strdup(value);

	return g_environ_setenv(environment, name, joined, TRUE);
}

char **recipe_environment(const struct recipe *recipe, const struct program *program)
{
	char **environment = g_strdupv(program->environment);

	for (size_t i = 0; i < recipe->n; i++)
		for (char **setting = recipe->at[i]->settings; *setting; setting++)
			environment = apply_setting(environment, *setting);
	return environment;
}

char **recipe_words(const struct recipe *recipe, const struct program *program)
{
	if (recipe->n && recipe->at[0]->command)
		return g_strdupv((char *[]){ "sh", "-c", recipe->at[0]->command, NULL });

	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	for (size_t i = 0; i < recipe->n; i++)
		g_strv_builder_addv(words, (const char **)recipe->at[i]->wrapper);
	g_strv_builder_addv(words, (const char **)program->command);
	return g_strv_builder_end(words);
}

static void append_setting(GString *line, const char *setting)
{
	shell_append_setting(line, setting);
	g_string_append_c(line, ' ');
}

char *recipe_run_line(const struct recipe *recipe, const struct program *program)
{
	g_auto(GStrv) environment = recipe_environment(recipe, program);
	g_auto(GStrv) words = recipe_words(recipe, program);
	GString *line = g_string_new(NULL);

	for (char **setting = environment; *setting; setting++)
		if (!g_strv_contains((const char *const *)program->environment, *setting))
			append_setting(line, *setting);
	for (char **word = words; *word; word++)
		shell_append_word(g_string_append(line, word == words ? "" : " "), *word);
	if (program->input)
		shell_append_word(g_string_append(line, " <"), program->input);
	return g_string_free(line, FALSE);
}

static void append_flag(GString *flags, const char *flag)
{
	g_string_append_printf(flags, "%s%s", g_str_has_suffix(flags->str, "=") ? "" : " ", flag);
}

/* "CFLAGS=...", with the user's own flags first. */
static char *flags_setting(const struct recipe *recipe, const struct program *program,
			   const struct compilers *family, const char *variable, bool for_training)
{
	const char *users = g_environ_getenv(program->environment, variable);
	bool has_level = users && g_regex_match_simple(family->good_levels, users, 0, 0);
	GString *setting = g_string_new(NULL);

	g_string_printf(setting, "%s=%s", variable, users ? users : "");
	for (size_t i = 0; i < recipe->n; i++)
		for (char **flag = G_STRUCT_MEMBER(char **, recipe->at[i], family->flags_offset);
		     *flag; flag++) {
			has_level |= g_regex_match_simple(family->any_level, *flag, 0, 0);
			append_flag(setting, *flag);
		}
	if (!has_level)
		append_flag(setting, family->level);
	if (recipe_is_profile_guided(recipe))
		append_flag(setting, for_training ? family->training : family->trained);
	return g_string_free(setting, FALSE);
}

char *recipe_compile_line(const struct recipe *recipe, const struct program *program,
			  bool for_training)
{
	GString *line = g_string_new(NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++)
		for (const char *const *variable = compilers[i].variables; *variable; variable++) {
			g_autofree char *setting = flags_setting(recipe, program, &compilers[i],
								 *variable, for_training);

			append_setting(line, setting);
		}
	/* The braces have put the mark in single quotes. */
	g_string_replace(line, FOLDER_MARK "' ", "'" FOLDER " ", 0);
	g_string_replace(line, FOLDER_MARK, "'" FOLDER "'", 0);
	for (size_t i = 0; i < recipe->n; i++)
		for (char **setting = recipe->at[i]->build_settings; *setting; setting++)
			append_setting(line, *setting);
	shell_append_word(g_string_append(line, "sh -c "), program->build);
	return g_string_free(line, FALSE);
}

static void append_merge(GString *line, const char *settings, const char *folder)
{
	g_string_append_printf(line, "%s%sllvm-profdata merge -o %s/default.profdata %s/*.profraw",
			       line->len ? THEN : "", settings, folder, folder);
}

char *program_merge_line(const struct program *program)
{
	GString *line = g_string_new(NULL);

	if (program->clang_profiles)
		append_merge(line, "", FOLDER);
	/* The tool must be as new as the compiler, and rustup keeps it off the PATH. */
	if (program->rust_profiles)
		append_merge(line, "PATH=\"$(rustc --print target-libdir)/../bin:$PATH\" ",
			     FOLDER "/" RUST_PROFILE_FOLDER);
	return g_string_free(line, !line->len);
}

char *recipe_build_line(const struct recipe *recipe, const struct program *program)
{
	if (!recipe_needs_build(recipe))
		return NULL;

	g_autofree char *last = recipe_compile_line(recipe, program, false);

	if (!recipe_is_profile_guided(recipe))
		return g_steal_pointer(&last);

	g_autofree char *first = recipe_compile_line(recipe, program, true);
	g_autofree char *training = recipe_run_line(&(struct recipe){ 0 }, program);
	g_autofree char *merge = program_merge_line(program);
	GString *line = g_string_new(PROFILE_VARIABLE "=$(mktemp -d)" THEN);
	g_autoptr(GString) prepare = g_string_new(NULL);

	if (program->prepare)
		shell_append_word(g_string_append(prepare, THEN "sh -c "), program->prepare);
	/* The program's status need not be 0. */
	g_string_append_printf(line, "%s%s" THEN "{ %s >/dev/null || :; }%s" THEN "%s%s%s", first,
			       prepare->str, training, prepare->str, merge ? merge : "",
			       merge ? THEN : "", last);
	return g_string_free(line, FALSE);
}
