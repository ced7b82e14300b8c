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
/* Constant, name, telling, and plain words for the steps that have it. */
#define MARKS(X) \
	X(LOAD, "load", TELLS_PLACE, "loads from memory") \
	X(STORE, "store", TELLS_PLACE, "stores to memory") \
	X(INTEGER, "integer-operation", TELLS_PLACE, "simple integer operations") \
	X(MULTIPLY, "integer-multiply", TELLS_PLACE, "integer multiplications") \
	X(DIVIDE, "divide", TELLS_PLACE, "divisions") \
	X(SELECT, "select", TELLS_PLACE, "branch-free choices") \
	X(SCALAR_FLOAT, "scalar-float", TELLS_PLACE, "floating-point operations on one value") \
	X(VECTOR, "vector-operation", TELLS_PLACE, "vector operations") \
	X(CRYPTO, "crypto-operation", TELLS_PLACE, "cryptographic instructions") \
	X(LONG_LATENCY, "long-latency-operation", TELLS_PLACE, "slow instructions") \
	X(DENORMAL, "denormal-operand", TELLS_PLACE, "operations on denormal numbers") \
	X(ATOMIC, "atomic", TELLS_DATA, "atomic operations") \
	X(PAUSE, "pause", TELLS_PLACE, "spin-wait pauses") \
	X(SYSCALL, "system-call", TELLS_PLACE, "system calls") \
	X(BRANCH, "conditional-branch", TELLS_PLACE, "conditional branches") \
	X(FLIP, "branch-changing-direction", TELLS_PLACE, "branches that change direction") \
	X(IRREGULAR_BRANCH, "irregular-branch", TELLS_PLACE, "branches with no pattern") \
	X(GUESSED, "branch-on-unknown", TELLS_PLACE, \
	  "branches on values that could not be read") \
	X(INDIRECT, "indirect-jump", TELLS_PLACE, "jumps and calls through a pointer") \
	X(IRREGULAR_TARGET, "irregular-target", TELLS_PLACE, \
	  "jumps whose target has no pattern") \
	X(CALL, "call-or-return", TELLS_PLACE, "calls and returns") \
	X(SHORT_CALL, "instruction-of-short-call", TELLS_PLACE, \
	  "instructions of very short functions") \
	X(FIRST_VISIT, "instruction-new-to-burst", TELLS_PLACE, \
	  "instructions outside tight loops") \
	X(COLD_CODE, "instruction-not-run-lately", TELLS_PLACE, \
	  "instructions that have not run lately") \
	X(STACK, "stack-access", TELLS_PLACE, "accesses to the stack") \
	X(FRAME_VARIABLE, "frame-pointer-access", TELLS_PLACE, \
	  "accesses to variables kept in the stack frame") \
	X(FIXED, "fixed-address-access", TELLS_PLACE, "accesses to global variables") \
	X(THREAD_LOCAL, "thread-local-access", TELLS_PLACE, \
	  "accesses to thread-local variables") \
	X(ODD_WORD, "word-before-aligned-block", TELLS_PLACE, \
	  "accesses to the word before a 16-byte boundary") \
	X(REPEATED, "same-address-again", TELLS_PLACE, "accesses to the same address again") \
	X(POLL, "load-repeated-without-store", TELLS_DATA, \
	  "repeated loads with no store between") \
	X(SCALAR_STREAM, "scalar-sequential-access", TELLS_PLACE, \
	  "sequential accesses of one element") \
	X(VECTOR_STREAM, "vector-sequential-access", TELLS_DATA, \
	  "sequential accesses of whole vectors") \
	X(COPY, "store-of-loaded-bytes", TELLS_DATA, "stores that only copy data") \
	X(FIXED_FIELD, "stride-over-one-field", TELLS_STRIDE, \
	  "accesses to one field of large records") \
	X(COLUMN, "stride-with-moving-start", TELLS_STRIDE, "accesses down a column") \
	X(LARGE_STRIDE, "large-stride", TELLS_STRIDE, "accesses with a large stride") \
	X(ROUND_STRIDE, "stride-of-whole-kibibytes", TELLS_STRIDE, \
	  "accesses with a stride of whole KiB") \
	X(SCATTERED, "irregular-jump-over-pages", TELLS_PLACE, "accesses scattered over pages") \
	X(JUMP, "irregular-jump-to-new-line", TELLS_DATA, \
	  "irregular accesses to a new cache line") \
	X(DEPENDENT, "address-from-jumping-load", TELLS_DATA, \
	  "loads through a pointer that was just loaded") \
	X(CHASED, "address-from-chain-of-loads", TELLS_DATA, \
	  "loads at the end of a chain of pointers") \
	X(NEW_LINE, "line-new-to-burst", TELLS_PLACE, "accesses that move to a new cache line") \
	X(NEW_PAGE, "page-new-to-burst", TELLS_PLACE, "accesses that move to a new page") \
	X(COLD_LINE, "line-not-touched-lately", TELLS_PLACE, \
	  "accesses to cache lines not used lately") \
	X(SPARSE_LINE, "sparsely-used-line", TELLS_PLACE, \
	  "accesses to mostly unused cache lines") \
	X(CROWDED_SET, "line-in-crowded-set", TELLS_STRIDE, \
	  "accesses that compete for one cache set") \
	X(PAST_L1, "access-reaching-past-l1", TELLS_PLACE, \
	  "accesses to more data than L1 holds") \
	X(PAST_L2, "access-reaching-past-l2", TELLS_PLACE, \
	  "accesses to more data than L2 holds") \
	X(PAST_L3, "access-reaching-past-l3", TELLS_DATA, \
	  "accesses to more data than half of L3 holds") \
	X(FAR_JUMP, "independent-jump-past-l2", TELLS_DATA, \
	  "random accesses to more data than L2 holds") \
	X(FAR_CHASE, "dependent-jump-past-l1", TELLS_DATA, \
	  "pointer hops through more data than L1 holds") \
	X(THIN_PAGES, "few-lines-on-many-pages", TELLS_DATA, \
	  "accesses to a few bytes on each of many pages") \
	X(SPLIT, "scalar-split-over-lines", TELLS_DATA, \
	  "accesses that straddle two cache lines") \
	X(WIDE_SPLIT, "vector-split-over-lines", TELLS_DATA, \
	  "vector accesses that straddle two cache lines") \
	X(PAGE_SPLIT, "access-split-over-pages", TELLS_DATA, "accesses that straddle two pages") \
	X(FORWARDED, "load-of-recent-store", TELLS_PLACE, \
	  "loads of a value that was just stored") \
	X(BLOCKED_FORWARD, "load-straddling-recent-store", TELLS_DATA, \
	  "loads that partly overlap a recent store") \
	X(ALIASED, "load-4k-from-recent-store", TELLS_DATA, \
	  "loads a multiple of 4 KiB from a recent store") \
	X(WRITTEN_ELSEWHERE, "line-written-elsewhere", TELLS_SHARING, \
	  "accesses to a written cache line that another thread uses") \
	X(BYTES_WRITTEN_ELSEWHERE, "bytes-written-elsewhere", TELLS_SHARING, \
	  "accesses to written bytes that another thread uses") \
	X(READ_ELSEWHERE, "line-read-elsewhere", TELLS_PLACE, \
	  "reads of a cache line that another thread reads") \
	X(CHAIN, "on-longest-chain", TELLS_PLACE, "steps of the longest dependency chain") \
	X(CHAIN_FED, "chain-step-fed-by-load", TELLS_PLACE, \
	  "chain steps that take in loaded data") \
	X(STACK_VARIABLE, "stack-variable-access", TELLS_PLACE, \
	  "accesses to variables kept on the stack") \
	X(RELOADED, "stack-slot-reloaded-at-once", TELLS_PLACE, \
	  "loads of a stack slot that was just stored") \
	X(LONE_ATOMIC, "atomic-on-unshared-line", TELLS_DATA, \
	  "atomic operations on data that no other thread uses") \
	X(REREAD, "walk-over-unchanged-data", TELLS_DATA, \
	  "loads that walk over the same unchanged data again") \
	X(RENEWED, "walk-over-changed-data", TELLS_PLACE, \
	  "loads that walk over data that has changed") \
	X(LOOKUP, "lookup-in-unchanged-data", TELLS_PLACE, "lookups in data that does not change") \
	X(SEARCH, "instruction-of-search-loop", TELLS_PLACE, \
	  "instructions of loops that only compare one item after another") \
	X(INDEPENDENT, "instruction-of-independent-scalar-loop", TELLS_PLACE, \
	  "instructions of scalar loops with independent iterations") \
	X(REDUCTION, "instruction-of-scalar-reduction", TELLS_PLACE, \
	  "instructions of scalar loops that keep a running total") \
	X(PREFETCH, "prefetch", TELLS_PLACE, "prefetch instructions") \
	X(SKIPPING, "stride-that-skips-data", TELLS_STRIDE, \
	  "strided accesses that leave most of each cache line unused") \
	X(FILL, "store-of-constant", TELLS_PLACE, "stores of one value again and again") \
	X(SHUFFLED, "stack-slot-copied", TELLS_PLACE, "copies from one stack slot to another")

