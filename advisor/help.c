#include "advisor/help.h"

#include <string.h>

#include "kernels/support/pathology_data.h"

static const struct language {
	const char *name;
	const char *files;	  /* patterns, in lower case */
	const char *interpreters; /* the same for the programs that run it */
} languages[] = {
	{ "c", "*.c *.h", "" },
	{ "c++", "*.cc *.cpp *.cxx *.c++ *.hh *.hpp *.hxx *.h++ *.ipp *.tpp *.tcc *.inl *.cppm",
	  "" },
	{ "rust", "*.rs", "" },
	{ "go", "*.go", "" },
	{ "fortran", "*.f *.for *.ftn *.f77 *.f90 *.f95 *.f03 *.f08", "" },
	{ "python", "*.py", "python python2* python3* pypy*" },
	{ "java", "*.java", "java" },
	{ "javascript", "*.js *.mjs *.cjs *.ts", "node nodejs" },
};

static bool matches_any(char *const *patterns, const char *text)
{
	for (; text && *patterns; patterns++)
		if (g_pattern_match_simple(*patterns, text))
			return true;
	return false;
}

static bool is_named(const char *patterns, const char *name)
{
	g_auto(GStrv) list = g_strsplit(patterns, " ", 0);
	g_autofree char *lower = name ? g_ascii_strdown(name, -1) : NULL;

	return matches_any(list, lower);
}

const char *place_language(const struct frame *place, const char *process)
{
	/* Only C++ puts parameters into a symbol, and its headers may be called as C's are. */
	bool has_parameters = place->function && !place->script && strchr(place->function, '(') &&
			      !strstr(place->function, ".(") && !is_named("*.rs", place->file);
	/* Without a line of the user's own, the time is the interpreter's. */
	bool interpreted = place->script || place->system;

	if (has_parameters && !interpreted)
		return "c++";
	for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
		if (interpreted && is_named(languages[i].interpreters, process))
			return languages[i].name;
	for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
		if (is_named(languages[i].files, place->file))
			return languages[i].name;
	return NULL;
}

/* A condition that the group does not make is met. */
static bool meets(const struct pathology_data *data, const char *group, const char *key,
		  const char *const *facts)
{
	g_auto(GStrv) patterns = pathology_data_words(data, group, key);
	bool met = !patterns;

	for (; !met && *facts; facts++)
		met = matches_any(patterns, *facts);
	return met;
}

void finding_fit_help(struct finding *finding, const char *const *modules)
{
	const char *language[] = { place_language(&finding->place, finding->process), NULL };
	const char *callee[] = { finding->callee, NULL };
	struct pathology_data data = pathology_data_read(finding->pathology, HELP_KIND);

	ARRAY_EACH(group, data.groups)
		if (meets(&data, *group, "languages", language) &&
		    meets(&data, *group, "calls", callee) &&
		    meets(&data, *group, "modules", modules)) {
			g_free(finding->help);
			finding->help = pathology_data_text(&data, *group, "text");
			break;
		}
	pathology_data_clear(&data);
}
