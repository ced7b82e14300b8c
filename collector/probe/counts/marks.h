/* The probe's vocabulary. A mark is a plain fact about one step of a burst. Each gives two events:
 * how often it occurs, and how much time passes right behind the instructions that have it. */
#pragma once

#include "collector/probe/machine.h"
#include "profile/event.h"

/* What a mark can tell the user besides its place. */
enum telling {
	TELLS_PLACE,
	TELLS_DATA,
	TELLS_STRIDE,
	TELLS_SHARING,
};

// clang-format off
#define MARKS(X) \
	X(LOAD, "load", TELLS_PLACE) \
	X(STORE, "store", TELLS_PLACE) \
	X(INTEGER, "integer-operation", TELLS_PLACE) \
	X(MULTIPLY, "integer-multiply", TELLS_PLACE) \
	X(DIVIDE, "divide", TELLS_PLACE) \
	X(SELECT, "select", TELLS_PLACE) \
	X(SCALAR_FLOAT, "scalar-float", TELLS_PLACE) \
	X(VECTOR, "vector-operation", TELLS_PLACE) \
	X(CRYPTO, "crypto-operation", TELLS_PLACE) \
	X(LONG_LATENCY, "long-latency-operation", TELLS_PLACE) \
	X(DENORMAL, "denormal-operand", TELLS_PLACE) \
	X(ATOMIC, "atomic", TELLS_DATA) \
	X(PAUSE, "pause", TELLS_PLACE) \
	X(SYSCALL, "system-call", TELLS_PLACE) \
	X(BRANCH, "conditional-branch", TELLS_PLACE) \
	X(FLIP, "branch-changing-direction", TELLS_PLACE) \
	X(IRREGULAR_BRANCH, "irregular-branch", TELLS_PLACE) \
	X(GUESSED, "branch-on-unknown", TELLS_PLACE) \
	X(INDIRECT, "indirect-jump", TELLS_PLACE) \
	X(IRREGULAR_TARGET, "irregular-target", TELLS_PLACE) \
	X(CALL, "call-or-return", TELLS_PLACE) \
	X(SHORT_CALL, "instruction-of-short-call", TELLS_PLACE) \
	X(FIRST_VISIT, "instruction-new-to-burst", TELLS_PLACE) \
	X(COLD_CODE, "instruction-not-run-lately", TELLS_PLACE) \
	X(STACK, "stack-access", TELLS_PLACE) \
	X(FRAME_VARIABLE, "frame-pointer-access", TELLS_PLACE) \
	X(FIXED, "fixed-address-access", TELLS_PLACE) \
	X(THREAD_LOCAL, "thread-local-access", TELLS_PLACE) \
	X(ODD_WORD, "word-before-aligned-block", TELLS_PLACE) \
	X(REPEATED, "same-address-again", TELLS_PLACE) \
	X(POLL, "load-repeated-without-store", TELLS_DATA) \
	X(SCALAR_STREAM, "scalar-sequential-access", TELLS_PLACE) \
	X(VECTOR_STREAM, "vector-sequential-access", TELLS_DATA) \
	X(COPY, "store-of-loaded-bytes", TELLS_DATA) \
	X(FIXED_FIELD, "stride-over-one-field", TELLS_STRIDE) \
	X(COLUMN, "stride-with-moving-start", TELLS_STRIDE) \
	X(LARGE_STRIDE, "large-stride", TELLS_STRIDE) \
	X(ROUND_STRIDE, "stride-of-whole-kibibytes", TELLS_STRIDE) \
	X(SCATTERED, "irregular-jump-over-pages", TELLS_PLACE) \
	X(JUMP, "irregular-jump-to-new-line", TELLS_DATA) \
	X(DEPENDENT, "address-from-jumping-load", TELLS_DATA) \
	X(CHASED, "address-from-chain-of-loads", TELLS_DATA) \
	X(NEW_LINE, "line-new-to-burst", TELLS_PLACE) \
	X(NEW_PAGE, "page-new-to-burst", TELLS_PLACE) \
	X(COLD_LINE, "line-not-touched-lately", TELLS_PLACE) \
	X(SPARSE_LINE, "sparsely-used-line", TELLS_PLACE) \
	X(CROWDED_SET, "line-in-crowded-set", TELLS_STRIDE) \
	X(PAST_L1, "access-reaching-past-l1", TELLS_PLACE) \
	X(PAST_L2, "access-reaching-past-l2", TELLS_PLACE) \
	X(PAST_L3, "access-reaching-past-l3", TELLS_DATA) \
	X(FAR_JUMP, "independent-jump-past-l2", TELLS_DATA) \
	X(FAR_CHASE, "dependent-jump-past-l1", TELLS_DATA) \
	X(THIN_PAGES, "few-lines-on-many-pages", TELLS_DATA) \
	X(SPLIT, "scalar-split-over-lines", TELLS_DATA) \
	X(WIDE_SPLIT, "vector-split-over-lines", TELLS_DATA) \
	X(PAGE_SPLIT, "access-split-over-pages", TELLS_DATA) \
	X(FORWARDED, "load-of-recent-store", TELLS_PLACE) \
	X(BLOCKED_FORWARD, "load-straddling-recent-store", TELLS_DATA) \
	X(ALIASED, "load-4k-from-recent-store", TELLS_DATA) \
	X(WRITTEN_ELSEWHERE, "line-written-elsewhere", TELLS_SHARING) \
	X(BYTES_WRITTEN_ELSEWHERE, "bytes-written-elsewhere", TELLS_SHARING) \
	X(READ_ELSEWHERE, "line-read-elsewhere", TELLS_PLACE) \
	X(CHAIN, "on-longest-chain", TELLS_PLACE) \
	X(CHAIN_FED, "chain-step-fed-by-load", TELLS_PLACE)

