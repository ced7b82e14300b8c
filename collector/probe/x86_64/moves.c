/* Vector loads, stores and copies: whole, partial, broadcast, masked, gathered and compressed. */
#include "collector/probe/x86_64/vector.h"

static void copy_whole(struct vector_work *work)
{
	for (unsigned at = 0; at < work->op->width; at += XMM_SIZE)
		vector_copy(&work->result, at, work->b, at, XMM_SIZE);
}

static void copy_low_lane(struct vector_work *work)
{
	lane_put(&work->result, 0, work->op->lane, lane_get(work->b, 0, work->op->lane));
}

static void copy_scalar(struct vector_work *work)
{
	if (work->op->b.kind == OPERAND_VECTOR)
		work_keep_other_lanes(work, work->a);
	copy_low_lane(work);
}

enum {
	LOW_HALF,
	HIGH_HALF,
	HIGH_TO_LOW
};

static void copy_half(struct vector_work *work)
{
	unsigned variant = work->op->variant;

	work_keep_other_lanes(work, work->a);
	if (work->op->to.kind == OPERAND_MEMORY || variant == HIGH_TO_LOW)
		lane_put(&work->result, 0, 8, lane_get(work->b, variant != LOW_HALF, 8));
	else
		lane_put(&work->result, variant == HIGH_HALF, 8, lane_get(work->b, 0, 8));
}

/* From here to insert_single(), the variant is the size of the piece that is moved. */
static void broadcast_piece(struct vector_work *work)
{
	const struct op *op = work->op;
	unsigned size = op->variant;

	if (size > 8) {
		for (unsigned at = 0; at < op->width; at += size)
			vector_copy(&work->result, at, work->b, 0, size);
		return;
	}

	struct value piece = lane_get(work->b, 0, size);
	uint64_t repeater = UINT64_MAX / size_mask(size);

	for (unsigned i = 0; i < op->width / 8u; i++)
		lane_put(&work->result, i, 8,
			 (struct value){ piece.bits * repeater, piece.unknown * repeater });
}

static unsigned piece_offset(const struct op *op)
{
	return op->immediate * op->variant % op->width;
}

static void insert_piece(struct vector_work *work)
{
	vector_copy(&work->result, 0, work->a, 0, work->op->width);
	vector_copy(&work->result, piece_offset(work->op), work->b, 0, work->op->variant);
}

static void extract_piece(struct vector_work *work)
{
	vector_copy(&work->result, 0, work->b, piece_offset(work->op), work->op->variant);
}

static void insert_single(struct vector_work *work)
{
	unsigned control = work->op->immediate & 0xff;
	unsigned from = work->op->b.kind == OPERAND_VECTOR ? control >> 6 : 0;

	vector_copy(&work->result, 0, work->a, 0, XMM_SIZE);
	lane_put(&work->result, control >> 4 & 3, 4, lane_get(work->b, from, 4));
	for (unsigned i = 0; i < 4; i++)
		if (control >> i & 1)
			lane_put(&work->result, i, 4, value_known(0));
}

static void collect_signs(struct vector_work *work)
{
	lane_put(&work->result, 0, 8, vector_signs(work->op, work->b));
}

static void spread_mask(struct vector_work *work)
{
	for (unsigned i = 0; i < work->op->lanes; i++)
		work_put_truth(work, i, value_bit(lane_get(work->b, 0, 8), i));
}

/* The variant is the first byte to clear in each of the first 16 registers. */
static void clear_registers(struct cpu *cpu, const struct op *op)
{
	static const struct vector zeros;

	for (unsigned i = 0; i < 16; i++) {
		vector_copy(&cpu->vectors[i], XMM_SIZE, &zeros, 0, ZMM_SIZE - XMM_SIZE);
		if (op->variant < XMM_SIZE)
			vector_copy(&cpu->vectors[i], 0, &zeros, 0, XMM_SIZE);
	}
}

static void move_where_negative(struct cpu *cpu, const struct op *op)
{
	struct vector scratch, result = { 0 };
	const struct vector *data = vector_read(cpu, op, op->b, &scratch);
	struct value mask = vector_signs(op, &cpu->vectors[op->a.number]);

	if (op->to.kind == OPERAND_MEMORY) {
		vector_store_lanes(cpu, op, data, mask);
		return;
	}
	for (unsigned i = 0; i < op->lanes; i++)
		lane_put(&result, i, op->lane,
			 value_select(value_bit(mask, i), lane_get(data, i, op->lane),
				      value_known(0)));
	vector_write_register(cpu, op, &result);
}

/* Accesses the chosen lanes from the last down, so that the step shows the first. An unknown mask
 * is taken to choose them all, as it nearly always does. */
