#include "base/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

enum {
	BAR_WIDTH = 24
};

struct progress progress_start(const char *title, size_t total)
{
	return (struct progress){ .title = title, .total = total, .started = clock_seconds() };
}

void progress_step(struct progress *progress)
{
	if (progress->done >= progress->total)
		return;

	size_t done = ++progress->done, total = progress->total;
	bool terminal = isatty(STDERR_FILENO), last = done == total;
	double now = clock_seconds();
	bool due = terminal ? now - progress->shown > 0.1
			    : done * 10 / total != (done - 1) * 10 / total;

	if (!due && !last)
		return;
	progress->shown = now;

	unsigned left = (now - progress->started) / (double)done * (double)(total - done);

	fprintf(stderr, "%s%s [%-*.*s] %zu/%zu, %u:%02u left%s", terminal ? "\r\033[K" : "",
		progress->title, BAR_WIDTH, (int)(done * BAR_WIDTH / total),
		"########################", done, total, left / 60, left % 60,
		terminal && !last ? "" : "\n");
}
