#include "workflow/try_offer.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/suggest.h"
#include "collector/host.h"
#include "workflow/remedy_files.h"

#define PRELOAD "LD_PRELOAD="
/* In --only: the user's own remedies, which are always tried. */
#define OWN "with"

/* The loader only complains of a library that it cannot preload. Asked for a list, it runs nothing.
 */
static bool can_preload(const char *library)
{
	g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", library, TRUE);
	g_autofree char *complaint = NULL;

	environment = g_environ_setenv(environment, "LD_TRACE_LOADED_OBJECTS", "1", TRUE);
	return g_spawn_sync(NULL, (char *[]){ "/bin/sh", "-c", ":", NULL }, environment,
			    G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &complaint, NULL, NULL) &&
	       !strstr(complaint, library);
}

static int check_libraries(const char *setting)
{
	g_auto(GStrv) libraries = g_strsplit_set(
		g_str_has_prefix(setting, PRELOAD) ? setting + strlen(PRELOAD) : "", ": ", -1);

	for (char **library = libraries; *library; library++)
		if (**library && !can_preload(*library))
			return error_set(
				-EINVAL,
				"--with: `%s` cannot be preloaded; give the path of a shared library, with no space in it",
				*library);
	return 0;
}

static int add_users_own(struct remedies *remedies, const struct try_request *request)
{
	ARRAY_EACH(line, request->against)
		remedies_add_command(remedies, *line);
	ARRAY_EACH(text, request->with) {
		int err = remedies_add_settings(remedies, *text);

		if (err)
			return err;

		struct remedy *own = &remedies->at[remedies->n - 1];

		if (request->build)
			remedy_split_build_settings(own);
		for (char **setting = own->settings; *setting && !err; setting++)
			err = check_libraries(*setting);
		if (err)
			return err;
	}
	return 0;
}

static int refuse_name(const struct remedies *remedies, const char *name)
{
	struct suggestion suggestion = { .word = name };
	g_autoptr(GString) names = g_string_new(OWN);

	ARRAY_EACH(remedy, *remedies) {
		suggestion_offer(&suggestion, remedy->name);
		g_string_append_printf(names, ", %s", remedy->name);
	}
	if (suggestion.best)
		return error_set(-EINVAL, "--only knows no remedy `%s`; did you mean %s?", name,
				 suggestion.best);
	return error_set(-EINVAL, "--only knows no remedy `%s`; choose from %s", name, names->str);
}

static int keep_named(struct remedies *remedies, const struct try_request *request)
{
	g_auto(GStrv) names = g_strsplit(request->only, ",", -1);

	ARRAY_EACH(remedy, *remedies) {
		remedy->standing = REMEDY_UNFIT;
		remedy->excuse = "--only leaves it out";
	}
	for (char **name = names; *name; name++) {
		struct remedy *remedy = remedies_find(remedies, g_strstrip(*name));

		if (!g_ascii_strcasecmp(*name, OWN))
			continue;
		if (!remedy)
			return refuse_name(remedies, *name);
		if (remedy_needs_build(remedy) && !request->build)
			return error_set(-EINVAL,
					 "%s rebuilds the program; say how with --build CMD",
					 remedy->name);
		remedy->standing = REMEDY_WANTED;
	}
	return 0;
}

int try_offer_read(struct remedies *remedies, const struct try_request *request)
{
	if (request->all && request->only)
		return error_set(-EINVAL, "both --all and --only were given; leave one out");
	if (request->against.n && (request->build || request->all || request->only))
		return error_set(
			-EINVAL,
			"--against only compares commands; leave out --build, --all and --only");
	if (request->against.n)
		return add_users_own(remedies, request);

	int err = remedies_add_built_in(remedies);

	if (!err)
		err = remedy_files_read(remedies, request->remedy_file);
	if (!err && request->only)
		err = keep_named(remedies, request);
	ARRAY_EACH(remedy, *remedies)
		remedy_fit_cpus(remedy, host_cpu_count());
	return err ? err : add_users_own(remedies, request);
}

bool try_offer_follows_costs(const struct try_request *request)
{
	return !request->all && !request->only && !request->against.n;
}

void try_offer_locate(struct remedy *remedy, struct attempt *attempt)
{
	g_autofree char *wrapper =
		*remedy->wrapper ? g_find_program_in_path(*remedy->wrapper) : NULL;
	char **library = remedy->libraries;

	while (*library && !can_preload(*library))
		library++;

	const char *missing = *remedy->wrapper && !wrapper ? *remedy->wrapper
			      : *library		   ? NULL
							   : *remedy->libraries;

	if (missing && remedy->package)
		attempt_settle(attempt, TRIAL_UNAVAILABLE, "install the package %s",
			       remedy->package);
	else if (missing)
		attempt_settle(attempt, TRIAL_UNAVAILABLE, "%s is not installed", missing);
	else if (*library)
		remedy_preload(remedy, *library);
}
