#include "base/json.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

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

int json_parse(json_t **out, const char *text, size_t size, size_t flags, const char *name)
{
	size_t mark = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
	json_error_t error;

	/* Jansson reports most failed allocations as bad syntax, or not at all. */
	errno = 0;
	*out = json_loadb(text + mark, size - mark, flags, &error);
	if (*out)
		return 0;
	if (errno == ENOMEM)
		return error_set(-ENOMEM,
				 "cannot read %s: out of memory; free some, or raise `ulimit -v`",
				 name);
	return error_set(-EINVAL, "%s", error.text);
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
