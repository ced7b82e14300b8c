#include "kernels/support/catalogue.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"

typedef const struct kernel_set *const *(*kernel_sets_function)(size_t *n);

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

static void add_build(const struct kernel_set *set, const struct kernel_family *family)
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
	}
	if (entry->n_builds < G_N_ELEMENTS(entry->builds))
		entry->builds[entry->n_builds++] = (struct kernel_build){ set->flavour, family };
}

static void add_pathologies(kernel_sets_function list)
{
	size_t n = 0;
	const struct kernel_set *const *sets = list ? list(&n) : NULL;

	for (size_t i = 0; i < n; i++)
		if (sets[i]->pathology->name)
			add_pathology(sets[i]->pathology);
	if (pathologies.n)
		qsort(pathologies.at, pathologies.n, sizeof(void *), compare_pathologies);
}

static void add_families(kernel_sets_function list)
{
	size_t n = 0;
	const struct kernel_set *const *sets = list ? list(&n) : NULL;

	for (size_t i = 0; i < n; i++)
		for (size_t f = 0; f < sets[i]->n_families && cpu_runs(sets[i]->isa_level); f++)
			add_build(sets[i], &sets[i]->families[f]);
	if (families.n)
		qsort(families.at, families.n, sizeof(*families.at), compare_families);
}

const struct pathology *const *catalogue_pathologies(size_t *n)
{
	if (!pathologies.n)
		add_pathologies(advise_kernel_sets);
	*n = pathologies.n;
	return pathologies.at;
}

const struct catalogue_family *catalogue_families(size_t *n)
{
	if (!families.n)
		add_families(advise_kernel_sets);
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

static const char *set_flaw(const struct kernel_set *set)
{
	if (set->abi != KERNEL_ABI)
		return "it was built against another version of <advise/kernel.h>; rebuild it";

	const struct pathology *words = set->pathology;

	if (words->name && !g_regex_match_simple("^[a-z0-9][a-z0-9-]*$", words->name, 0, 0))
		return "a pathology's name may hold only a-z, 0-9 and '-'";
	if (words->name && (!words->headline || !words->help))
		return "give each pathology a .headline and a .help";
	for (size_t f = 0; f < set->n_families; f++)
		if (!set->families[f].name || !set->families[f].setup || !set->families[f].fast)
			return "give each family a .name, a .setup and a .fast";
	return NULL;
}

int catalogue_load(const char *path)
{
	char *absolute = g_canonicalize_filename(path, NULL); /* or dlopen searches elsewhere */
	void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
	kernel_sets_function list;
	size_t n;

	g_free(absolute);
	if (!library)
		return error_set(-ENOEXEC,
				 "cannot load kernels: %s; build them with `cc -O2 -shared -fPIC`",
				 dlerror());
	*(void **)&list = dlsym(library, "advise_kernel_sets");
	dlclose(library); /* its code stays, through RTLD_NODELETE */
	if (!list)
		return error_set(-ENOEXEC,
				 "%s holds no kernels; end its source with KERNEL_REGISTER", path);

	const struct kernel_set *const *sets = list(&n);

	for (size_t i = 0; i < n; i++)
		if (set_flaw(sets[i]))
			return error_set(-EINVAL, "cannot use %s: %s", path, set_flaw(sets[i]));
	catalogue_pathologies(&n);
	catalogue_families(&n);
	add_pathologies(list);
	add_families(list);
	return 0;
}
