/* Whether a sample is in a long copy, fill or scan of memory, whatever code does it. The steps up
 * to the first call or return show how much of it is left. */
#include <math.h>

#include "collector/probe/counts/trace.h"

enum {
	/* From a transfer that costs less than its call to one that is all loop. */
	SHORT_BYTES = 128,
	LONG_BYTES = 2048,
	/* A loop that does nothing else has an access in so many steps, or fewer. */
	STEPS_PER_ACCESS = 6,
};

struct transfer {
	double accesses, bytes;
};

static void add_access(struct transfer *transfer, const struct step *step)
{
	transfer->accesses += step->instruction->operation == OP_STRING ? BURST_ROOM : 1;
	transfer->bytes += step->size;
}

static double weigh(struct transfer transfer, size_t steps)
{
	if (transfer.bytes <= SHORT_BYTES)
		return 0;

	double length = log2(transfer.bytes / SHORT_BYTES) / log2((double)LONG_BYTES / SHORT_BYTES);

	return fmin(length, 1) * fmin(transfer.accesses * STEPS_PER_ACCESS / (double)steps, 1);
}

static bool moves_in_order(struct mark_set marks)
{
	bool strides = HAS_MARK(marks, FIXED_FIELD) || HAS_MARK(marks, COLUMN);

	return HAS_MARK(marks, SCALAR_STREAM) || HAS_MARK(marks, VECTOR_STREAM) ||
	       (strides && !HAS_MARK(marks, SKIPPING));
}

void measure_transfers(struct trace *trace)
{
	struct transfer copied = { 0 }, filled = { 0 }, loaded = { 0 };
	bool computes = false;
	size_t n = 0;

	for (; n < trace->burst.n && !HAS_MARK(trace->marks[n], CALL); n++) {
		const struct step *step = &trace->steps[n];
		enum operation operation = step->instruction->operation;
		struct mark_set marks = trace->marks[n];

		computes |= operation >= OP_MULTIPLY && operation <= OP_CONVERT;
		if (!moves_in_order(marks)) {
			computes |= HAS_MARK(marks, STORE) && !HAS_MARK(marks, FIRST_VISIT);
			continue;
		}
		if (HAS_MARK(marks, COPY))
			add_access(&copied, step);
		else if (HAS_MARK(marks, FILL))
			add_access(&filled, step);
		else if (HAS_MARK(marks, STORE))
			computes = true;
		else if (HAS_MARK(marks, LOAD))
			add_access(&loaded, step);
	}
	trace->measures[MEASURE_LONG_COPY] = weigh(copied, n);
	if (copied.bytes < filled.bytes && loaded.bytes < filled.bytes / 4)
		trace->measures[MEASURE_LONG_FILL] = weigh(filled, n);
	if (!computes && !copied.bytes && !filled.bytes)
		trace->measures[MEASURE_LONG_SCAN] = weigh(loaded, n);
}
