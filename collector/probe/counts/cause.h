/* Which instruction a sample's time belongs to. It lands behind the one that holds the CPU up, and
 * that is often on another line. */
#pragma once

#include "collector/probe/counts/trace.h"
#include "collector/source.h"

/* `previous` is the instruction before the sample's in memory, or NULL. */
void note_cause(const struct trace *trace, const struct instruction *previous,
		const struct sighting *sighting, struct tally *tally);
