#include "base/progress.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

enum {
	BAR_WIDTH = 24,
	SECONDS_BETWEEN_LINES = 10,
};

#define ERASE_LINE "\r\033[K"

static void draw(const char *title, double share, const char *count, unsigned left, bool last)
{
	bool terminal = isatty(STDERR_FILENO);

	fprintf(stderr, "%s%s [%-*.*s] %s%u:%02u left%s", terminal ? ERASE_LINE : "", title,
		BAR_WIDTH, (int)(share * BAR_WIDTH), "########################", count, left / 60,
		left % 60, terminal && !last ? "" : "\n");
}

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
	char count[64];

	snprintf(count, sizeof(count), "%zu/%zu, ", done, total);
	draw(progress->title, (double)done / (double)total, count, left, last);
}

void progress_estimate(struct progress *progress, double seconds_left)
{
	double now = clock_seconds(), spent = now - progress->started;

	if (!isatty(STDERR_FILENO) &&
	    now - fmax(progress->shown, progress->started) < SECONDS_BETWEEN_LINES)
		return;
	progress->shown = now;
	seconds_left = fmax(seconds_left, 1);
	draw(progress->title, spent / (spent + seconds_left), "", (unsigned)seconds_left, false);
}

void progress_erase(const struct progress *progress)
{
	if (progress->shown && isatty(STDERR_FILENO))
		fputs(ERASE_LINE, stderr);
}
