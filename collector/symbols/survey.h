/* What only whole backtraces show: which modules matter, and where idle workers wait. */
#pragma once

#include "collector/symbols/space.h"

/* Of one backtrace. Start it zeroed but for `running`. */
struct survey {
	bool running; /* the thread was not blocked */
	size_t frames;
	bool reached_user;
	bool ends_in_jit;
	bool busy;		  /* a frame so far shows that the thread is no idle worker */
	struct code_address pool; /* the outermost frame so far of a runtime that has workers */
	bool called_by_libc;
};

/* Takes the frames from the innermost out. */
void survey_frame(struct survey *survey, struct address_space *space, struct code_address code);
void survey_end(const struct survey *survey, struct address_space *space);
