#include "workflow/try_builds.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/shell.h"
#include "workflow/try_timing.h"

/* A build with flags hangs once it takes this many times the plain one, and some seconds more. */
#define BUILD_PATIENCE 50
#define EXTRA_PATIENCE_SECONDS 120
/* The runs that one with a profile is expected to cost. */
#define TRAINING_RUNS 2

static void add_path(struct try_builds *builds, const char *name)
{
	g_autofree char *path = name ? realpath(name, NULL) : NULL;

	if (!path)
		return;
	ARRAY_EACH(known, builds->paths)
		if (!strcmp(*known, path))
			return;
	*ARRAY_ADD(builds->paths) = g_steal_pointer(&path);
}

static bool is_program(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) &&
	       g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* The program, any that it may start as `taskset` or a shell does, and what samples fell in. */
static void list_paths(struct try_builds *builds, const struct advice *advice)
{
	char *const *command = builds->runs->program.command;
	g_autofree char *program = g_find_program_in_path(*command);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	add_path(builds, program);
	for (command++; *command; command++) {
		g_auto(GStrv) words = g_strsplit_set(*command, " \t\n|&;()", -1);

		for (char **word = words; *word; word++)
			if (strchr(*word, '/') && is_program(*word))
				add_path(builds, *word);
	}
	if (!advice)
		return;
	ARRAY_EACH(function, advice->account->functions) {
		const struct frame *frame = &function->frame;

		/* A path below the working folder is relative. */
		if (frame->module && !frame->script &&
		    (!frame->system || !g_path_is_absolute(frame->module)) &&
		    g_hash_table_add(seen, frame->module))
			add_path(builds, frame->module);
	}
}

static int take(struct try_builds *builds, struct snapshot *snapshot)
{
	int err = 0;

	snapshot_clear(snapshot);
	for (size_t i = 0; i < builds->paths.n && !err; i++)
		err = snapshot_add(snapshot, builds->paths.at[i], builds->runs->folder);
	builds->present = err ? NULL : snapshot;
	return err;
}

static int run_build(struct try_builds *builds, const char *line, double seconds)
{
	builds->count++;
	builds->altered = true;
	builds->present = NULL;
	return try_runs_shell(builds->runs, line, seconds);
}

/* The budget cannot stop it, since it would only have to be made again. */
static int build_plain(struct try_builds *builds)
{
	struct try_runs *runs = builds->runs;
	double started = clock_seconds(), deadline = runs->deadline;

	runs->deadline = INFINITY;

	int err = run_build(builds, runs->program.build, INFINITY);

	runs->deadline = deadline;
	builds->seconds = clock_seconds() - started;
	builds->altered = err == -EINTR;
	if (err == -ECHILD)
		return error_set(-EINVAL, "the build failed: %s; run `%s` to see more",
				 error_text(), runs->program.build);
	builds->plain_made |= !err;
	return err ? err : take(builds, &builds->plain);
}

int try_builds_begin(struct try_builds *builds, const struct advice *advice)
{
	int err = 0;

	list_paths(builds, advice);
	if (!builds->has_original)
		err = take(builds, &builds->original);
	builds->has_original = true;
	if (err)
		return err;
	return builds->plain_made ? take(builds, &builds->plain) : build_plain(builds);
}

static struct variant_build *find_variant(const struct try_builds *builds,
					  const struct recipe *recipe)
{
	g_autofree char *line = recipe_compile_line(recipe, &builds->runs->program, false);

	ARRAY_EACH(variant, builds->variants)
		if (!strcmp((*variant)->line, line))
			return *variant;
	return NULL;
}

/* The line with the profile's folder set. The caller g_free()s it. */
static char *with_folder(const char *line, const char *folder)
{
	GString *whole = g_string_new(PROFILE_VARIABLE "=");

	shell_append_word(whole, folder);
	g_string_append_printf(whole, "; %s", line);
	return g_string_free(whole, FALSE);
}

/* A step that fails settles the attempt. */
static int settle(int err, struct attempt *attempt, enum trial_verdict verdict, const char *step)
{
	if (err != -ECHILD)
		return err;
	attempt_settle(attempt, verdict, "%s: %s", step, error_text());
	return 0;
}

static int compile(struct try_builds *builds, const struct recipe *recipe, const char *folder,
		   bool for_training, struct snapshot *files, struct attempt *attempt)
{
	g_autofree char *step = recipe_compile_line(recipe, &builds->runs->program, for_training);
	g_autofree char *line = with_folder(step, folder);
	int err =
		run_build(builds, line, BUILD_PATIENCE * builds->seconds + EXTRA_PATIENCE_SECONDS);

	if (!err)
		err = take(builds, files);
	if (!err && files->n < builds->plain.n)
		err = error_set(-ECHILD, "it did not make the program");
	builds->present = NULL;
	return settle(err, attempt, TRIAL_FAILED, "the build failed");
}

static bool holds_raw_profile(const char *folder)
{
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

	for (const char *name; listing && (name = g_dir_read_name(listing));)
		if (g_str_has_suffix(name, ".profraw"))
			return true;
	return false;
}