/* Marks that only serve the measures, and give no events of their own. */
#define INNER_MARKS(X) \
	X(SURPRISE)	  /* a branch or jump that the CPU will have mispredicted */ \
	X(AFTER_SURPRISE) /* one of the first steps after such a branch */ \
	X(BEHIND_PLAIN)	  /* the two steps before it have no reason to stall */ \
	X(STARTING)	  /* too early in the burst for that to be known */ \
	X(SPIN)		  /* in an iteration that only waits for memory to change */ \
	X(ON_KEY)	  /* a branch on loaded data */ \
	X(TOTAL)	  /* adds loaded data to its own last result */

/* What is measured of a burst or a sample as a whole: name, denominator, scale, unit and words. */
#define MEASURES(X) \
	X(SECONDS, "sampled-seconds", NULL, 1, "of running time", \
	  "time that could be looked into") \
	X(INSTRUCTIONS, "weighted-instructions", "probe:sampled-seconds", 1, "of a burst's weight", \
	  "samples that could be followed far") \
	X(BURST_LENGTH, "burst-length", "probe:sampled-seconds", 1, "instructions", \
	  "instructions followed from each sample") \
	X(BYTES_MOVED, "bytes-moved", PER_INSTRUCTIONS, "bytes loaded and stored") \
	X(BYTES_COPIED, "bytes-copied", PER_INSTRUCTIONS, "bytes that are only copied") \
	X(ABSENT_PAGES, "absent-pages", PER_INSTRUCTIONS, \
	  "pages about to be touched for the first time") \
	X(CHAIN_CYCLES, "chain-cycles", PER_INSTRUCTIONS, \
	  "cycles of the longest dependency chain") \
	X(WAIT_FLOAT, "chain-wait-on-floats", OF_TIME, \
	  "time waiting on a chain of floating-point results") \
	X(WAIT_INTEGER, "chain-wait-on-integers", OF_TIME, \
	  "time waiting on a chain of integer results") \
	X(WAIT_MULTIPLY, "chain-wait-on-multiplication", OF_TIME, \
	  "time waiting on a chain of multiplications") \
	X(WAIT_DIVIDE, "chain-wait-on-division", OF_TIME, \
	  "time waiting on a chain of divisions") \
	X(WAIT_LOAD, "chain-wait-on-loads", OF_TIME, "time waiting on a chain of loads") \
	X(WAIT_FORWARD, "chain-wait-on-stores", OF_TIME, \
	  "time waiting on values passed through memory") \
	X(WAIT_FED, "chain-wait-fed-by-loads", OF_TIME, \
	  "time waiting on a running total of loaded data") \
	X(LIBRARY, "time-in-system-library", OF_TIME, "time in system libraries") \
	X(ENDS_IN_SYSCALL, "time-before-system-call", OF_TIME, \
	  "time shortly before a system call") \
	X(NEAR_IRREGULAR_BRANCH, "time-near-irregular-branch", OF_TIME, \
	  "time near branches with no pattern") \
	X(NEAR_IRREGULAR_TARGET, "time-near-irregular-target", OF_TIME, \
	  "time near jumps whose target has no pattern") \
	X(TWO_WAY, "time-on-both-sides-of-unknown-branch", OF_TIME, \
	  "time just after a branch that goes both ways") \
	X(NEAR_DIVIDE, "time-near-divide", OF_TIME, "time near divisions") \
	X(NEAR_SHARED, "time-near-line-written-elsewhere", OF_TIME, \
	  "time near a written cache line that another thread uses") \
	X(CONCENTRATION, "time-on-one-instruction", OF_TIME, \
	  "time that piles up on one instruction") \
	X(EXCESS, "time-over-even-share", "probe:sampled-seconds", 1, "times", \
	  "an instruction's time over its even share") \
	X(STALL_SPAN, "span-behind-samples", "probe:sampled-seconds", 1, "doublings past L1", \
	  "width of the memory that slow accesses range over") \
	X(STALL_REACH, "reach-behind-samples", "probe:sampled-seconds", 1, "doublings past L1", \
	  "amount of data that slow accesses keep using") \
	X(TIMED, "time-with-known-speed", OF_TIME, \
	  "time in loops whose speed could be measured") \
	X(NANOSECONDS, "time-per-instruction", "probe:time-with-known-speed", 1, "ns", \
	  "time per instruction") \
	X(NEAR_LONE_ATOMIC, "time-near-atomic-on-unshared-line", OF_TIME, \
	  "time near atomic operations on data that no other thread uses") \
	X(REREADING, "time-walking-over-unchanged-data", OF_TIME, \
	  "time walking over the same unchanged data again") \
	X(MODELLED_CYCLE, "time-per-modelled-cycle", "probe:time-with-known-speed", 1, "ns", \
	  "time for what a typical core does in one cycle") \
	X(COVERED, "covered-seconds", NULL, 1, "of running time", \
	  "time that was looked into, or spent unseen in system calls") \
	X(PARALLEL, "time-on-several-cpus", OF_TIME, "time in which threads run side by side") \
	X(LONG_COPY, "time-in-long-copy", OF_TIME, "time in long copies of memory") \
	X(LONG_FILL, "time-in-long-fill", OF_TIME, "time in long fills of memory") \
	/* From here on, a sample in a system call counts as 0: its burst did not take the time. */ \
	X(LONG_SCAN, "time-in-long-scan", OF_CPU_TIME, "time in long scans of memory") \
	X(SEARCHING, "time-in-long-search", OF_CPU_TIME, \
	  "time comparing many items and keeping none") \
	X(REPEATING, "time-repeating-steps", OF_CPU_TIME, \
	  "time on the same steps with the same values as before") \
	X(REPEATING_LONG, "time-repeating-long-stretches", OF_CPU_TIME, \
	  "time on long computations that were done before") \
	X(STACK_BOUND, "time-in-stack-bound-code", OF_CPU_TIME, \
	  "time in code that keeps its variables on the stack") \
	X(SPINNING, "time-spinning", OF_CPU_TIME, "time in loops that only wait") \
	X(SPINNING_UNEVENLY, "time-spinning-beyond-fellows", OF_CPU_TIME, \
	  "time spinning beyond what the busiest thread spins") \
	X(FELLOWS_SPIN, "time-working-while-fellows-spin", OF_CPU_TIME, \
	  "time at work while other threads spin") \
	X(RECOVERING, "time-after-mispredicted-branch", OF_CPU_TIME, \
	  "time right after a branch that cannot be predicted") \
	X(PLAIN_STEPS, "plain-steps", OF_CPU_TIME, "steps that have no reason to stall") \
	X(PLAIN_TIME, "time-behind-plain-steps", OF_CPU_TIME, \
	  "time right after steps that have no reason to stall") \
	X(SPEED_EVIDENCE, "weight-of-speed-estimate", OF_CPU_TIME, \
	  "steps from which the speed is estimated") \
	X(FULL_SPEED, "share-of-full-speed", "probe:weight-of-speed-estimate", 100, "% of full speed", \
	  "speed against that of the plainest instructions") \
	X(MODELLED_SPEED, "modelled-instructions-per-cycle", "probe:covered-seconds", 1, \
	  "per cycle", "instructions per cycle on a typical core") \
	/* The causes, whose shares sum to the time outside system calls and spin loops. */ \
	X(FOR_ISSUE, "modelled-time-for-issuing", OF_CPU_TIME, \
	  "modelled time issuing instructions at full speed") \
	X(FOR_BRANCH, "modelled-time-for-mispredicted-branches", OF_CPU_TIME, \
	  "modelled time recovering from mispredicted branches") \
	X(FOR_TARGET, "modelled-time-for-mispredicted-targets", OF_CPU_TIME, \
	  "modelled time recovering from mispredicted jump targets") \
	X(FOR_NEAR_CHASE, "modelled-time-for-dependent-cache-hits", OF_CPU_TIME, \
	  "modelled time waiting for cached loads, one after another") \
	X(FOR_FAR_CHASE, "modelled-time-for-dependent-misses", OF_CPU_TIME, \
	  "modelled time waiting for cache misses, one after another") \
	X(FOR_RANDOM, "modelled-time-for-random-misses", OF_CPU_TIME, \
	  "modelled time waiting for cache misses at random addresses") \
	X(FOR_STRIDE, "modelled-time-for-strided-misses", OF_CPU_TIME, \
	  "modelled time waiting for cache misses of strided accesses") \
	X(FOR_STREAM, "modelled-time-for-streaming", OF_CPU_TIME, \
	  "modelled time waiting for data that streams in") \
	X(FOR_PAGE_WALK, "modelled-time-for-page-walks", OF_CPU_TIME, \
	  "modelled time waiting for addresses to be translated") \
	X(FOR_CROWDED_SET, "modelled-time-for-crowded-sets", OF_CPU_TIME, \
	  "modelled time waiting for lines that share a cache set") \
	X(FOR_SHARED_LINE, "modelled-time-for-shared-lines", OF_CPU_TIME, \
	  "modelled time waiting for lines that other CPUs write") \
	X(FOR_SHARED_BYTES, "modelled-time-for-shared-bytes", OF_CPU_TIME, \
	  "modelled time waiting for bytes that other CPUs write") \
	X(FOR_ATOMIC, "modelled-time-for-atomics", OF_CPU_TIME, \
	  "modelled time in atomic operations and fences") \
	X(FOR_PAUSE, "modelled-time-for-pauses", OF_CPU_TIME, \
	  "modelled time in spin-wait pauses") \
	X(FOR_BLOCKED_FORWARD, "modelled-time-for-blocked-forwarding", OF_CPU_TIME, \
	  "modelled time waiting for stores that a load straddles") \
	X(FOR_MEMORY_CHAIN, "modelled-time-for-memory-chains", OF_CPU_TIME, \
	  "modelled time waiting for updates of one place in memory") \
	X(FOR_STACK_CHAIN, "modelled-time-for-stack-chains", OF_CPU_TIME, \
	  "modelled time waiting for values passed through the stack") \
	X(FOR_INTEGER_CHAIN, "modelled-time-for-integer-chains", OF_CPU_TIME, \
	  "modelled time waiting for earlier integer results") \
	X(FOR_FLOAT_CHAIN, "modelled-time-for-float-chains", OF_CPU_TIME, \
	  "modelled time waiting for earlier floating-point results") \
	X(FOR_DIVIDE, "modelled-time-for-divisions", OF_CPU_TIME, \
	  "modelled time waiting for divisions") \
	X(FOR_DENORMAL, "modelled-time-for-denormals", OF_CPU_TIME, \
	  "modelled time in arithmetic on denormal numbers") \
	X(FOR_SLOW, "modelled-time-for-slow-instructions", OF_CPU_TIME, \
	  "modelled time waiting for slow instructions")