/* What is measured of a burst or a sample as a whole: name, denominator, scale and unit. */
#define MEASURES(X) \
	X(SECONDS, "sampled-seconds", NULL, 1, "of running time") \
	X(INSTRUCTIONS, "weighted-instructions", "probe:sampled-seconds", 1, "of a burst's weight") \
	X(BURST_LENGTH, "burst-length", "probe:sampled-seconds", 1, "instructions") \
	X(BYTES_MOVED, "bytes-moved", PER_INSTRUCTIONS) \
	X(BYTES_COPIED, "bytes-copied", PER_INSTRUCTIONS) \
	X(ABSENT_PAGES, "absent-pages", PER_INSTRUCTIONS) \
	X(CHAIN_CYCLES, "chain-cycles", PER_INSTRUCTIONS) \
	X(WAIT_FLOAT, "chain-wait-on-floats", OF_TIME) \
	X(WAIT_INTEGER, "chain-wait-on-integers", OF_TIME) \
	X(WAIT_MULTIPLY, "chain-wait-on-multiplication", OF_TIME) \
	X(WAIT_DIVIDE, "chain-wait-on-division", OF_TIME) \
	X(WAIT_LOAD, "chain-wait-on-loads", OF_TIME) \
	X(WAIT_FORWARD, "chain-wait-on-stores", OF_TIME) \
	X(WAIT_FED, "chain-wait-fed-by-loads", OF_TIME) \
	X(LIBRARY, "time-in-system-library", OF_TIME) \
	X(ENDS_IN_SYSCALL, "time-before-system-call", OF_TIME) \
	X(NEAR_IRREGULAR_BRANCH, "time-near-irregular-branch", OF_TIME) \
	X(NEAR_IRREGULAR_TARGET, "time-near-irregular-target", OF_TIME) \
	X(TWO_WAY, "time-on-both-sides-of-unknown-branch", OF_TIME) \
	X(NEAR_DIVIDE, "time-near-divide", OF_TIME) \
	X(NEAR_SHARED, "time-near-line-written-elsewhere", OF_TIME) \
	X(CONCENTRATION, "time-on-one-instruction", OF_TIME) \
	X(EXCESS, "time-over-even-share", "probe:sampled-seconds", 1, "times") \
	X(STALL_SPAN, "span-behind-samples", "probe:sampled-seconds", 1, "doublings past L1") \
	X(STALL_REACH, "reach-behind-samples", "probe:sampled-seconds", 1, "doublings past L1") \
	X(TIMED, "time-with-known-speed", OF_TIME) \
	X(NANOSECONDS, "time-per-instruction", "probe:time-with-known-speed", 1, "ns")

#define MARK_CONSTANT(constant, ...) MARK_##constant,
#define MEASURE_CONSTANT(constant, ...) MEASURE_##constant,
enum mark { MARKS(MARK_CONSTANT) MARK_COUNT };
enum measure { MEASURES(MEASURE_CONSTANT) MEASURE_COUNT };
// clang-format on

_Static_assert(MARK_COUNT <= 64, "a step's marks are one word");

#define MARK(constant) (1ULL << MARK_##constant)
#define MARK_IF(constant, condition) ((condition) ? MARK(constant) : 0)

/* Where the probe's events are in a recording's table. */
struct probe_events {
	size_t rate[MARK_COUNT], time_behind[MARK_COUNT], measure[MEASURE_COUNT];
};

void probe_events_add(struct probe_events *indexes, struct event_table *table);

/* Whether it is a count of the burst, and not a property of the sample. */
bool measure_is_per_instruction(enum measure measure);

enum telling mark_telling(enum mark mark);

/* The measure of the time a few instructions behind that mark, or MEASURE_COUNT if it has none. */
enum measure mark_nearness(enum mark mark);

/* The marks that follow from the instruction and the step alone. */
uint64_t step_plain_marks(const struct step *step);