static void gather_lanes(struct cpu *cpu, const struct op *op, struct value mask)
{
	struct vector result = { 0 };

	vector_copy(&result, 0, &cpu->vectors[op->to.number], 0, op->lanes * op->lane);
	for (unsigned i = op->lanes; i--;) {
		struct value index = lane_get(&cpu->vectors[op->index], i, op->source_lane);
		struct value address =
			cpu_address_with(cpu, op, value_signed(index, op->source_lane));

		if (!((mask.bits | mask.unknown) >> i & 1))
			continue;
		cpu->processor.step->flags &= ~STEP_ADDRESS_UNKNOWN;
		lane_put(&result, i, op->lane, processor_load(&cpu->processor, address, op->lane));
	}
	vector_write_register(cpu, op, &result);
}

static void scatter_lanes(struct cpu *cpu, const struct op *op, struct value mask)
{
	struct step *step = cpu->processor.step, first = *step;

	for (unsigned i = 0; i < op->lanes; i++) {
		struct value index = lane_get(&cpu->vectors[op->index], i, op->source_lane);
		struct value address =
			cpu_address_with(cpu, op, value_signed(index, op->source_lane));

		if (!((mask.bits | mask.unknown) >> i & 1))
			continue;
		processor_store(&cpu->processor, address,
				lane_get(&cpu->vectors[op->b.number], i, op->lane), op->lane);
		if (!(first.flags & STEP_STORE))
			first = *step;
		if (address.unknown)
			first.flags |= STEP_UNKNOWN;
	}
	*step = first;
}

static void access_by_index(struct cpu *cpu, const struct op *op)
{
	struct vector *steering = &cpu->vectors[op->b.number];
	struct value mask = op->mask ? write_mask(cpu, op) : vector_signs(op, steering);

	if (mask.unknown & low_bits(op->lanes))
		cpu->processor.step->flags |= STEP_GUESSED;
	if (op->to.kind == OPERAND_MEMORY)
		scatter_lanes(cpu, op, mask);
	else
		gather_lanes(cpu, op, mask);
	if (op->mask)
		cpu->registers[K0 + op->mask] = value_known(0);
	else
		*steering = (struct vector){ 0 };
}

enum {
	COMPRESS,
	EXPAND
};

static void pack_chosen(struct cpu *cpu, const struct op *op)
{
	struct vector scratch, result = { 0 };
	const struct vector *from = vector_read(cpu, op, op->b, &scratch);
	struct value mask = value_masked(write_mask(cpu, op), low_bits(op->lanes));
	bool compresses = op->variant == COMPRESS;
	unsigned packed = 0;

	if (op->to.kind == OPERAND_VECTOR && !op->zeroing)
		vector_copy(&result, 0, &cpu->vectors[op->to.number], 0, op->width);
	for (uint64_t rest = mask.bits; rest; rest &= rest - 1, packed++) {
		unsigned spread = __builtin_ctzll(rest);

		lane_put(&result, compresses ? packed : spread, op->lane,
			 lane_get(from, compresses ? spread : packed, op->lane));
	}
	if (mask.unknown)
		memset(result.unknown, 0xff, op->width);
	if (op->to.kind == OPERAND_MEMORY)
		vector_store_lanes(cpu, op, &result, value_unless(mask.unknown, low_bits(packed)));
	else
		vector_write_register(cpu, op, &result);
}

static const struct family whole = COMPUTES(copy_whole, OP_MOVE),
			   stream = COMPUTES(copy_whole, OP_MOVE, TRAIT_STREAMING),
			   low_lane = COMPUTES(copy_low_lane, OP_MOVE, TRAIT_SCALAR),
			   scalar = COMPUTES(copy_scalar, OP_MOVE,
					     TRAIT_SCALAR | TRAIT_UPPER_FROM_A),
			   half = COMPUTES(copy_half, OP_MOVE, TRAIT_SCALAR | TRAIT_READS_A),
			   halves = COMPUTES(copy_half, OP_SHUFFLE, TRAIT_SCALAR | TRAIT_READS_A),
			   broadcast = COMPUTES(broadcast_piece, OP_SHUFFLE),
			   insert = COMPUTES(insert_piece, OP_SHUFFLE),
			   extract = COMPUTES(extract_piece, OP_SHUFFLE),
			   insert_lane = COMPUTES(insert_piece, OP_SHUFFLE, TRAIT_SCALAR),
			   extract_lane = COMPUTES(extract_piece, OP_SHUFFLE, TRAIT_SCALAR),
			   single = COMPUTES(insert_single, OP_SHUFFLE, TRAIT_SCALAR),
			   signs = COMPUTES(collect_signs, OP_MOVE),
			   from_mask = COMPUTES(spread_mask, OP_MOVE),
			   clear = EXECUTES(clear_registers, OP_NOTHING),
			   masked = EXECUTES(move_where_negative, OP_MOVE),
			   indexed = EXECUTES(access_by_index, OP_GATHER),
			   chosen = EXECUTES(pack_chosen, OP_SHUFFLE);

