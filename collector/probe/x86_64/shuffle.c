/* Shuffles, permutations and blends: each lane of the result is some lane of a source, or zero. */
#include "collector/probe/x86_64/vector.h"

/* A block is 16 bytes: most shuffles repeat the same pattern in each. */
enum {
	INTERLEAVE_LOW,
	INTERLEAVE_HIGH,
	EVEN_TWICE,
	ODD_TWICE,
	FOUR_OF_B,
	LOW_WORDS,
	HIGH_WORDS,
	TWO_OF_EACH,
	ONE_OF_EACH,
	ONE_OF_B,
	BYTES_LEFT,
	BYTES_RIGHT,
	ALIGN_BLOCKS,
	ALIGN_WHOLE,
	TWO_BLOCKS,
	FOUR_BLOCKS,
	BLEND,
};

static struct value picked(const struct vector_work *work, unsigned variant, unsigned i)
{
	const struct op *op = work->op;
	const struct vector *a = work->a, *b = work->b;
	unsigned size = op->lane, n = XMM_SIZE >> __builtin_ctz(size),
		 control = op->immediate & 0xff;
	unsigned place = i & (n - 1), block = i - place, two_bits = control >> 2 * (i & 3) & 3, at;

	switch (variant) {
	case INTERLEAVE_LOW:
		return lane_get(i % 2 ? b : a, block + place / 2, size);
	case INTERLEAVE_HIGH:
		return lane_get(i % 2 ? b : a, block + (n + place) / 2, size);
	case EVEN_TWICE:
		return lane_get(b, i & ~1u, size);
	case ODD_TWICE:
		return lane_get(b, i | 1, size);
	case FOUR_OF_B:
		return lane_get(b, (i & ~3u) + two_bits, size);
	case LOW_WORDS:
	case HIGH_WORDS:
		return lane_get(b,
				(place >= 4) == (variant == HIGH_WORDS) ? (i & ~3u) + two_bits : i,
				size);
	case TWO_OF_EACH:
		return lane_get(place < 2 ? a : b, block + two_bits, size);
	case ONE_OF_EACH:
	case ONE_OF_B:
		return lane_get(place || variant == ONE_OF_B ? b : a, block + (control >> i & 1),
				size);
	case BYTES_LEFT:
		return place >= control ? lane_get(b, i - control, size) : value_known(0);
	case BYTES_RIGHT:
		return place + control < n ? lane_get(b, i + control, size) : value_known(0);
	case ALIGN_BLOCKS:
		at = place + control;
		return at < 2 * n ? lane_get(at < n ? b : a, block + at % n, size) : value_known(0);
	case ALIGN_WHOLE:
		at = i + control % op->lanes;
		return lane_get(at < op->lanes ? b : a, at % op->lanes, size);
	case TWO_BLOCKS:
		at = control >> 4 * (i / n);
		return at & 8 ? value_known(0)
			      : lane_get(at & 2 ? b : a, (at & 1) * n + place, size);
	case FOUR_BLOCKS:
		at = op->width == ZMM_SIZE ? control >> 2 * (i / n) & 3 : control >> i / n & 1;
		return lane_get(i < op->lanes / 2u ? a : b, at * n + place, size);
	default:
		return lane_get(control >> i % 8 & 1 ? b : a, i, size);
	}
}

static void pick_lanes(struct vector_work *work, unsigned variant)
{
	for (unsigned i = 0; i < work->op->lanes; i++)
		lane_put(&work->result, i, work->op->lane, picked(work, variant, i));
}

static void shuffle_fixed(struct vector_work *work)
{
	pick_lanes(work, work->op->variant);
}

enum {
	BYTES_IN_BLOCK,
	LANES_IN_BLOCK,
	ANY_LANE,
	INDEXES_IN_A,
	INDEXES_IN_DESTINATION
};

static struct value looked_up(const struct vector_work *work, unsigned i)
{
	const struct op *op = work->op;
	unsigned size = op->lane, n = XMM_SIZE >> __builtin_ctz(size), block = i & -n;
	const struct vector *first = work->a;
	struct value index;

	switch (op->variant) {
	case BYTES_IN_BLOCK:
		index = value_masked(lane_get(work->b, i, 1), 0x8f);
		if (value_ones(index) & 0x80)
			return value_known(0);
		return index.unknown ? VALUE_UNKNOWN : lane_get(work->a, block + index.bits, 1);
	case LANES_IN_BLOCK:
		index = value_masked(value_right(lane_get(work->b, i, size), size == 8), n - 1);
		return index.unknown ? VALUE_UNKNOWN : lane_get(work->a, block + index.bits, size);
	case ANY_LANE:
		first = work->b;
		index = lane_get(work->a, i, size);
		break;
	case INDEXES_IN_A:
		first = work_destination(work);
		index = lane_get(work->a, i, size);
		break;
	default:
		index = lane_get(work_destination(work), i, size);
	}
	if (index.unknown & (2u * op->lanes - 1))
		return VALUE_UNKNOWN;
	return lane_get(index.bits & op->lanes ? work->b : first, index.bits & (op->lanes - 1u),
			size);
}

