/* Encodings that came after Armv8.0, by their classes in the Arm Architecture Reference Manual. */
#include <glib.h>

#include "collector/probe/aarch64/decode.h"

enum {
	RT = 0,
	RN = 5,
	RS = 16,
};

typedef const char *decoder(struct op *op);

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

static const char *hint(struct op *op)
{
	(void)op;
	return "hint";
}

static const char *not_decoded(struct op *op)
{
	(void)op;
	return NULL;
}

/* Armv8.0. Any other word among the vector instructions writes a vector. */
static const char *original(struct op *op)
{
	const uint32_t vector_group = 0x0e000000;
	const char *name = decode_with_capstone(op);

	return !name && (op->word & vector_group) == vector_group ? to_vector(op) : name;
}

static decoder *find_class(uint32_t word)
{
	/* The first match counts. */
	static const struct {
		uint32_t mask, pattern;
		decoder *decode;
	} classes[] = {
		{ 0xffff0000, 0x00000000, undefined },
		{ 0x3fa07c00, 0x08a07c00, compare_and_swap },
		{ 0xbfa17c01, 0x08207c00, compare_and_swap_pair },
		{ 0x3f200c00, 0x38200000, atomic_operation },
		{ 0x3f200c00, 0x19000000, ordered_unscaled },
		{ 0xfe9ff800, 0xd61f0800, authenticated_branch },
		{ 0xffff8000, 0xdac10000, authentication },
		{ 0xffffffdf, 0xd50320df, hint }, /* 6 and 7; the first six have names */
		{ 0xfffff11f, 0xd503211f, hint },
		{ 0xfffff21f, 0xd503221f, hint },
		{ 0xfffff41f, 0xd503241f, hint },
		{ 0xfffff81f, 0xd503281f, hint },
		/* These would leave stale values behind. */
		{ 0x9e000000, 0x80000000, not_decoded }, /* SME */
		{ 0xfffff0ff, 0xd503407f, not_decoded },
		{ 0x1fc00000, 0x11800000, not_decoded }, /* MTE */
		{ 0xff200000, 0xd9200000, not_decoded },
		{ 0xdfe0fc00, 0x9ac00000, not_decoded },
		{ 0xffe0f800, 0x9ac01000, not_decoded },
		{ 0x3b200c00, 0x19000400, not_decoded }, /* cpy, set */
		{ 0x3f200400, 0x38200400, not_decoded }, /* ldraa */
		{ 0x3fa08000, 0x08800000, not_decoded }, /* ldlar, stllr */
		{ 0xff000010, 0x54000010, not_decoded }, /* bc */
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
		/* rmif, setf8, cfinv: */
		{ 0xffe07c10, 0xba000400, to_flags },
		{ 0xffffbc1f, 0x3a00080d, to_flags },
		{ 0xffffff9f, 0xd500401f, to_flags },
		/* Half precision, fjcvtzs, dot products, complex numbers and later ciphers: */
		{ 0xffe03c00, 0x1ee02000, to_flags },
		{ 0xffe00c00, 0x1ee00400, to_flags },
		{ 0x7fe0fc00, 0x1ee00000, half_conversion },
		{ 0xfffffc00, 0x1e7e0000, to_general },
		{ 0x9f208400, 0x0e008400, to_vector_by_product },
		{ 0xffff7c00, 0x1ee24000, original },  /* fcvt from half */
		{ 0x5ec00000, 0x1ec00000, to_vector }, /* scalar half */
		{ 0x5e000000, 0x1e000000, original },  /* other scalars, unlike the halves below */
		{ 0x8f60c400, 0x0e400400, to_vector }, /* two sources */
		{ 0x8f7e0c00, 0x0e780800, to_vector }, /* one source */
		{ 0x8fc00400, 0x0f000000, to_vector }, /* by element */
		{ 0x8ff0e400, 0x0f10e400, to_vector }, /* to and from fixed point */
		{ 0x9ff8fc00, 0x0f00fc00, to_vector }, /* fmov of an immediate */
		{ 0xaf3fcc00, 0x0e30c800, to_vector }, /* across lanes */
	};

	for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
		if ((word & classes[i].mask) == classes[i].pattern)
			return classes[i].decode;
	return original;
}

/* The classes come first: Capstone 5 knows them too, but under hundreds of names that have no rule,
 * or that have the rule of another instruction. */
const char *decode_operands(struct op *op)
{
	return find_class(op->word)(op);
}