/* Pieces of 16 and 32 bytes, named for floats and for integers. */
#define PIECE(stem, shape, kin, size, lane)                                                        \
	RULE(stem##F##shape, kin, size, lane), RULE(stem##I##shape, kin, size, lane)
#define PIECES(stem, kin)                                                                          \
	PIECE(stem, 128, kin, 16, 8), PIECE(stem, 32X4, kin, 16, 4),                               \
		PIECE(stem, 64X2, kin, 16, 8), PIECE(stem, 32X8, kin, 32, 4),                      \
		PIECE(stem, 64X4, kin, 32, 8)
#define LANES(form, stem, kin)                                                                     \
	form(stem##B, kin, 1, 1), form(stem##W, kin, 2, 2), form(stem##D, kin, 4, 4),              \
		form(stem##Q, kin, 8, 8)
#define INDEXED(verb, index, size)                                                                 \
	RULE(VP##verb##index##D, indexed, 0, 4, size),                                             \
		RULE(VP##verb##index##Q, indexed, 0, 8, size),                                     \
		RULE(V##verb##index##PS, indexed, 0, 4, size),                                     \
		RULE(V##verb##index##PD, indexed, 0, 8, size)

const struct rule move_rules[] = {
	SD(SSE, MOVAP, whole, 0),
	SD(SSE, MOVUP, whole, 0),
	SSE(MOVDQA, whole),
	SSE(MOVDQU, whole),
	SSE(LDDQU, whole),
	RULE(VMOVDQA32, whole, 0, 4),
	RULE(VMOVDQA64, whole, 0, 8),
	RULE(VMOVDQU8, whole, 0, 1),
	RULE(VMOVDQU16, whole, 0, 2),
	RULE(VMOVDQU32, whole, 0, 4),
	RULE(VMOVDQU64, whole, 0, 8),
	SD(SSE, MOVNTP, stream, 0),
	SSE(MOVNTDQ, stream),
	SSE(MOVNTDQA, stream),
	DQ(SSE, MOV, low_lane, 0),
	SD(SSE, MOVS, scalar, 0),
	SD(SSE, MOVLP, half, LOW_HALF),
	SD(SSE, MOVHP, half, HIGH_HALF),
	SSE(MOVLHPS, halves, HIGH_HALF),
	SSE(MOVHLPS, halves, HIGH_TO_LOW),
	LANES(RULE, VPBROADCAST, broadcast),
	RULE(VBROADCASTSS, broadcast, 4, 4),
	RULE(VBROADCASTSD, broadcast, 8, 8),
	PIECE(VBROADCAST, 32X2, broadcast, 8, 4),
	PIECES(VBROADCAST, broadcast),
	PIECES(VINSERT, insert),
	PIECES(VEXTRACT, extract),
	LANES(SSE, PINSR, insert_lane),
	LANES(SSE, PEXTR, extract_lane),
	SSE(EXTRACTPS, extract_lane, 4, 4),
	SSE(INSERTPS, single, 0, 4),
	SSE(PMOVMSKB, signs, 0, 1),
	SD(SSE, MOVMSKP, signs, 0),
	RULE(VPMOVB2M, signs, 0, 1),
	RULE(VPMOVW2M, signs, 0, 2),
	RULE(VPMOVD2M, signs, 0, 4),
	RULE(VPMOVQ2M, signs, 0, 8),
	BWDQ(RULE, VPMOVM2, from_mask, 0),
	RULE(VZEROUPPER, clear, XMM_SIZE),
	RULE(VZEROALL, clear, 0),
	SD(RULE, VMASKMOVP, masked, 0),
	DQ(RULE, VPMASKMOV, masked, 0),
	INDEXED(GATHER, D, 4),
	INDEXED(GATHER, Q, 8),
	INDEXED(SCATTER, D, 4),
	INDEXED(SCATTER, Q, 8),
	BWDQ(RULE, VPCOMPRESS, chosen, COMPRESS),
	SD(RULE, VCOMPRESSP, chosen, COMPRESS),
	BWDQ(RULE, VPEXPAND, chosen, EXPAND),
	SD(RULE, VEXPANDP, chosen, EXPAND),
	{ 0 },
};