#define MARK_CONSTANT(constant, ...) MARK_##constant,
#define MEASURE_CONSTANT(constant, ...) MEASURE_##constant,
#define ONE_MORE(...) +1 // NOLINT(bugprone-macro-parentheses): one term of a sum
enum mark { MARKS(MARK_CONSTANT) INNER_MARKS(MARK_CONSTANT) MARK_COUNT };
enum { COUNTED_MARKS = 0 MARKS(ONE_MORE) };
enum measure {
	MEASURES(MEASURE_CONSTANT)
	MEASURE_COUNT,
	MEASURE_FIRST_OUTSIDE_CALLS = MEASURE_LONG_SCAN,
	MEASURE_LAST_CAUSE = MEASURE_COUNT - 1,
};
// clang-format on

#include "collector/probe/counts/mark_set.h"

/* Where the probe's events are in a recording's table. */
struct probe_events {
	size_t rate[COUNTED_MARKS], time_behind[COUNTED_MARKS], measure[MEASURE_COUNT];
};

void probe_events_add(struct probe_events *indexes, struct event_table *table);

/* Whether it is a count of the burst, and not a property of the sample. */
bool measure_is_per_instruction(enum measure measure);

enum telling mark_telling(enum mark mark);

/* The measure of the time a few instructions behind that mark, or MEASURE_COUNT if it has none. */
enum measure mark_nearness(enum mark mark);

/* The measure of the modelled time that steps with that mark cause, or MEASURE_COUNT. */
enum measure mark_modelled(enum mark mark);

/* The marks that follow from the instruction and the step alone. */
struct mark_set step_plain_marks(const struct step *step);
