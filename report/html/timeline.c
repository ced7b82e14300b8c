/* What each thread did, over the time of the run. */
#include <math.h>

#include "base/map.h"
#include "profile/names.h"
#include "report/html/page.h"

#define LANES_MAX 24
#define COLUMNS 400
#define TICKS 4

/* One thread. */
struct lane {
	int tid;
	double running;
	ARRAY(const struct phase *) phases;
};

struct lanes {
	ARRAY(struct lane) all;
	double seconds;
};

static int by_running(const void *left, const void *right)
{
	const struct lane *a = left, *b = right;

	return (a->running < b->running) - (a->running > b->running);
}

static int by_tid(const void *left, const void *right)
{
	const struct lane *a = left, *b = right;

	return (a->tid > b->tid) - (a->tid < b->tid);
}

static struct lanes collect_lanes(const struct recording *recording)
{
	struct lanes lanes = { .seconds = recording->seconds };
	struct map by_thread = { 0 };

	ARRAY_EACH(phase, recording->phases) {
		size_t index = map_get(&by_thread, phase->tid);
		struct lane *lane =
			index < lanes.all.n ? &lanes.all.at[index] : ARRAY_ADD(lanes.all);

		map_put(&by_thread, phase->tid, lane - lanes.all.at);
		lane->tid = phase->tid;
		*ARRAY_ADD(lane->phases) = phase;
		lane->running += phase->blocked ? 0 : phase->seconds;
		lanes.seconds = fmax(lanes.seconds, phase->start + phase->seconds);
	}
	map_clear(&by_thread);
	return lanes;
}

/* For each region, its innermost frame in the user's code, or NULL. */
static const struct frame **name_regions(const struct recording *recording)
{
	const struct frame **frames = g_new0(const struct frame *, recording->regions.n + 1);

	ARRAY_EACH(stack, recording->stacks)
		ARRAY_EACH(index, stack->frames) {
			const struct frame *frame = &recording->frames.at[*index];
			const struct frame **best = &frames[stack->region];

			if (!frame->inlined && (!*best || ((*best)->system && !frame->system)))
				*best = frame;
		}
	return frames;
}

/* Gives each column to the phase that covers most of it, which bounds the size of the page. */
static void fill_columns(const struct lane *lane, double seconds, const struct phase **columns)
{
	double covered[COLUMNS] = { 0 };

	ARRAY_EACH(each, lane->phases) {
		const struct phase *phase = *each;
		double from = fmin(fmax(phase->start / seconds * COLUMNS, 0), COLUMNS);
		double to = (phase->start + phase->seconds) / seconds * COLUMNS;

		for (int i = (int)from; i < COLUMNS && i < to; i++) {
			double part = fmin(to, i + 1) - fmax(from, i);

			if (part > covered[i]) {
				covered[i] = part;
				columns[i] = phase;
			}
		}
	}
}

static bool look_alike(const struct phase *a, const struct phase *b)
{
	return a && b && a->region == b->region && a->blocked == b->blocked;
}

static void print_stretch(const struct page *page, const struct phase *phase,
			  const struct frame *frame, int from, int to)
{
	const struct finding *finding = page->by_region[phase->region];
	g_autofree char *name = frame ? frame_name(frame) : g_strdup("");

	html_printf(page->out,
		    "<span class=\"box %s%s\" style=\"left:%.2f%%;width:%.2f%%\" "
		    "title=\"%s%s%s%s\">%s</span>\n",
		    page_colour(page, finding), phase->blocked ? " blocked" : "",
		    100.0 * from / COLUMNS, 100.0 * (to - from) / COLUMNS, name,
		    phase->blocked ? ", blocked" : "", finding ? ", " : "",
		    finding ? finding->pathology : "", to - from >= COLUMNS / 25 ? name : "");
}

static void print_lane(const struct page *page, const struct lane *lane, double seconds,
		       const struct frame **names)
{
	const struct phase *columns[COLUMNS] = { 0 };

	fill_columns(lane, seconds, columns);
	fprintf(page->out, "<span class=\"number muted\">%d</span><div class=\"lane\">\n",
		lane->tid);
	for (int from = 0, to; from < COLUMNS; from = to) {
		for (to = from + 1; to < COLUMNS && look_alike(columns[from], columns[to]);)
			to++;
		if (columns[from])
			print_stretch(page, columns[from], names[columns[from]->region], from, to);
	}
	fputs("</div>\n", page->out);
}

static void print_lanes(const struct page *page, const struct lanes *lanes)
{
	g_autofree const struct frame **names = name_regions(page->recording);
	size_t shown = MIN(lanes->all.n, LANES_MAX);

	qsort(lanes->all.at, lanes->all.n, sizeof(struct lane), by_running);
	qsort(lanes->all.at, shown, sizeof(struct lane), by_tid);
	fputs("<section id=\"timeline\">\n<h2>Phases per thread</h2>\n"
	      "<p class=\"muted\">Hatched stretches are blocked.",
	      page->out);
	if (shown < lanes->all.n)
		fprintf(page->out, " These are the busiest %zu of %zu threads.", shown,
			lanes->all.n);
	fputs("</p>\n<div class=\"timeline\">\n", page->out);
	for (size_t i = 0; i < shown; i++)
		print_lane(page, &lanes->all.at[i], lanes->seconds, names);
	fputs("<span></span><div class=\"axis muted\">", page->out);
	for (int tick = 0; tick <= TICKS; tick++)
		fprintf(page->out, "<span>%.*f s</span>", lanes->seconds < 20 ? 2 : 0,
			lanes->seconds * tick / TICKS);
	fputs("</div>\n</div>\n</section>\n", page->out);
}

void page_timeline(const struct page *page)
{
	struct lanes lanes = collect_lanes(page->recording);

	if (lanes.all.n && lanes.seconds > 0)
		print_lanes(page, &lanes);
	ARRAY_EACH(lane, lanes.all)
		ARRAY_FREE(lane->phases);
	ARRAY_FREE(lanes.all);
}
