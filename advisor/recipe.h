/* Remedies that are applied together, as an environment and as lines for a shell. The caller
 * g_free()s each line, and g_strfreev()s each list. */
#pragma once

#include "advisor/remedy.h"

enum {
	RECIPE_MOST_REMEDIES = 8,
};

/* An empty one is the program as it is. */
struct recipe {
	const struct remedy *at[RECIPE_MOST_REMEDIES];
	size_t n;
};

/* The program, and how the user runs and builds it. */
struct program {
	char *const *command;
	char **environment;
	const char *input;	     /* the file that is its stdin, or NULL */
	const char *build, *prepare; /* shell lines, or NULL */
	/* Its compilers write raw profiles, which must be merged before a build can use them. */
	bool clang_profiles, rust_profiles;
};

/* The lines of a profile-guided build have the profile's folder in this shell variable. */
#define PROFILE_VARIABLE "profile"
#define RUST_PROFILE_FOLDER "rust"

/* With `remedy` last, in place of its rivals. A full recipe stays as it is. */
struct recipe recipe_with(const struct recipe *recipe, const struct remedy *remedy);
bool recipe_has(const struct recipe *recipe, const struct remedy *remedy);
bool recipe_needs_build(const struct recipe *recipe);
bool recipe_is_profile_guided(const struct recipe *recipe);

char **recipe_environment(const struct recipe *recipe, const struct program *program);
/* What to execute in that environment. */
char **recipe_words(const struct recipe *recipe, const struct program *program);
/* Both as one line, with the program's stdin. */
char *recipe_run_line(const struct recipe *recipe, const struct program *program);

/* One run of the build. With `for_training`, the program will write a profile. */
char *recipe_compile_line(const struct recipe *recipe, const struct program *program,
			  bool for_training);
/* NULL if the profiles need no merging. */
char *program_merge_line(const struct program *program);
/* All the steps of its build; NULL if it needs none. */
char *recipe_build_line(const struct recipe *recipe, const struct program *program);
