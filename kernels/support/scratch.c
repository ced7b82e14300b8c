#include "kernels/support/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

int scratch_open(int flags)
{
	char path[] = "/var/tmp/advise-XXXXXX"; /* /tmp is often in memory */
	int fd = mkostemp(path, flags | O_CLOEXEC);

	if (fd >= 0)
		unlink(path);
	return fd;
}

int scratch_open_text(size_t bytes)
{
	int fd = scratch_open(0);
	char *text = g_malloc(bytes);

	for (size_t i = 0; i < bytes; i++)
		text[i] = i % 61 == 60 ? '\n' : 'a' + i % 23;
	if (fd >= 0 && pwrite(fd, text, bytes, 0) != (ssize_t)bytes) {
		close(fd);
		fd = -1;
	}
	g_free(text);
	return fd;
}

ssize_t scratch_check(ssize_t result)
{
	if (result < 0)
		g_error("a kernel's system call failed: %s", g_strerror(errno));
	return result;
}
