#include "kernels/support/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "kernels/support/fingerprint.h"
#include "kernels/support/plug_in.h"

#pragma weak advise_kernel_sets

static ARRAY(const struct pathology *) pathologies;
static ARRAY(struct catalogue_family) families;

static bool cpu_runs(unsigned isa_level)
{
#ifdef __x86_64__
	bool level3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
		      __builtin_cpu_supports("bmi2");
	bool level4 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
		      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");

	return isa_level < 3 || (level3 && (isa_level == 3 || level4));
#else
	return isa_level == 0;
#endif
}

static int compare_pathologies(const void *a, const void *b)
{
	return strcmp((*(const struct pathology *const *)a)->name,
		      (*(const struct pathology *const *)b)->name);
}

static int compare_families(const void *a, const void *b)
{
	const struct catalogue_family *left = a, *right = b;
	int order = strcmp(left->pathology_name, right->pathology_name);

	return order ? order : strcmp(left->name, right->name);
}

static void add_pathology(const struct pathology *pathology)
{
	ARRAY_EACH(known, pathologies)
		if (!strcmp((*known)->name, pathology->name))
			return;
	*ARRAY_ADD(pathologies) = pathology;
}

static void add_build(const struct kernel_set *set, const struct kernel_family *family,
		      uint32_t plug_in_fingerprint)
{
	struct catalogue_family fresh = {
		.pathology = set->pathology,
		.pathology_name = set->pathology->name ? set->pathology->name : "",
		.name = family->name,
	};
	struct catalogue_family *entry = NULL;

	ARRAY_EACH(known, families)
		if (!compare_families(known, &fresh))
			entry = known;
	if (!entry) {
		entry = ARRAY_ADD(families);
		*entry = fresh;
		if (!plug_in_fingerprint)
			entry->fingerprint = fingerprint_built_in(fresh.pathology_name);
	}
	entry->fingerprint += plug_in_fingerprint;
	if (entry->n_builds < G_N_ELEMENTS(entry->builds))
		entry->builds[entry->n_builds++] = (struct kernel_build){ set->flavour, family };
}

/* The kernels of the program itself, which may have none, are a plug-in with no fingerprint. */
static struct plug_in built_in(void)
{
	struct plug_in own = { 0 };

	if (advise_kernel_sets)
		own.sets = advise_kernel_sets(&own.n);
	return own;
}

static void add_pathologies(struct plug_in from)
{
	const struct kernel_set *const *sets = from.sets;

	for (size_t i = 0; i < from.n; i++)
		if (sets[i]->pathology->name)
			add_pathology(sets[i]->pathology);
	if (pathologies.n)
		qsort(pathologies.at, pathologies.n, sizeof(void *), compare_pathologies);
}

static void add_families(struct plug_in from)
{
	const struct kernel_set *const *sets = from.sets;

	for (size_t i = 0; i < from.n; i++)
		for (size_t f = 0; f < sets[i]->n_families && cpu_runs(sets[i]->isa_level); f++)
			add_build(sets[i], &sets[i]->families[f], from.fingerprint);
	if (families.n)
		qsort(families.at, families.n, sizeof(*families.at), compare_families);
}

const struct pathology *const *catalogue_pathologies(size_t *n)
{
	if (!pathologies.n)
		add_pathologies(built_in());
	*n = pathologies.n;
	return pathologies.at;
}

const struct catalogue_family *catalogue_families(size_t *n)
{
	if (!families.n)
		add_families(built_in());
	*n = families.n;
	return families.at;
}

const struct pathology *catalogue_find(const char *name)
{
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);
	const struct pathology *found = NULL;
	char *plain = g_strdelimit(g_strstrip(g_strdup(name)), "_ ", '-');

	for (size_t i = 0; i < n; i++)
		if (!g_ascii_strcasecmp(all[i]->name, plain))
			found = all[i];
	g_free(plain);
	return found;
}

int catalogue_load(const char *path)
{
	struct plug_in plug_in;
	size_t n;
	int err = plug_in_load(&plug_in, path);

	if (err)
		return err;
	catalogue_pathologies(&n);
	catalogue_families(&n);
	add_pathologies(plug_in);
	add_families(plug_in);
	return 0;
}
