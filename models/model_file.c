#include "models/model_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "models/model_json.h"

#define MAGIC "pmu-advise model "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A line without its end. */
struct line {
	const char *at;
	size_t size;
};

/* The lines behind the checksum. Version 1 has no weights apart. */
enum {
	LINE_JSON,
	LINE_WEIGHTS,
	LINE_PAYLOAD,
	LINES,
};

static uint32_t checksum(const struct line lines[LINES])
{
	uLong crc = 0;

	for (size_t i = 0; i < LINES; i++)
		if (lines[i].size)
			crc = crc32_z(crc, (const Bytef *)lines[i].at, lines[i].size);
	return (uint32_t)crc;
}

static struct line line_of(const char *text)
{
	return (struct line){ text, strlen(text) };
}

char *model_file_format(const struct model *model, GBytes *payload)
{
	g_autoptr(GByteArray) numbers = g_byte_array_new();
	json_t *json = model ? model_to_json(model, numbers) : json_object();
	g_autofree char *body = json_dumps(json, JSON_COMPACT | JSON_ENSURE_ASCII);
	g_autofree char *weights = g_base64_encode(numbers->data, numbers->len);
	g_autofree char *data = payload ? g_base64_encode(g_bytes_get_data(payload, NULL),
							  g_bytes_get_size(payload))
					: g_strdup("");

	g_assert(body);
	json_decref(json);
	return g_strdup_printf(
		MAGIC "%d\ncrc32 %08x\n%s\n%s\n%s%s", MODEL_FILE_VERSION,
		checksum((const struct line[]){ line_of(body), line_of(weights), line_of(data) }),
		body, weights, data, *data ? "\n" : "");
}

static bool skip_prefix(struct line *line, const char *prefix)
{
	size_t length = strlen(prefix);

	if (line->size < length || memcmp(line->at, prefix, length) != 0)
		return false;
	line->at += length;
	line->size -= length;
	return true;
}

static struct line take_line(struct line *rest)
{
	const char *end = memchr(rest->at, '\n', rest->size);
	struct line line = { rest->at, end ? (size_t)(end - rest->at) : rest->size };

	rest->at += line.size + !!end;
	rest->size -= line.size + !!end;
	while (line.size && g_ascii_isspace(line.at[line.size - 1]))
		line.size--;
	return line;
}

static bool take_number(struct line *rest, const char *label, unsigned base, guint64 *number)
{
	struct line line = take_line(rest);
	char digits[16] = { 0 };

	if (!skip_prefix(&line, label) || line.size >= sizeof(digits))
		return false;
	memcpy(digits, line.at, line.size);
	return g_ascii_string_to_unsigned(digits, base, 0, UINT32_MAX, number, NULL);
}

static int damaged(const char *name, const char *how)
{
	return error_set(-EINVAL, "%s is damaged (%s); copy or export it again", name, how);
}

static GBytes *decode(struct line data)
{
	guchar *bytes = g_malloc(data.size / 4 * 3 + 3);

	return g_bytes_new_take(bytes, g_base64_decode_step(data.at, data.size, bytes, &(gint){ 0 },
							    &(guint){ 0 }));
}

static int parse_model(struct model **out, const struct line lines[LINES], guint64 version,
		       const char *name)
{
	const struct line body = lines[LINE_JSON];

	if (body.size > MODEL_JSON_LIMIT)
		return error_set(-EFBIG, "the model in %s is larger than the limit of %d MiB", name,
				 MODEL_JSON_LIMIT >> 20);

	g_autoptr(GBytes) weights = decode(lines[LINE_WEIGHTS]);
	struct numbers numbers = { g_bytes_get_data(weights, NULL), g_bytes_get_size(weights) };
	json_t *json = NULL;
	int err = json_parse(&json, body.at, body.size, JSON_REJECT_DUPLICATES, name);

	if (err == -ENOMEM)
		return err;
	if (!err)
		err = model_from_json(out, json, version > 1 ? &numbers : NULL);
	json_decref(json);
	return err ? damaged(name, error_text()) : 0;
}

int model_file_parse(struct model **out, GBytes **payload, const char *text, size_t size,
		     const char *name)
{
	struct line rest = { text, size };
	guint64 version, expected;

	skip_prefix(&rest, BYTE_ORDER_MARK);
	if (!take_number(&rest, MAGIC, 10, &version) || !version)
		return error_set(-EINVAL,
				 "%s is not a model; make one with `advise export -o FILE`", name);
	if (version > MODEL_FILE_VERSION)
		return error_set(
			-ENOTSUP,
			"%s is a model of version %u, newer than the %d that this advise reads; upgrade advise",
			name, (unsigned)version, MODEL_FILE_VERSION);
	if (!take_number(&rest, "crc32 ", 16, &expected))
		return damaged(name, "it has no checksum");

	struct line body = take_line(&rest);
	struct line weights = version > 1 ? take_line(&rest) : line_of("");
	struct line data = take_line(&rest);
	const struct line lines[LINES] = { body, weights, data };

	if (checksum(lines) != expected)
		return damaged(name, "its checksum does not match");
	while (rest.size)
		if (take_line(&rest).size)
			return damaged(name, "text follows its end");

	bool has_model = !data.size || body.size != 2 || memcmp(body.at, "{}", 2) != 0;

	if (!has_model && !payload)
		return error_set(
			-ENODATA,
			"%s has a sweep and no model; `advise import` it, then run `advise train`",
			name);
	if (!has_model)
		*out = NULL;

	int err = has_model ? parse_model(out, lines, version, name) : 0;

	if (!err && payload)
		*payload = data.size ? decode(data) : NULL;
	return err;
}

int model_file_save(const char *path, const struct model *model, GBytes *payload)
{
	g_autofree char *text = model_file_format(model, payload);
	size_t size = strlen(text);

	if (size > MODEL_FILE_LIMIT)
		return error_set(-EFBIG,
				 "%s would be larger than the limit of %d MiB; leave the data out",
				 path, MODEL_FILE_LIMIT >> 20);
	return file_save(path, text, size);
}

int model_file_load(struct model **out, GBytes **payload, const char *path)
{
	g_autofree char *text = NULL;
	size_t size;
	int err = file_load(path, MODEL_FILE_LIMIT, &text, &size);

	return err ? err : model_file_parse(out, payload, text, size, path);
}
