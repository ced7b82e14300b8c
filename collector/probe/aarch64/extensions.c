/* Encodings that came after Armv8.0, by their classes in the Arm Architecture Reference Manual. */
#include <glib.h>

#include "collector/probe/aarch64/decode.h"

enum {
	RT = 0,
	RN = 5,
	RS = 16,
};

static void add_general(struct op *op, unsigned field, unsigned size)
{
	op_add_operand(op, general_operand(op_field(op, field, 5), size));
}

static void add_vector(struct op *op, unsigned field)
{
	op_add_operand(op, (struct operand){ REGISTER_VECTOR + op_field(op, field, 5), 8, 2, 0 });
}

static void add_base(struct op *op)
{
	op->has_address = true;
	op->address = (struct address){ .base = op_field(op, RN, 5), .index = ALWAYS_ZERO };
}

static unsigned access_size(const struct op *op)
{
	return 1 << op_field(op, 30, 2);
}

static const char *compare_and_swap(struct op *op)
{
	add_general(op, RS, access_size(op));
	add_general(op, RT, access_size(op));
	add_base(op);
	return "cas";
}

static const char *compare_and_swap_pair(struct op *op)
{
	unsigned size = 4 << op_field(op, 30, 1);

	for (unsigned i = 0; i < 4; i++)
		op_add_operand(op, general_operand(op_field(op, i < 2 ? RS : RT, 5) + i % 2, size));
	add_base(op);
	return "cas";
}

static const char *atomic_operation(struct op *op)
{
	static const char *const names[16] = {
		"ldadd",  "ldclr",  "ldeor",  "ldset", "ldsmax",
		"ldsmin", "ldumax", "ldumin", "swp",   [12] = "ldar"
	};
	unsigned which = op_field(op, 12, 4);

	add_general(op, RT, access_size(op));
	if (which <= 8)
		add_general(op, RS, access_size(op));
	add_base(op);
	return names[which];
}

/* ldapur and stlur */
static const char *ordered_unscaled(struct op *op)
{
	static const char *const signed_names[] = { "ldrsb", "ldrsh", "ldrsw", NULL };
	unsigned kind = op_field(op, 22, 2);

	add_general(op, RT, kind < 2 ? access_size(op) : kind == 2 ? 8 : 4);
	add_base(op);
	op->address.displacement = sign_extend(op_field(op, 12, 9) << 7, 2) >> 7;
	return kind == 0 ? "str" : kind == 1 ? "ldr" : signed_names[op_field(op, 30, 2)];
}

static const char *authenticated_branch(struct op *op)
{
	static const char *const names[] = { "br", "blr", "ret", NULL };
	unsigned kind = op_field(op, 21, 2);

	if (kind < 2)
		add_general(op, RN, 8);
	return names[kind];
}

/* Pointers are left unsigned; a jump strips any signature that the program made earlier. */
static const char *authentication(struct op *op)
{
	(void)op;
	return "nop";
}

static const char *undefined(struct op *op)
{
	(void)op;
	return "udf";
}

static const char *to_general(struct op *op)
{
	add_general(op, RT, 8);
	return "?integer";
}

static const char *to_stack_pointer_or_general(struct op *op)
{
	op_add_operand(op, (struct operand){ op_field(op, RT, 5), 8, 1, 0 });
	return "?integer";
}

static const char *to_flags(struct op *op)
{
	op->sets_flags = true;
	return "?compare";
}

static const char *to_vector(struct op *op)
{
	add_vector(op, RT);
	add_vector(op, RN);
	return "?integer";
}

static const char *to_vector_by_product(struct op *op)
{
	to_vector(op);
	return "?accumulate";
}

static const char *half_conversion(struct op *op)
{
	bool from_general = op_field(op, 17, 2) == 1 || op_field(op, 16, 3) == 7;

	return from_general ? to_vector(op) : to_general(op);
}

static const char *scalable_access(struct op *op)
{
	add_vector(op, RT);
	add_base(op);
	return op_field(op, 29, 3) == 7 ? "?store" : "?load";
}

const char *decode_extension(struct op *op)
{
	/* The first match counts. */
	static const struct {
		uint32_t mask, pattern;
		const char *(*decode)(struct op *op);
	} classes[] = {
		{ 0xffff0000, 0x00000000, undefined },
		{ 0x3fa07c00, 0x08a07c00, compare_and_swap },
		{ 0xbfa17c01, 0x08207c00, compare_and_swap_pair },
		{ 0x3f200c00, 0x38200000, atomic_operation },
		{ 0x3f200c00, 0x19000000, ordered_unscaled },
		{ 0xfe9ff800, 0xd61f0800, authenticated_branch },
		{ 0xffff8000, 0xdac10000, authentication },
		/* The results of the rest are not computed. SVE: */
		{ 0x9e000000, 0x84000000, scalable_access },
		{ 0xff20e000, 0x0420e000, to_general },			 /* cntb, incb */
		{ 0xffa0f800, 0x04205000, to_stack_pointer_or_general }, /* addvl */
		{ 0xfffff800, 0x04bf5000, to_general },			 /* rdvl */
		{ 0xff2ee000, 0x0520a000, to_general },			 /* lasta, clasta */
		{ 0xff38c000, 0x25208000, to_general },			 /* cntp */
		{ 0xff38f800, 0x25288800, to_general },			 /* incp */
		{ 0xff20c000, 0x2520c000, to_vector },			 /* with an immediate */
		{ 0xfe000000, 0x24000000, to_flags },			 /* on predicates */
		{ 0xfe000000, 0x64000000, to_vector_by_product },
		{ 0x1e000000, 0x04000000, to_vector },
		/* Half precision, fjcvtzs, dot products, complex numbers and later ciphers: */
		{ 0xffe03c00, 0x1ee02000, to_flags },
		{ 0xffe00c00, 0x1ee00400, to_flags },
		{ 0x7fe0fc00, 0x1ee00000, half_conversion },
		{ 0xfffffc00, 0x1e7e0000, to_general },
		{ 0x9f208400, 0x0e008400, to_vector_by_product },
		{ 0x0e000000, 0x0e000000, to_vector },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
		if ((op->word & classes[i].mask) == classes[i].pattern)
			return classes[i].decode(op);
	return NULL;
}
