#include "advisor/remedy.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/shell.h"
#include "kernels/support/pathology_data.h"

#define KIND "remedy"
#define KEY(name, field, form)                                                                     \
	{                                                                                          \
		(name), offsetof(struct remedy, field), (form)                                     \
	}

enum form {
	TEXT,
	WORDS,
	SETTINGS,
	SHARE,
	YES_OR_NO,
};

static const struct key {
	const char *name;
	size_t offset;
	enum form form;
} keys[] = {
	KEY("text", text, TEXT),
	KEY("caution", caution, TEXT),
	KEY("package", package, TEXT),
	KEY("slots", slots, WORDS),
	KEY("needs-comparison", needs_comparison, YES_OR_NO),
	KEY("set", settings, SETTINGS),
	KEY("preload", libraries, WORDS),
	KEY("wrapper", wrapper, WORDS),
	KEY("flags", flags, WORDS),
	KEY("rust-flags", rust_flags, WORDS),
	KEY("build-set", build_settings, SETTINGS),
	KEY("profile-guided", profile_guided, YES_OR_NO),
	KEY("pathologies", pathologies, WORDS),
	KEY("calls", calls, WORDS),
	KEY("uses", uses, WORDS),
	KEY("languages", languages, WORDS),
	KEY("variables", variables, WORDS),
	KEY("unless-variables", unless_variables, WORDS),
	KEY("removes", removes, SHARE),
	KEY("unseen", unseen, SHARE),
};

#define END_OF_KEYS (keys + G_N_ELEMENTS(keys))

static void *field_of(struct remedy *remedy, const struct key *key)
{
	return (char *)remedy + key->offset;
}

static bool is_list(const struct key *key)
{
	return key->form == WORDS || key->form == SETTINGS;
}

static void list_append(char ***list, char *owned)
{
	size_t n = g_strv_length(*list);

	*list = g_renew(char *, *list, n + 2);
	(*list)[n] = owned;
	(*list)[n + 1] = NULL;
}

static void remedy_clear(struct remedy *remedy)
{
	for (const struct key *key = keys; key < END_OF_KEYS; key++)
		if (is_list(key))
			g_strfreev(*(char ***)field_of(remedy, key));
		else if (key->form == TEXT)
			g_free(*(char **)field_of(remedy, key));
	g_free(remedy->name);
	g_free(remedy->command);
}

struct remedy *remedies_find(const struct remedies *remedies, const char *name)
{
	ARRAY_EACH(remedy, *remedies)
		if (!remedy->users_own && !g_ascii_strcasecmp(remedy->name, name))
			return remedy;
	return NULL;
}

static struct remedy *add_empty(struct remedies *remedies, const char *name, bool users_own)
{
	struct remedy *remedy = users_own ? NULL : remedies_find(remedies, name);

	if (remedy)
		remedy_clear(remedy);
	else
		remedy = ARRAY_ADD(*remedies);
	*remedy = (struct remedy){ .name = g_strdup(name),
				   .text = g_strdup(name),
				   .users_own = users_own,
				   .removes = 0.5 };
	for (const struct key *key = keys; key < END_OF_KEYS; key++)
		if (is_list(key))
			*(char ***)field_of(remedy, key) = g_new0(char *, 1);
	return remedy;
}

static bool are_settings(char *const *words)
{
	for (; *words; words++)
		if (!shell_setting_name(*words))
			return false;
	return true;
}

/* Returns what is wrong with the value, or NULL. */
static const char *store(struct remedy *remedy, const struct key *key, const char *value)
{
	void *field = field_of(remedy, key);
	g_auto(GStrv) words = NULL;
	char *end;

	switch (key->form) {
	case TEXT:
		g_free(*(char **)field);
		*(char **)field = g_strdup(value);
		return NULL;
	case SHARE:
		*(double *)field = g_ascii_strtod(value, &end);
		return *value && !*end && *(double *)field >= 0 && *(double *)field <= 1
			       ? NULL
			       : "takes a number from 0 to 1";
	case YES_OR_NO:
		*(bool *)field = !g_ascii_strcasecmp(value, "true");
		return *(bool *)field || !g_ascii_strcasecmp(value, "false")
			       ? NULL
			       : "takes true or false";
	default:
		if (!g_shell_parse_argv(value, NULL, &words, NULL))
			return "is empty, or has an open quote";
		for (char **word = words; *word; word++)
			list_append(field, g_strdup(*word));
		return key->form == WORDS || are_settings(words) ? NULL : "takes NAME=value";
	}
}

static const char *read_key(struct remedy *remedy, const struct pathology_data *data,
			    const char *group, const char *name)
{
	g_autofree char *value = pathology_data_text(data, group, name);

	for (const struct key *key = keys; key < END_OF_KEYS; key++)
		if (!g_ascii_strcasecmp(key->name, name))
			return store(remedy, key, g_strstrip(value));
	return "is no key of a remedy; docs/try.md lists them";
}