/* vpermilps, vpermilpd, vpermq and vpermpd also have a form with an immediate. */
static void shuffle_variable(struct vector_work *work)
{
	const struct op *op = work->op;

	if (op->has_immediate) {
		pick_lanes(work,
			   op->variant == LANES_IN_BLOCK && op->lane == 8 ? ONE_OF_B : FOUR_OF_B);
		return;
	}
	for (unsigned i = 0; i < op->lanes; i++)
		lane_put(&work->result, i, op->lane, looked_up(work, i));
}

enum {
	BY_SIGNS,
	BY_MASK
};

static void blend_variable(struct vector_work *work)
{
	const struct op *op = work->op;
	struct value choices = op->variant == BY_MASK
				       ? write_mask(work->cpu, op)
				       : vector_signs(op, &work->cpu->vectors[op->selector]);

	for (unsigned i = 0; i < op->lanes; i++)
		lane_put(&work->result, i, op->lane,
			 value_select(value_bit(choices, i), lane_get(work->b, i, op->lane),
				      op->zeroing ? value_known(0)
						  : lane_get(work->a, i, op->lane)));
}

static const struct family fixed = COMPUTES(shuffle_fixed, OP_SHUFFLE),
			   variable = COMPUTES(shuffle_variable, OP_SHUFFLE),
			   blend = COMPUTES(shuffle_fixed, OP_SELECT),
			   steered = COMPUTES(blend_variable, OP_SELECT, TRAIT_APPLIES_MASK);

#define UNPACK(half, variant)                                                                      \
	SSE(PUNPCK##half##BW, fixed, variant, 1), SSE(PUNPCK##half##WD, fixed, variant, 2),        \
		SSE(PUNPCK##half##DQ, fixed, variant, 4),                                          \
		SSE(PUNPCK##half##QDQ, fixed, variant, 8), SD(SSE, UNPCK##half##P, fixed, variant)
#define PERMUTE(stem, variant)                                                                     \
	BWDQ(RULE, stem, variable, variant), SD(RULE, stem##P, variable, variant)

const struct rule shuffle_rules[] = {
	UNPACK(L, INTERLEAVE_LOW),
	UNPACK(H, INTERLEAVE_HIGH),
	SSE(MOVDDUP, fixed, EVEN_TWICE, 8),
	SSE(MOVSLDUP, fixed, EVEN_TWICE, 4),
	SSE(MOVSHDUP, fixed, ODD_TWICE, 4),
	SSE(PSHUFD, fixed, FOUR_OF_B, 4),
	SSE(PSHUFLW, fixed, LOW_WORDS, 2),
	SSE(PSHUFHW, fixed, HIGH_WORDS, 2),
	SSE(SHUFPS, fixed, TWO_OF_EACH, 4),
	SSE(SHUFPD, fixed, ONE_OF_EACH, 8),
	SSE(PSLLDQ, fixed, BYTES_LEFT, 1),
	SSE(PSRLDQ, fixed, BYTES_RIGHT, 1),
	SSE(PALIGNR, fixed, ALIGN_BLOCKS, 1),
	DQ(RULE, VALIGN, fixed, ALIGN_WHOLE),
	RULE(VPERM2F128, fixed, TWO_BLOCKS, 8),
	RULE(VPERM2I128, fixed, TWO_BLOCKS, 8),
	RULE(VSHUFF32X4, fixed, FOUR_BLOCKS, 4),
	RULE(VSHUFI32X4, fixed, FOUR_BLOCKS, 4),
	RULE(VSHUFF64X2, fixed, FOUR_BLOCKS, 8),
	RULE(VSHUFI64X2, fixed, FOUR_BLOCKS, 8),
	SSE(PSHUFB, variable, BYTES_IN_BLOCK, 1),
	SD(RULE, VPERMILP, variable, LANES_IN_BLOCK),
	PERMUTE(VPERM, ANY_LANE),
	PERMUTE(VPERMT2, INDEXES_IN_A),
	PERMUTE(VPERMI2, INDEXES_IN_DESTINATION),
	SD(SSE, BLENDP, blend, BLEND),
	SSE(PBLENDW, blend, BLEND, 2),
	RULE(VPBLENDD, blend, BLEND, 4),
	SD(SSE, BLENDVP, steered, BY_SIGNS),
	SSE(PBLENDVB, steered, BY_SIGNS, 1),
	BWDQ(RULE, VPBLENDM, steered, BY_MASK),
	SD(RULE, VBLENDMP, steered, BY_MASK),
	{ 0 },
};
