#include "kernels/support/operands.h"
#include "kernels/support/pair.h"

static const struct pathology words = {
	.name = "unoptimized-build",
	.group = "compute",
	.headline = "hot code was compiled without optimisation",
	.help = "build with `-O2` (CMake: `-DCMAKE_BUILD_TYPE=Release`; Cargo: `--release`)",
	.what = "The code keeps every variable on the stack, reloads it for each use and calls even "
		"the smallest function, as compilers do at `-O0`, their default.",
	.why = "It runs several times as many instructions, and each value passes through memory on "
	       "its way to the next.",
	.leave = "Leave it in a debug build, but measure an optimised one: other advice about this "
		 "code says little.",
	.before = "cc -g -o app app.c\n",
	.after = "cc -g -O2 -o app app.c\n",
};

struct point {
	double x, y;
};

struct option {
	bool is_some;
	uint64_t value;
};

struct range {
	size_t start, end;
};

struct slice {
	const uint32_t *start;
	size_t length;
};

struct cursor {
	struct slice slice;
	struct range range;
};

struct hasher {
	uint64_t a, b, c;
};

/* FRAMELESS code reaches its variables through the stack pointer, as Rust's debug builds do. */
#ifdef __clang__
#define UNOPTIMIZED static __attribute__((optnone, noinline))
#define FRAMELESS UNOPTIMIZED
#else
#define UNOPTIMIZED static __attribute__((optimize("O0", "no-omit-frame-pointer"), noipa))
#define FRAMELESS static __attribute__((optimize("O0", "omit-frame-pointer"), noipa))
#endif

#define NAMED(name) name##_slow
#define ENTRY UNOPTIMIZED
#define HELPER UNOPTIMIZED
#include "kernels/support/everyday.h"
#undef ENTRY
#undef HELPER
#define ENTRY FRAMELESS
#define HELPER FRAMELESS
#include "kernels/support/layers.h"
#undef NAMED
#undef ENTRY
#undef HELPER

#define NAMED(name) name##_fast
#define ENTRY KERNEL_FUNCTION
#define HELPER PAIR_INLINE
#include "kernels/support/everyday.h" /* NOLINT(readability-duplicate-include) */
#include "kernels/support/layers.h"   /* NOLINT(readability-duplicate-include) */

/* Optimised code that uses the stack much: it has more live values than registers. */
ALIKE(operands, spills)
{
	uint64_t lanes[24];

	for (size_t lane = 0; lane < 24; lane++)
		lanes[lane] = s->longs[lane];
	for (size_t i = 0; i < s->count; i += 16) {
#pragma GCC unroll 24
		for (size_t lane = 0; lane < 24; lane++) {
			uint64_t mixed = lanes[lane] + (lanes[(lane + 7) % 24] ^ i);

			KERNEL_HIDE(mixed);
			lanes[lane] = mixed << 13 | mixed >> 51;
		}
		kernel_filler(i, filler);
	}
	KERNEL_KEEP(lanes[0]);
}

ALIKE(operands, local_table)
{
	unsigned counts[256] = { 0 };

	for (size_t i = 0; i < s->count; i++) {
		counts[s->words[i] >> 24]++;
		kernel_filler(i, filler);
	}
	KERNEL_KEEP(counts);
}

static const struct kernel_family families[] = {
	{ "matrix", operands_setup, PAIR_OF(matrix) },
	{ "word-count", operands_setup, PAIR_OF(word_count) },
	{ "edit-distance", operands_setup, PAIR_OF(edit_distance) },
	{ "particles", operands_setup, PAIR_OF(particles), .also = "scalar-loop" },
	{ "accessors", operands_setup, PAIR_OF(accessors) },
	{ "histogram", operands_setup, PAIR_OF(histogram) },
	{ "iterator-chain", operands_setup, PAIR_OF(iterator_chain) },
	{ "hashed-counts", operands_setup, PAIR_OF(hashed_counts) },
	{ "checked-merge", operands_setup, PAIR_OF(checked_merge) },
	{ "spills", operands_setup, .fast = spills_fast },
	{ "local-table", operands_setup, .fast = local_table_fast },
};

KERNEL_REGISTER(words, families);
