#include "collector/workload/ending.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/error.h"

enum {
	LONGEST_LINE = 300,
	BLOCK_BYTES = 1 << 16,
};

/* The file's last bytes, as text in `tail`, which has room for `size`. */
static void read_tail(const char *path, char *tail, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	off_t most = (off_t)size - 1, end = fd < 0 ? 0 : lseek(fd, 0, SEEK_END);
	ssize_t got = fd < 0 ? 0 : pread(fd, tail, size - 1, MAX(end - most, 0));

	if (fd >= 0)
		close(fd);
	tail[MAX(got, 0)] = 0;
	g_strchomp(tail);
}

char *output_last_line(const char *path)
{
	char tail[LONGEST_LINE + 1];

	read_tail(path, tail, sizeof(tail));

	const char *line = strrchr(tail, '\n');

	return g_strdup(line ? line + 1 : tail);
}

/* A build ends in its tool's summary, while the cause is the compiler's first error. */
static char *complaint_in(const char *path)
{
	char tail[BLOCK_BYTES];

	read_tail(path, tail, sizeof(tail));

	g_auto(GStrv) lines = g_strsplit(tail, "\n", -1);

	for (char **line = lines; *line; line++)
		if (strstr(*line, " error: ") || g_str_has_prefix(*line, "error") ||
		    g_str_has_prefix(*line, "CMake Error"))
			return g_strndup(*line, LONGEST_LINE);
	return output_last_line(path);
}

int run_check_status(const struct run_result *result, const char *errors)
{
	if (!result->status)
		return 0;

	g_autofree char *said = complaint_in(errors);
	g_autofree char *how =
		result->signal ? g_strdup_printf("was killed (%s)", g_strsignal(result->signal))
			       : g_strdup_printf("exited with status %d", result->status);

	return error_set(-ECHILD, "it %s%s%s", how, *said ? ", after saying: " : "", said);
}

uint64_t output_checksum(const char *path)
{
	Bytef block[BLOCK_BYTES];
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	uLong crc = 0, adler = 1;

	if (fd < 0)
		return 0;
	for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(fd, block, BLOCK_BYTES))) > 0;) {
		crc = crc32_z(crc, block, (size_t)got);
		adler = adler32_z(adler, block, (size_t)got);
	}
	close(fd);
	return (uint64_t)crc << 32 | adler;
}
