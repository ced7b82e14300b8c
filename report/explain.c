#include "report/explain.h"

#include <glib.h>
#include <string.h>

#include "advisor/help.h"
#include "base/json.h"
#include "base/wrap.h"
#include "kernels/support/pathology_data.h"

enum {
	PAGE_WIDTH = 80,
	HEADLINE_COLUMN = 22,
};

/* As objects with what each is "for", and its "help". */
static json_t *particular_help(const struct pathology *pathology)
{
	struct pathology_data data = pathology_data_read(pathology->name, HELP_KIND);
	json_t *array = json_array();

	ARRAY_EACH(group, data.groups) {
		g_autofree char *text = pathology_data_text(&data, *group, "text");

		json_array_append_new(
			array, json_pack("{ss ss}", "for", strchr(*group, ' ') + 1, "help", text));
	}
	pathology_data_clear(&data);
	return array;
}

void explain_print_json(FILE *stream, const struct pathology *const *list, size_t n)
{
	json_t *array = json_array();

	for (size_t i = 0; i < n; i++) {
		const struct pathology *one = list[i];

		json_array_append_new(
			array,
			json_pack("{so so so so so so so so so so}", "name", json_text(one->name),
				  "group", json_text(one->group), "headline",
				  json_text(one->headline), "what", json_text(one->what), "why",
				  json_text(one->why), "help", json_text(one->help), "leave",
				  json_text(one->leave), "before", json_text(one->before), "after",
				  json_text(one->after), "in_particular", particular_help(one)));
	}
	json_print(stream, json_pack("{si so}", "schema", 1, "pathologies", array));
}

void explain_print_list(FILE *stream, const struct pathology *const *list, size_t n)
{
	g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);

	for (size_t first = 0; first < n; first++) {
		const char *group = list[first]->group;

		if (!g_hash_table_add(shown, (char *)(group ? group : "other")))
			continue;
		fprintf(stream, "%s:\n", group ? group : "other");
		for (size_t i = first; i < n; i++) {
			if (g_strcmp0(list[i]->group, group))
				continue;
			fprintf(stream, "  %-*s ", HEADLINE_COLUMN - 3, list[i]->name);
			wrap_print(stream, list[i]->headline, HEADLINE_COLUMN, HEADLINE_COLUMN,
				   wrap_width(stream));
		}
		fputc('\n', stream);
	}
	fputs("`advise explain NAME` tells more.\n", stream);
}

static void print_section(FILE *stream, const char *title, const char *text, bool code)
{
	if (!text)
		return;

	g_autofree char *trimmed = g_strchomp(g_strdup(text));
	g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
	size_t width = wrap_width(stream);

	fprintf(stream, "\n%s\n", title);
	for (char **line = lines; *line; line++) {
		fputs(**line ? "    " : "", stream);
		if (code)
			fprintf(stream, "%s\n", *line);
		else
			wrap_print(stream, *line, 4, 4,
				   width ? MIN(width, PAGE_WIDTH) : PAGE_WIDTH);
	}
}

static void print_particular_help(FILE *stream, const struct pathology *pathology)
{
	g_autoptr(GString) text = g_string_new(NULL);
	json_t *array = particular_help(pathology), *item;
	size_t i;

	json_array_foreach(array, i, item)
	{
		g_string_append_printf(text, "- %s: %s\n",
				       json_string_value(json_object_get(item, "for")),
				       json_string_value(json_object_get(item, "help")));
	}
	json_decref(array);
	print_section(stream, "In particular", text->len ? text->str : NULL, false);
}

void explain_print_one(FILE *stream, const struct pathology *pathology)
{
	fprintf(stream, "%s: %s\n", pathology->name, pathology->headline);
	print_section(stream, "What it is", pathology->what, false);
	print_section(stream, "Why it costs", pathology->why, false);
	print_section(stream, "The fix", pathology->help, false);
	print_section(stream, "Before", pathology->before, true);
	print_section(stream, "After", pathology->after, true);
	print_particular_help(stream, pathology);
	print_section(stream, "When to leave it", pathology->leave, false);
}
