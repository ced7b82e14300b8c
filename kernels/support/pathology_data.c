#include "kernels/support/pathology_data.h"

#include <string.h>

struct pathology_data pathology_data_parse(const char *text, const char *kind, GError **error)
{
	struct pathology_data data = { .keys = g_key_file_new() };

	if (!g_key_file_load_from_data(data.keys, text, (gsize)-1, 0, error))
		return data;

	g_auto(GStrv) groups = g_key_file_get_groups(data.keys, NULL);
	g_autofree char *prefix = g_strconcat(kind, " ", NULL);

	for (char **group = groups; *group; group++)
		if (g_str_has_prefix(*group, prefix))
			*ARRAY_ADD(data.groups) = g_strdup(*group);
	return data;
}

struct pathology_data pathology_data_read(const char *pathology, const char *kind)
{
	const struct pathology_file *file = pathology_files;

	while (file->pathology && strcmp(file->pathology, pathology) != 0)
		file++;
	return pathology_data_parse(file->pathology ? file->text : "", kind, NULL);
}

void pathology_data_clear(struct pathology_data *data)
{
	g_clear_pointer(&data->keys, g_key_file_unref);
	ARRAY_FREE_TEXTS(data->groups);
}

char *pathology_data_text(const struct pathology_data *data, const char *group, const char *key)
{
	return g_key_file_get_value(data->keys, group, key, NULL);
}

char **pathology_data_words(const struct pathology_data *data, const char *group, const char *key)
{
	g_autofree char *text = pathology_data_text(data, group, key);

	return text ? g_strsplit(text, " ", 0) : NULL;
}
