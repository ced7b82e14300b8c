/* The phrases that reports share. The caller g_free()s each; none is made printable. */
#pragma once

#include "advisor/advice.h"

/* An event that was counted for this share of the time needs no word on that. */
#define ALWAYS_COUNTED 0.995
/* No report names the cause of a smaller share of unjudged time. */
#define LEAST_UNJUDGED 0.001

/* The part of `path` below the working folder, or NULL. It points into `path`. */
const char *path_below_here(const char *path);

/* That part, or else all of `path`, which may be NULL. */
const char *path_shown(const char *path);

/* "src/pool.c:41", or else the module's name. */
char *wording_location(const struct frame *frame);
/* "src/pool.c:41:9 in worker (inlined from count_job)", or "libz.so+0x1a2b". */
char *wording_place(const struct finding *finding);
/* Whether much of its cost arises away from the place that it quotes. */
bool finding_is_spread(const struct finding *finding);
/* "21% here, 12% at line 18, 9% elsewhere", with no more than `most` places. */
char *wording_places(const struct finding *finding, size_t most);
/* "`stats` (global, 128 bytes): offsets 0 and 16"; NULL if no data is known. */
char *wording_data(const struct finding *finding);
/* "42%", or "0.4%". */
char *wording_share(double share);
/* "2.4x", or "1.08x". */
char *wording_factor(double factor);
/* "2.4x to 3.3x", or "5.0x or more". */
char *wording_speedups(double low, double high);
/* "about 64% of run time". */
char *wording_cost_briefly(const struct advice *advice, const struct finding *finding);
/* "about 64% of run time (58% to 70%); 2.4x to 3.3x faster without it". */
char *wording_cost(const struct advice *advice, const struct finding *finding);
/* "it has grown from about 17% of the baseline's run"; NULL if there is nothing to say. */
char *wording_baseline(const struct finding *finding);
/* For a cost that is denied with no finding; NULL for any other. */
char *wording_growth(const struct advice *advice, const struct pathology_cost *known);
/* Whether a cost with no finding is large enough to mention. */
bool cost_is_notable(const struct advice *advice, double share);
/* "division may cost about 18% of run time (2% to 40%), ..."; NULL if nothing is suspected. */
char *wording_suspicion(const struct advice *advice);
/* "PLAIN WORDS: 212 per 1,000 instructions; healthy code has 0 to 3 (EVENT)". */
char *wording_evidence(const struct evidence *evidence);

/* "94% user, 5% kernel, 1% waiting; findings explain 92%". */
char *wording_split(const struct advice *advice);
/* "inflate 42%, crc32 9%", if the first hot spot is only a call from code without lines, which says
 * little; else NULL. */
char *wording_inner_functions(const struct account *account);
/* "12% of run time went unjudged: CAUSE". */
char *wording_unjudged(const struct advice *advice, const struct unjudged *unjudged);
/* What follows "too few samples: ". */
char *wording_too_few(const struct advice *advice);
/* These two are NULL if there is nothing to say. */
char *wording_outliving(const struct advice *advice);
char *wording_other_cpu(const struct advice *advice);

/* Why the first finding or hot spot has no line, and the fix; NULL if it has one or can have none.
 * Not to be freed. */
const char *wording_no_lines(const struct advice *advice);
