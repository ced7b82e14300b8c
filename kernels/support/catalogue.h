/* Every pathology and kernel of this program, and of the libraries loaded into it. */
#pragma once

#include "kernels/kernel.h"

/* One family, in each flavour that this CPU can run. */
struct catalogue_family {
	const struct pathology *pathology;
	const char *pathology_name; /* "" for the healthy set */
	const char *name;
	uint32_t fingerprint; /* changes with its source, or with the plug-in that holds it */
	size_t n_builds;
	struct kernel_build {
		const char *flavour;
		const struct kernel_family *family;
	} builds[8];
};

/* Both lists are sorted by name, and stay valid until the next catalogue_load(). */
const struct pathology *const *catalogue_pathologies(size_t *n);
const struct catalogue_family *catalogue_families(size_t *n);

/* Finds a pathology in any letter case, with "_" or " " for "-". NULL if there is none. */
const struct pathology *catalogue_find(const char *name);

/* Adds the pathologies of a user's shared library. Returns 0 or a negative errno. */
int catalogue_load(const char *path);
