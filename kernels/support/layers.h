/* Code in layers of tiny generic functions, as Rust's iterators and C++'s containers are before
 * they are inlined. It is included like everyday.h, and uses the includer's structs. */

HELPER uint64_t NAMED(wrapping_add)(uint64_t a, uint64_t b)
{
	uint64_t sum = a + b;

	return sum;
}

HELPER uint64_t NAMED(rotate_left)(uint64_t value, unsigned bits)
{
	uint64_t high = value << bits, low = value >> (64 - bits);

	return high | low;
}

HELPER bool NAMED(is_less)(const size_t *a, const size_t *b)
{
	return *a < *b;
}

HELPER size_t NAMED(step_forward)(size_t start, size_t steps)
{
	size_t next;
	bool overflowed = __builtin_add_overflow(start, steps, &next);

	if (overflowed)
		__builtin_trap();
	return next;
}

HELPER struct option NAMED(range_next)(struct range *range)
{
	struct option result = { false, 0 };

	if (NAMED(is_less)(&range->start, &range->end)) {
		size_t old = range->start;

		range->start = NAMED(step_forward)(old, 1);
		result.is_some = true;
		result.value = old;
	}
	return result;
}

HELPER const uint32_t *NAMED(pointer_add)(const uint32_t *pointer, size_t count)
{
	const uint32_t *moved = pointer + count;

	return moved;
}

HELPER const uint32_t *NAMED(slice_index)(struct slice slice, size_t index)
{
	if (!NAMED(is_less)(&index, &slice.length))
		__builtin_trap();
	return NAMED(pointer_add)(slice.start, index);
}

HELPER struct option NAMED(cursor_next)(struct cursor *cursor)
{
	struct option item = NAMED(range_next)(&cursor->range);

	if (item.is_some)
		item.value = *NAMED(slice_index)(cursor->slice, item.value);
	return item;
}

HELPER struct option NAMED(mapped_next)(struct cursor *cursor, const uint32_t *table)
{
	struct option item = NAMED(cursor_next)(cursor);
	struct slice captured = { table, 256 };

	if (item.is_some)
		item.value = *NAMED(slice_index)(captured, item.value >> 24);
	return item;
}

ENTRY void NAMED(iterator_chain)(void *state, uint64_t n)
{
	const struct operands *s = state;

	for (; n; n--) {
		struct cursor cursor = { { s->words, s->count }, { 0, s->count } };
		struct option item;
		uint64_t total = 0;

		while ((item = NAMED(mapped_next)(&cursor, s->words)).is_some)
			total = NAMED(wrapping_add)(total, item.value);
		KERNEL_KEEP(total);
	}
}

HELPER void NAMED(hasher_round)(struct hasher *hasher)
{
	hasher->a = NAMED(wrapping_add)(hasher->a, hasher->b);
	hasher->b = NAMED(rotate_left)(hasher->b, 13) ^ hasher->a;
	hasher->c = NAMED(wrapping_add)(hasher->c, hasher->b);
	hasher->a = NAMED(rotate_left)(hasher->a, 32) ^ hasher->c;
}

HELPER uint64_t NAMED(hash_one)(uint64_t key)
{
	struct hasher fresh = { 0x736f6d65, key, 0x6c796765 }, hasher = fresh;

	NAMED(hasher_round)(&hasher);
	NAMED(hasher_round)(&hasher);
	return hasher.a ^ hasher.b ^ hasher.c;
}

ENTRY void NAMED(hashed_counts)(void *state, uint64_t n)
{
	const struct operands *s = state;
	uint64_t *counts = s->out;

	for (; n; n--) {
		struct cursor keys = { { s->words, s->count }, { 0, s->count / 2 } };
		struct option key;

		while ((key = NAMED(cursor_next)(&keys)).is_some) {
			uint64_t *count = &counts[NAMED(hash_one)(key.value) & 1023];

			*count = NAMED(wrapping_add)(*count, 1);
		}
	}
}

/* One large frame, in which each temporary has a slot of its own. */
ENTRY void NAMED(checked_merge)(void *state, uint64_t n)
{
	const struct operands *s = state;
	struct slice all = { s->words, s->count };
	uint32_t *out = s->out;

	for (; n; n--) {
		struct range places = { 0, s->count / 2 };
		struct option place;

		while ((place = NAMED(range_next)(&places)).is_some) {
			size_t index = place.value, mirror = all.length - 1 - index;
			const uint32_t *first = NAMED(slice_index)(all, index);
			const uint32_t *second = NAMED(slice_index)(all, mirror);
			size_t left = *first, right = *second;
			bool in_order = NAMED(is_less)(&left, &right);
			size_t front = index + !in_order * (mirror - index);
			size_t back = index + mirror - front;

			out[front] = (uint32_t)left;
			out[back] = (uint32_t)right;
		}
		KERNEL_KEEP(out);
	}
}
