/* A set of marks, as wide as their number needs. Define MARK_COUNT before including it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
	MARK_WORDS = (MARK_COUNT + 63) / 64,
};

/* A zeroed one is empty. */
struct mark_set {
	uint64_t words[MARK_WORDS];
};

/* These take a set, and a mark's constant without "MARK_". */
#define MARK(set, constant) marks_add(&(set), MARK_##constant, true)
#define MARK_IF(set, constant, condition) marks_add(&(set), MARK_##constant, condition)
#define UNMARK(set, constant) marks_remove(&(set), MARK_##constant)
#define HAS_MARK(set, constant) marks_have(&(set), MARK_##constant)

/* Visits each mark of the set in order. A `break` does not leave it. */
// NOLINTBEGIN(bugprone-macro-parentheses): `mark` is a name to declare
#define MARKS_EACH(mark, set)                                                                      \
	for (size_t word_ = 0; word_ < MARK_WORDS; word_++)                                        \
		for (uint64_t left_ = (set).words[word_], mark = 0;                                \
		     left_ && (mark = word_ * 64 + (unsigned)__builtin_ctzll(left_), true);        \
		     left_ &= left_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline void marks_add(struct mark_set *set, unsigned mark, bool condition)
{
	set->words[mark / 64] |= (uint64_t)condition << mark % 64;
}

static inline void marks_remove(struct mark_set *set, unsigned mark)
{
	set->words[mark / 64] &= ~(1ULL << mark % 64);
}

static inline bool marks_have(const struct mark_set *set, unsigned mark)
{
	return set->words[mark / 64] & 1ULL << mark % 64;
}

static inline void marks_join(struct mark_set *set, struct mark_set more)
{
	for (size_t i = 0; i < MARK_WORDS; i++)
		set->words[i] |= more.words[i];
}

static inline struct mark_set marks_common(struct mark_set set, struct mark_set others)
{
	for (size_t i = 0; i < MARK_WORDS; i++)
		set.words[i] &= others.words[i];
	return set;
}

/* The set of one mark, as a constant initializer. */
#define ONLY_MARK(constant)                                                                        \
	{                                                                                          \
		.words[MARK_##constant / 64] = 1ULL << MARK_##constant % 64                        \
	}
