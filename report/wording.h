/* The phrases that reports share. The caller g_free()s each; none is made printable. */
#pragma once

#include "advisor/advice.h"

/* The part of `path` below the working folder, or NULL. It points into `path`. */
const char *path_below_here(const char *path);

/* "src/pool.c:41:9 in worker (inlined from count_job)", or "libz.so+0x1a2b". */
char *wording_place(const struct finding *finding);
/* "`stats` (global, 128 bytes): offsets 0 and 16"; NULL if no data is known. */
char *wording_data(const struct finding *finding);
/* "2.4x", or "1.08x". */
char *wording_factor(double factor);
/* "2.4x to 3.3x". */
char *wording_factors(double low, double high);
/* "fixing this should make the program 2.4x to 3.3x faster (confidence 0.96)". */
char *wording_gain(const struct advice *advice, const struct finding *finding);
/* "EVENT 212 per 1,000 instructions; healthy code has 0 to 3". */
char *wording_evidence(const struct evidence *evidence);