static int add_group(struct remedies *remedies, const struct pathology_data *data,
		     const char *group, const char *pathology, const char *origin)
{
	struct remedy *remedy = add_empty(remedies, group + strlen(KIND " "), false);
	g_auto(GStrv) names = g_key_file_get_keys(data->keys, group, NULL, NULL);

	for (char **name = names; *name; name++) {
		const char *flaw = read_key(remedy, data, group, *name);

		if (flaw)
			return error_set(-EINVAL, "%s, [%s]: `%s` %s", origin, group, *name, flaw);
	}
	if (!*remedy->pathologies)
		list_append(&remedy->pathologies, g_strdup(pathology));
	if (!*remedy->settings && !*remedy->libraries && !*remedy->wrapper &&
	    !remedy_needs_build(remedy))
		return error_set(-EINVAL,
				 "%s, [%s] changes nothing; give it `set`, `preload` or `flags`",
				 origin, group);
	return 0;
}

int remedies_add_text(struct remedies *remedies, const char *text, const char *pathology,
		      const char *origin)
{
	g_autoptr(GError) error = NULL;
	struct pathology_data data = pathology_data_parse(text, KIND, &error);
	int err = error ? error_set(-EINVAL, "cannot read %s: %s", origin, error->message) : 0;

	for (size_t i = 0; i < data.groups.n && !err; i++)
		err = add_group(remedies, &data, data.groups.at[i], pathology, origin);
	pathology_data_clear(&data);
	return err;
}

int remedies_add_built_in(struct remedies *remedies)
{
	int err = 0;

	for (const struct pathology_file *file = pathology_files; file->pathology && !err; file++)
		if (strstr(file->text, "[" KIND " "))
			err = remedies_add_text(remedies, file->text, file->pathology,
						file->pathology);
	return err;
}

int remedies_add_settings(struct remedies *remedies, const char *text)
{
	size_t length = shell_setting_name(text);
	g_auto(GStrv) words = NULL;

	if (!length)
		return error_set(
			-EINVAL,
			"--with takes NAME=value, as in --with OMP_NUM_THREADS=2, not `%s`; for another command, use --against",
			text);

	struct remedy *remedy = add_empty(remedies, text, true);

	/* A value stays as it was typed, unless it is in quotes or more settings follow. */
	if (g_shell_parse_argv(text, NULL, &words, NULL) && are_settings(words) &&
	    (words[1] || text[length + 1] == '\'' || text[length + 1] == '"'))
		for (char **word = words; *word; word++)
			list_append(&remedy->settings, g_strdup(*word));
	else
		list_append(&remedy->settings, g_strdup(text));
	return 0;
}

void remedies_add_command(struct remedies *remedies, const char *line)
{
	add_empty(remedies, line, true)->command = g_strdup(line);
}

void remedies_clear(struct remedies *remedies)
{
	ARRAY_EACH(remedy, *remedies)
		remedy_clear(remedy);
	ARRAY_FREE(*remedies);
}

bool remedy_needs_build(const struct remedy *remedy)
{
	return *remedy->flags || *remedy->rust_flags || *remedy->build_settings ||
	       remedy->profile_guided;
}

static bool set_one_variable(const struct remedy *a, const struct remedy *b)
{
	for (char **first = a->settings; *first; first++)
		for (char **second = b->settings; *second; second++)
			if (!strncmp(*first, *second, shell_setting_name(*first) + 1))
				return true;
	return false;
}

bool remedies_are_rivals(const struct remedy *a, const struct remedy *b)
{
	for (char **slot = a->slots; *slot; slot++)
		if (g_strv_contains((const char *const *)b->slots, *slot))
			return true;
	/* Slots say all where both have them: two may well add to one list of settings. */
	return a->command || b->command || (!(*a->slots && *b->slots) && set_one_variable(a, b));
}

void remedy_preload(struct remedy *remedy, const char *library)
{
	g_autofree char *setting = g_strconcat("LD_PRELOAD=", library, NULL);

	if (!g_strv_contains((const char *const *)remedy->settings, setting))
		list_append(&remedy->settings, g_steal_pointer(&setting));
}

void remedy_split_build_settings(struct remedy *remedy)
{
	g_auto(GStrv) settings = remedy->settings;

	remedy->settings = g_new0(char *, 1);
	for (char **setting = settings; *setting; setting++) {
		const char *value = *setting + shell_setting_name(*setting) + 1;

		if (g_regex_match_simple("^(C|CXX|F|LD)FLAGS=.", *setting, 0, 0))
			list_append(&remedy->flags, g_strdup(value));
		else if (g_regex_match_simple("^RUSTFLAGS=.", *setting, 0, 0))
			list_append(&remedy->rust_flags, g_strdup(value));
		else if (
			g_regex_match_simple(
				"^(CC|CXX|FC|CPPFLAGS|LDLIBS|LIBS|GOAMD64|GOFLAGS|CARGO_PROFILE_\\w+)=",
				*setting, 0, 0))
			list_append(&remedy->build_settings, g_strdup(*setting));
		else
			list_append(&remedy->settings, g_strdup(*setting));
	}
}

void remedy_fit_cpus(struct remedy *remedy, unsigned cpus)
{
	g_autofree char *all = g_strdup_printf("%u", cpus);
	g_autofree char *half = g_strdup_printf("%u", MAX(cpus / 2, 1));

	for (char **setting = remedy->settings; *setting && !remedy->users_own; setting++) {
		GString *text = g_string_new(*setting);

		g_string_replace(text, "{cpus}", all, 0);
		g_string_replace(text, "{half}", half, 0);
		g_free(*setting);
		*setting = g_string_free(text, FALSE);
	}
}