static int merge_profiles(struct try_builds *builds, const char *folder, struct attempt *attempt)
{
	struct program *program = &builds->runs->program;
	g_autofree char *rust_folder = g_build_filename(folder, RUST_PROFILE_FOLDER, NULL);

	program->clang_profiles = holds_raw_profile(folder);
	program->rust_profiles = holds_raw_profile(rust_folder);

	g_autofree char *step = program_merge_line(program);
	g_autofree char *line = step ? with_folder(step, folder) : NULL;
	int err = line ? try_runs_shell(builds->runs, line, INFINITY) : 0;

	return settle(
		err, attempt, TRIAL_UNAVAILABLE,
		program->rust_profiles
			? "it needs rustc's own llvm-profdata (rustup component add llvm-tools)"
			: "it needs clang's own llvm-profdata (install the package llvm)");
}

static int write_profile(struct try_builds *builds, const struct recipe *recipe, const char *folder,
			 struct attempt *attempt)
{
	struct snapshot files = { 0 };
	int err = compile(builds, recipe, folder, true, &files, attempt);
	bool built = !err && attempt->verdict == TRIAL_OPEN;

	/* Every compiler puts the profile's place into the program. */
	builds->flags_ignored = built && !builds->flags_work && !snapshot_mentions(&files, folder);
	snapshot_clear(&files);
	if (!built || builds->flags_ignored)
		return err;
	builds->flags_work = true;
	err = settle(try_timing_train(builds->runs), attempt, TRIAL_FAILED,
		     "the run for the profile failed");
	return err || attempt->verdict != TRIAL_OPEN ? err
						     : merge_profiles(builds, folder, attempt);
}

static void variant_build_free(struct variant_build *variant)
{
	snapshot_clear(&variant->files);
	g_free(variant->line);
	g_free(variant);
}

static int make_variant(struct try_builds *builds, const struct recipe *recipe,
			struct attempt *attempt)
{
	g_autofree char *folder =
		g_strdup_printf("%s/profile-%u", builds->runs->folder, builds->count);
	int err = recipe_is_profile_guided(recipe) ? write_profile(builds, recipe, folder, attempt)
						   : 0;

	if (err || attempt->verdict != TRIAL_OPEN || builds->flags_ignored)
		return err;

	struct variant_build *variant = g_new0(struct variant_build, 1);

	variant->line = recipe_compile_line(recipe, &builds->runs->program, false);
	err = compile(builds, recipe, folder, false, &variant->files, attempt);
	if (err || attempt->verdict != TRIAL_OPEN) {
		variant_build_free(variant);
		return err;
	}
	*ARRAY_ADD(builds->variants) = variant;
	builds->flags_tried = true;
	if (snapshot_same(&variant->files, &builds->plain))
		attempt_settle(attempt, TRIAL_SAME, "the build gave the same program");
	else
		builds->flags_work = true;
	return 0;
}

int try_builds_make(struct try_builds *builds, const struct recipe *recipe, double seconds,
		    struct attempt *attempt)
{
	if (!recipe_needs_build(recipe) || find_variant(builds, recipe))
		return 0;

	/* With the plain build that must follow. */
	double needed = builds->seconds * (builds->altered ? 1 : 2);

	if (recipe_is_profile_guided(recipe))
		needed += builds->seconds + TRAINING_RUNS * builds->runs->run_seconds;

	int err = builds->flags_ignored ? 0
		  : needed > seconds	? -ETIME
					: make_variant(builds, recipe, attempt);

	if (builds->flags_ignored)
		attempt_settle(attempt, TRIAL_UNAVAILABLE, "the build ignored the flags");
	return err;
}

int try_builds_install(struct try_builds *builds, const struct recipe *recipe)
{
	const struct variant_build *variant =
		recipe_needs_build(recipe) ? find_variant(builds, recipe) : NULL;
	const struct snapshot *files = variant ? &variant->files : &builds->plain;
	/* What no sample fell in is not copied, and has to be as the plain build leaves it. */
	int err = builds->altered ? build_plain(builds) : 0;

	if (!err)
		err = snapshot_restore(files, builds->present);
	builds->present = err ? NULL : files;
	return err;
}

int try_builds_end(struct try_builds *builds)
{
	int err = builds->altered ? build_plain(builds) : 0;

	if (err == -EINTR)
		err = error_set(
			-ECANCELED,
			"the last build was interrupted, so objects with other flags may be left; run `%s`",
			builds->runs->program.build);

	/* The plain files first: their times fit the objects, and stay if the originals are alike.
	 */
	int plain_err = snapshot_restore(&builds->plain, NULL);
	int original_err = snapshot_restore(&builds->original, NULL);

	ARRAY_EACH(variant, builds->variants)
		variant_build_free(*variant);
	ARRAY_FREE(builds->variants);
	snapshot_clear(&builds->plain);
	snapshot_clear(&builds->original);
	ARRAY_FREE_TEXTS(builds->paths);
	return original_err ? original_err : plain_err ? plain_err : err;
}
