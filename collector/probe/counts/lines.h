/* Cache lines: those of the current burst, and those that any thread touched lately. */
#pragma once

#include "collector/probe/counts/trace.h"

/* A line as one thread used it in one burst. */
struct line_use {
	uint64_t read, written; /* a bit for each mask_grain() bytes */
	uint32_t burst;
	pid_t tid;
};

struct burst_line {
	uint64_t line;
	struct line_use use;
	struct line_use other; /* after lines_settle(): another thread's recent use, or zeros */
	bool cold;	       /* after lines_settle(): no thread touched it lately */
};

/* On a core that is shared with the program, the tables are cold at each burst. Asking for all
 * their slots at once overlaps the misses. */
void lines_prefetch(const struct lines *lines, const struct trace *trace);

/* The current burst's entry for the line of `address`; *fresh tells whether it was just made. */
struct burst_line *lines_touch(struct lines *lines, const struct trace *trace, uint64_t address,
			       bool *fresh);

/* Whether the instruction at `pc` has touched the line of `address` before. It now has. */
bool lines_recapture(struct lines *lines, const struct trace *trace, uint64_t pc, uint64_t address);

/* Whether this is the burst's first visit to the page. */
bool lines_touch_page(struct lines *lines, const struct trace *trace, uint64_t address);

/* Compares the burst's lines with earlier bursts, and remembers them for later ones. */
void lines_settle(struct lines *lines, const struct trace *trace);
