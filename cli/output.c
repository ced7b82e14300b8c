#include "cli/output.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"

int output_open(struct output *output, const char *path, FILE *standard)
{
	*output = (struct output){ .stream = path ? stdout : standard };
	if (!path || !strcmp(path, "-"))
		return 0;

	int err = file_check_writable(path);

	if (err)
		return err;
	output->path = path;
	output->stream = open_memstream(&output->buffer, &output->size);
	return output->stream ? 0 : error_set(-ENOMEM, "out of memory");
}

int output_close(struct output *output, int status)
{
	int err = 0;

	if (status >= 0 && (fflush(output->stream) || ferror(output->stream)))
		err = error_set(-EIO, "cannot write the result: %s; send it elsewhere with -o FILE",
				g_strerror(errno));
	if (output->path) {
		fclose(output->stream);
		if (status >= 0 && !err)
			err = file_save(output->path, output->buffer, output->size);
		free(output->buffer);
	}
	return err ? err : status;
}
