#include "base/json.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

json_t *json_text(const char *text)
{
	if (!text)
		return json_null();

	g_autofree char *valid = g_utf8_make_valid(text, -1);

	return json_string(valid);
}

json_t *json_measure(double value)
{
	return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_texts(char *const *texts, size_t n)
{
	json_t *array = json_array();

	for (size_t i = 0; i < n; i++)
		json_array_append_new(array, json_text(texts[i]));
	return array;
}

void json_print(FILE *stream, json_t *json)
{
	/* In one piece, since stderr is unbuffered. */
	char *text = json_dumps(json, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));

	g_assert(text);
	fprintf(stream, "%s\n", text);
	free(text);
	json_decref(json);
}
