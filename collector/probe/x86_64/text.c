/* The SSE4.2 string comparisons, on which glibc's strspn and strcspn run. */
#include <glib.h>

#include "collector/probe/x86_64/vector.h"

/* The variant. */
enum {
	EXPLICIT_LENGTH = 1,
	GIVES_MASK = 2
};

/* The immediate. */
enum {
	WORDS = 1,
	SIGNED = 2,
	NEGATE = 16,
	ONLY_VALID = 32,
	FROM_THE_TOP = 64
};
enum {
	EQUAL_ANY,
	RANGES,
	EQUAL_EACH,
	EQUAL_ORDERED
};

struct text {
	int characters[XMM_SIZE];
	unsigned length;
};

/* Returns false if its length or one of its characters is unknown. */
static bool read_text(const struct vector_work *work, const struct vector *from,
		      unsigned length_register, struct text *text)
{
	const struct op *op = work->op;
	unsigned size = op->immediate & WORDS ? 2 : 1, limit = XMM_SIZE / size;

	if (op->variant & EXPLICIT_LENGTH) {
		struct value length = work->cpu->registers[length_register];
		int64_t number = sign_extend(length.bits, 4);

		/* REX.W would make it read all 64 bits: both readings must agree. */
		if (length.unknown || (length.bits >> 32 && (int64_t)length.bits != number))
			return false;
		limit = MIN(limit, ABS(number));
	}
	for (text->length = 0; text->length < limit; text->length++) {
		struct value character = lane_get(from, text->length, size);

		if (character.unknown)
			return false;
		if (!character.bits && !(op->variant & EXPLICIT_LENGTH))
			break;
		text->characters[text->length] = op->immediate & SIGNED
							 ? (int)sign_extend(character.bits, size)
							 : (int)character.bits;
	}
	return true;
}

static bool matches_at(unsigned mode, const struct text *a, const struct text *b, unsigned at,
		       unsigned n)
{
	if (mode == EQUAL_EACH)
		return at < a->length && at < b->length ? a->characters[at] == b->characters[at]
							: at >= a->length && at >= b->length;
	if (mode == EQUAL_ORDERED) {
		for (unsigned i = 0; i < a->length && at + i < n; i++)
			if (at + i >= b->length || a->characters[i] != b->characters[at + i])
				return false;
		return true;
	}
	for (unsigned i = 0, last = mode == RANGES; at < b->length && i + last < a->length;
	     i += 1 + last)
		if (b->characters[at] >= a->characters[i] &&
		    b->characters[at] <= a->characters[i + last])
			return true;
	return false;
}

static void write_matches(struct vector_work *work, struct value matches, unsigned n)
{
	const struct op *op = work->op;
	bool top = op->immediate & FROM_THE_TOP;

	if (!(op->variant & GIVES_MASK)) {
		unsigned index = !matches.bits ? n
				 : top	       ? 63u - __builtin_clzll(matches.bits)
					       : (unsigned)__builtin_ctzll(matches.bits);

		cpu_set(work->cpu, RCX, 4, (struct value){ index, matches.unknown ? 31 : 0 });
		return;
	}
	if (!top)
		lane_put(&work->result, 0, 2, matches);
	for (unsigned i = 0; top && i < n; i++)
		lane_put(&work->result, i, XMM_SIZE / n,
			 value_right_signed(value_left(matches, 63 - i), 63, 8));
	vector_copy(&work->cpu->vectors[0], 0, &work->result, 0,
		    op->keeps_upper ? XMM_SIZE : ZMM_SIZE);
}

static void compare_texts(struct vector_work *work)
{
	unsigned control = work->op->immediate & 0xff, n = control & WORDS ? 8 : 16;
	struct text a, b;
	uint64_t matches = 0;

	if (!read_text(work, work->a, RAX, &a) || !read_text(work, work->b, RDX, &b)) {
		cpu_note_result(work->cpu, true);
		cpu_set_flags(work->cpu, STATUS_FLAGS, VALUE_UNKNOWN);
		write_matches(work, VALUE_UNKNOWN, n);
		return;
	}
	for (unsigned at = 0; at < n; at++)
		matches |= (uint64_t)matches_at(control >> 2 & 3, &a, &b, at, n) << at;
	if (control & NEGATE)
		matches ^= low_bits(control & ONLY_VALID ? b.length : n);
	cpu_set_flags(work->cpu, STATUS_FLAGS,
		      value_known((matches != 0) << CF | (b.length < n) << ZF |
				  (a.length < n) << SF | (matches & 1) << OF));
	write_matches(work, value_known(matches), n);
}

static const struct family compare = COMPUTES(compare_texts, OP_COMPARE, TRAIT_FLAGS_ONLY);

const struct rule text_rules[] = {
	SSE(PCMPISTRI, compare, 0),
	SSE(PCMPISTRM, compare, GIVES_MASK),
	SSE(PCMPESTRI, compare, EXPLICIT_LENGTH),
	SSE(PCMPESTRM, compare, EXPLICIT_LENGTH | GIVES_MASK),
	{ 0 },
};
