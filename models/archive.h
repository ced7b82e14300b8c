/* A sweep with its units, as the payload of an exported file. docs/models.md describes the bytes.
 */
#pragma once

#include "profile/sweep.h"

enum {
	ARCHIVE_OUTLINE_LIMIT = 32 << 20, /* bytes of JSON: about 200,000 rows */
	ARCHIVE_COUNTS_LIMIT = 512 << 20, /* bytes: rows x events x 4 */
};

struct archived_unit {
	char *name;
	size_t rows; /* they follow those of the unit before */
};

/* A zeroed archive is empty. */
struct archive {
	struct sweep sweep;
	ARRAY(struct archived_unit) units;
};

/* A sink that copies units into the archive. Every unit must come with the same events. */
struct sweep_sink archive_sink(struct archive *archive);
/* Passes each unit that `sink` has not done to it, and adds their number to *passed.
 * Returns 0 or the sink's error. */
int archive_replay(const struct archive *archive, const struct sweep_sink *sink, size_t *passed);

/* Rounds recorded counts by at most 0.4%, far less than their sampling noise, to pack smaller. */
void archive_round(struct archive *archive);

/* Returns 0 and sets *out, or a negative errno past the limits. */
int archive_pack(const struct archive *archive, GBytes **out);
/* Checks all of the bytes, and fills an empty archive; on failure it stays empty. `name` is for
 * messages. Returns 0 or a negative errno. */
int archive_unpack(struct archive *archive, GBytes *packed, const char *name);

void archive_clear(struct archive *archive);
