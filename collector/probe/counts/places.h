/* What a burst tells about places: the loops around a sample, and where each mark occurs. */
#pragma once

#include "collector/probe/counts/trace.h"
#include "collector/source.h"

void note_loops(const struct trace *trace, const struct sighting *sighting, struct tally *tally);

void note_clues(const struct trace *trace, struct lines *lines, const struct sighting *sighting,
		const struct probe_events *events, struct tally *tally);
