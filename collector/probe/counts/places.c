#include "collector/probe/counts/places.h"

#include <stdlib.h>

#include "collector/probe/counts/lines.h"

enum {
	LOOP_FRAMES = 8,
	LONGEST_LOOP_BYTES = 1 << 20,
};

/* A frame's loop is the code that it runs between two visits to its own address. */
void note_loops(const struct trace *trace, const struct sighting *sighting, struct tally *tally)
{
	struct {
		bool visited;
		int64_t below, above, closed_below, closed_above;
	} loops[LOOP_FRAMES] = { 0 };
	long frames = (long)MIN(sighting->depth, LOOP_FRAMES), frame = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		const struct instruction *instruction = trace->steps[i].instruction;

		if (frame >= 0 && frame < frames) {
			int64_t offset = (int64_t)(instruction->pc - sighting->backtrace[frame]);

			if (!offset) {
				loops[frame].visited = true;
				loops[frame].closed_below = loops[frame].below;
				loops[frame].closed_above = loops[frame].above;
			} else if (loops[frame].visited && offset > -LONGEST_LOOP_BYTES &&
				   offset < LONGEST_LOOP_BYTES) {
				loops[frame].below = MAX(loops[frame].below, -offset);
				loops[frame].above = MAX(loops[frame].above, offset + 1);
			}
		}
		frame +=
			(instruction->operation == OP_RETURN) - (instruction->operation == OP_CALL);
	}
	for (long i = 0; i < frames; i++)
		tally_add_loop(tally, sighting->site, (size_t)i, (uint32_t)loops[i].closed_below,
			       (uint32_t)loops[i].closed_above);
}

static char *describe_sharing(const struct trace *trace, struct lines *lines,
			      const struct step *step)
{
	bool fresh;
	uint64_t address = step_address(step);
	const struct line_use *other = &lines_touch(lines, trace, address, &fresh)->other;
	uint64_t theirs = other->written ? other->written : other->read;
	unsigned mine = (unsigned)offset_in_line(trace, address), grain = mask_grain(trace);

	if (!theirs)
		return NULL;
	if (theirs >> mine / grain & 1)
		return g_strdup_printf("several threads use offset %u of one cache line", mine);

	unsigned first = (unsigned)__builtin_ctzll(theirs) * grain;

	return g_strdup_printf("offsets %u and %u of one cache line", MIN(mine, first),
			       MAX(mine, first));
}

static char *describe(const struct trace *trace, struct lines *lines, size_t i,
		      enum telling telling)
{
	const struct history *history = step_history(trace, i);

	if (!history->access)
		return NULL;

	const struct access_history *access = &trace->histories->accesses.at[history->access - 1];

	if (telling == TELLS_SHARING)
		return describe_sharing(trace, lines, &trace->steps[i]);
	if (telling == TELLS_STRIDE && access->phase >> 32)
		return g_strdup_printf("stride of %u bytes", (unsigned)(access->phase >> 32));
	return NULL;
}

static void note_clue(const struct trace *trace, struct lines *lines,
		      const struct sighting *sighting, const struct probe_events *events,
		      struct tally *tally, size_t i, enum mark mark, double weight)
{
	const struct step *step = &trace->steps[i];
	enum telling telling = mark_telling(mark);
	struct tally_clue clue = {
		.weight = weight,
		.code = space_locate_code(sighting->space, step->instruction->pc),
	};
	char *detail = NULL;

	if (telling != TELLS_PLACE && step_address(step)) {
		clue.data = space_locate_data(sighting->space, &trace->sample->snapshot,
					      step_address(step));
		clue.detail = detail = describe(trace, lines, i, telling);
	}
	tally_add_clue(tally, sighting->site, events->rate[mark], &clue);
	tally_add_clue(tally, sighting->site, events->time_behind[mark], &clue);
	if (mark_nearness(mark) != MEASURE_COUNT)
		tally_add_clue(tally, sighting->site, events->measure[mark_nearness(mark)], &clue);
	if (mark_modelled(mark) != MEASURE_COUNT)
		tally_add_clue(tally, sighting->site, events->measure[mark_modelled(mark)], &clue);
	g_free(detail);
}

void note_clues(const struct trace *trace, struct lines *lines, const struct sighting *sighting,
		const struct probe_events *events, struct tally *tally)
{
	/* Too common to point anywhere. */
	static const enum mark common[] = { MARK_LOAD,	    MARK_STORE,	  MARK_INTEGER,
					    MARK_BRANCH,    MARK_STACK,	  MARK_FIRST_VISIT,
					    MARK_COLD_CODE, MARK_REPEATED };
	struct mark_set wanted = { 0 };
	const uint32_t *before = step_history(trace, 0)->before;

	for (unsigned mark = 0; mark < COUNTED_MARKS; mark++)
		marks_add(&wanted, mark, trace->counts[mark]);
	for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
		marks_remove(&wanted, common[i]);
	/* First the instructions that the sample landed behind, then with less weight any other. */
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = trace->burst.n; i-- > 0;) {
			uint32_t number = trace->steps[i].instruction->number + 1;

			if (!pass && number != before[0] && number != before[1])
				continue;

			struct mark_set fresh = marks_common(trace->marks[i], wanted);

			MARKS_EACH(mark, fresh) {
				marks_remove(&wanted, mark);
				note_clue(trace, lines, sighting, events, tally, i, mark,
					  trace->sample->seconds * (pass ? 0.05 : 1));
			}
		}
}
