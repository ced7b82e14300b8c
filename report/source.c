#include "report/source.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"

enum {
	SOURCE_LIMIT = 64 << 20,
};

/* Only at "\n", as compilers count lines. */
static void split_lines(struct source_file *source, char *text, size_t size)
{
	ARRAY(char *) lines = { 0 };

	for (char *line = text, *stop = text + size; line < stop;) {
		char *end = memchr(line, '\n', stop - line);

		end = end ? end : stop;
		*ARRAY_ADD(lines) = g_strndup(line, end - line - (end > line && end[-1] == '\r'));
		line = end + 1;
	}
	source->n = lines.n;
	*ARRAY_ADD(lines) = NULL;
	source->lines = lines.at;
}

int source_file_load(struct source_file *source, const struct frame *frame)
{
	g_autofree char *text = NULL;
	size_t size;

	*source = (struct source_file){ 0 };
	if (!frame->file || !frame->line || (frame->system && !frame->source_hash))
		return -ENODATA;
	if (!file_is_regular(frame->file))
		return -ENOENT;
	if (!frame->source_hash)
		return -ETIME;

	int err = file_load(frame->file, SOURCE_LIMIT, &text, &size);

	if (err)
		return err;

	g_autofree char *hash =
		g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, size);

	if (g_strcmp0(hash, frame->source_hash))
		return -ESTALE;
	split_lines(source, text, size);
	if (frame->line <= source->n)
		return 0;
	source_file_clear(source);
	return -ERANGE;
}

const char *source_file_excuse(int err, const struct frame *frame)
{
	if (err == -ESTALE)
		return "the source file has changed since the recording, so it is not quoted";
	if (err == -ETIME)
		return "the source file was newer than the program, so it is not quoted";
	if (err == -ENOENT && frame->source_hash && !g_path_is_absolute(frame->file))
		return "to see the source, report from the folder of the recorded run";
	return NULL;
}

void source_file_clear(struct source_file *source)
{
	g_strfreev(source->lines);
	*source = (struct source_file){ 0 };
}
