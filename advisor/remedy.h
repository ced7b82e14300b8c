/* A change that may speed a program up and leaves its source alone. Remedies are data beside their
 * pathology; docs/try.md has the keys. */
#pragma once

#include <stdbool.h>

#include "base/array.h"

enum remedy_standing {
	REMEDY_WANTED,
	REMEDY_IN_RESERVE, /* it is tried if a rival wins */
	REMEDY_UNFIT,
};

/* It owns its strings. No list is NULL, and each ends in NULL. */
struct remedy {
	char *name;
	char *text;		 /* a noun phrase: "the C locale" */
	char *caution, *package; /* or NULL */
	char **slots;	       /* two remedies that share one are rivals, and are never combined */
	bool needs_comparison; /* it cannot win unless its output was checked */
	bool users_own;	       /* from --with or --against */

	/* What it changes. */
	char **settings;  /* "NAME=value" */
	char **libraries; /* the names that the one to preload may have */
	char **wrapper;	  /* words before the program */
	char **flags, **rust_flags, **build_settings;
	bool profile_guided;
	char *command; /* a shell line in place of the program, or NULL */

	/* When it may help. */
	char **pathologies, **calls, **uses, **languages, **variables, **unless_variables;
	double removes; /* the share of those costs that it tends to save */
	double unseen;	/* the share of a run that it tends to save where none is seen */

	/* For the program in hand. */
	enum remedy_standing standing;
	double promise;	    /* the share of the run that it may save */
	const char *excuse; /* why it is not wanted; static text */
};

struct remedies {
	ARRAY_FIELDS(struct remedy);
};

/* Every int result is 0 or -EINVAL. A remedy replaces an earlier one of its name. */
int remedies_add_built_in(struct remedies *remedies);
/* From the text of a pathology's data. `origin` is for messages. */
int remedies_add_text(struct remedies *remedies, const char *text, const char *pathology,
		      const char *origin);
/* The user's "NAME=value", or several of them. */
int remedies_add_settings(struct remedies *remedies, const char *text);
void remedies_add_command(struct remedies *remedies, const char *line);
void remedies_clear(struct remedies *remedies);

/* In any letter case; NULL if there is none. */
struct remedy *remedies_find(const struct remedies *remedies, const char *name);

bool remedy_needs_build(const struct remedy *remedy);
bool remedies_are_rivals(const struct remedy *a, const struct remedy *b);
/* Adds the setting that preloads `library`. */
void remedy_preload(struct remedy *remedy, const char *library);
/* Gives the settings that compilers read, such as CFLAGS and CC, to the build. */
void remedy_split_build_settings(struct remedy *remedy);
/* Fills in {cpus} and {half}. */
void remedy_fit_cpus(struct remedy *remedy, unsigned cpus);
