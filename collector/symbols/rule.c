#include "collector/symbols/rule.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

#include "collector/symbols/arch.h"
#include "collector/symbols/debug_info.h"
#include "collector/symbols/go_table.h"

#define CACHE_SLOTS 8192
#define TERMS_MAX 8

struct rule_cache {
	struct cached_rule {
		struct code_address code;
		struct rule rule;
	} slots[CACHE_SLOTS];
};

static const struct place nowhere = { 0, PLACE_UNKNOWN, 0 };

/* Both architectures keep the caller's frame pointer and the return address side by side. */
static const struct rule frame_pointer_rule = {
	.cfa = { 16, PLACE_VALUE, SNAPSHOT_FP },
	.pc = { 8, PLACE_MEMORY, SNAPSHOT_FP },
	.fp = { 0, PLACE_MEMORY, SNAPSHOT_FP },
};

struct rule_cache *rule_cache_new(void)
{
	return g_new0(struct rule_cache, 1);
}

static struct place sum(uint64_t base, uint64_t offset)
{
	return (struct place){ (int32_t)offset, PLACE_VALUE, base };
}

/* The pc is known, in the low bits that a PLT's expression looks at. */
static struct place register_plus(uint64_t number, uint64_t offset, uint64_t pc)
{
	if (number == ARCH_PC_REGISTER)
		return sum(BASE_ZERO, pc + offset);
	return number < BASE_CFA ? sum(number, offset) : nowhere;
}

static struct place dereference(struct place address)
{
	if (address.kind != PLACE_VALUE)
		return nowhere;
	address.kind = PLACE_MEMORY;
	return address;
}

static struct place combine(uint8_t operation, struct place left, struct place right)
{
	uint32_t a = left.offset, b = right.offset;

	if (left.kind != PLACE_VALUE || right.kind != PLACE_VALUE || right.base != BASE_ZERO)
		return nowhere;
	if (operation == DW_OP_plus)
		return sum(left.base, a + b);
	if (left.base != BASE_ZERO)
		return nowhere;
	switch (operation) {
	case DW_OP_and:
		return sum(BASE_ZERO, a & b);
	case DW_OP_ge:
		return sum(BASE_ZERO, left.offset >= right.offset);
	case DW_OP_shl:
		return sum(BASE_ZERO, a << (b & 31));
	default:
		return nowhere;
	}
}

/* Evaluates as much of DWARF's expressions as compilers, linkers and libc use in unwind tables. */
static struct place evaluate(const Dwarf_Op *ops, size_t n_ops, uint64_t pc)
{
	struct place terms[TERMS_MAX];
	size_t n = 0;

	for (const Dwarf_Op *op = ops; op < ops + n_ops; op++) {
		if (n == TERMS_MAX)
			return nowhere;
		if (op->atom == DW_OP_call_frame_cfa)
			terms[n++] = sum(BASE_CFA, 0);
		else if (op->atom == DW_OP_bregx)
			terms[n++] = register_plus(op->number, op->number2, pc);
		else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
			terms[n++] = register_plus(op->atom - DW_OP_breg0, op->number, pc);
		else if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
			terms[n++] = sum(BASE_ZERO, op->atom - DW_OP_lit0);
		else if (n && op->atom == DW_OP_plus_uconst)
			terms[n - 1] =
				combine(DW_OP_plus, terms[n - 1], sum(BASE_ZERO, op->number));
		else if (n && op->atom == DW_OP_deref)
			terms[n - 1] = dereference(terms[n - 1]);
		else if (n > 1) {
			n--;
			terms[n - 1] = combine(op->atom, terms[n - 1], terms[n]);
		} else
			return nowhere;
	}
	return n ? terms[n - 1] : nowhere;
}

/* libdw cannot tell a register that the table is silent on from one that it calls undefined. The
 * latter matters only for the return address, where it marks the outermost frame. */
static struct place saved_register(Dwarf_Frame *frame, int number, uint64_t pc, bool is_return)
{
	Dwarf_Op room[3], *ops;
	size_t n;

	if (dwarf_frame_register(frame, number, room, &ops, &n))
		return nowhere;
	if (!n)
		return (ops && is_return) || number == ARCH_PC_REGISTER ? nowhere : sum(number, 0);
	if (n == 1 && ops->atom == DW_OP_regx)
		return register_plus(ops->number, 0, pc);
	if (ops[n - 1].atom == DW_OP_stack_value)
		return evaluate(ops, n - 1, pc);
	return dereference(evaluate(ops, n, pc));
}

static bool read_rule(Dwarf_CFI *cfi, uint64_t pc, struct rule *rule)
{
	Dwarf_Frame *frame;
	int return_register;
	Dwarf_Op *ops;
	size_t n;

	if (!cfi || dwarf_cfi_addrframe(cfi, pc, &frame))
		return false;
	return_register = dwarf_frame_info(frame, NULL, NULL, &rule->interrupted);
	rule->cfa = dwarf_frame_cfa(frame, &ops, &n) || !n ? nowhere : evaluate(ops, n, pc);
	rule->pc = saved_register(frame, return_register, pc, true);
	rule->fp = saved_register(frame, SNAPSHOT_FP, pc, false);
	rule->spare = saved_register(frame, ARCH_SPARE_REGISTER, pc, false);
	free(frame);
	return true;
}

/* glibc ends the table of clone before its system call, since the child has another stack. In the
 * parent the last rule still holds. */
static bool read_rule_before_system_call(const struct module *module, uint64_t pc,
					 struct rule *rule)
{
	const size_t length = sizeof(ARCH_SYSTEM_CALL) - 1;
	const uint8_t *code = module_bytes(module, pc - length, length);

	return code && !memcmp(code, ARCH_SYSTEM_CALL, length) &&
	       read_rule(module->cfi, pc - length - 1, rule);
}

static bool read_go_rule(const struct module *module, uint64_t offset, struct rule *rule)
{
	struct go_function function;
	int32_t size;

	if (!go_table_function(module->go_table, offset, &function))
		return false;
	size = go_table_frame_size(module->go_table, &function, offset);
	/* Below these two, the goroutine has been put aside and may be running elsewhere. */
	if (function.outermost || size < 0 || !strcmp(function.name, "runtime.mcall") ||
	    !strcmp(function.name, "runtime.morestack"))
		*rule = (struct rule){ 0 };
	else
		*rule = function.switches_stack ? arch_go_switch_rule : arch_go_rule(size);
	return true;
}

/* Old Go, and code built without asynchronous unwind tables, have them among the debug data. */
static Dwarf_CFI *debug_cfi(struct module *module)
{
	struct debug_info *info = NULL;

	if (image_has_section(module->elf, ".debug_frame"))
		info = module_debug_info(module);
	return info ? debug_info_cfi(info) : NULL;
}

static struct rule make_rule(struct module *module, uint64_t offset)
{
	const struct rule *signal;
	struct rule rule = { 0 };

	if (!module_is_readable(module))
		return frame_pointer_rule;
	if (!module->cfi_read)
		module->cfi = dwarf_getcfi_elf(module->elf);
	module->cfi_read = true;

	signal = arch_signal_rule(module, offset);
	if (signal)
		return *signal;
	if (read_go_rule(module, offset, &rule) || read_rule(module->cfi, offset, &rule) ||
	    read_rule(debug_cfi(module), offset, &rule) ||
	    read_rule_before_system_call(module, offset, &rule))
		return rule;
	if (spans_find(&module->stubs, offset))
		return arch_entry_rule;
	rule = frame_pointer_rule;
	rule.guessed = true;
	return rule;
}

static struct rule make_generated_rule(pid_t task, uint64_t return_address)
{
	uint64_t bytes = 0;
	struct iovec local = { &bytes, sizeof(bytes) };
	struct iovec remote = { (void *)return_address, sizeof(bytes) };
	const struct rule *rule = NULL;

	if (process_vm_readv(task, &local, 1, &remote, 1, 0) > 0)
		rule = arch_trampoline_rule(bytes);
	return rule ? *rule : frame_pointer_rule;
}

const struct rule *rule_find(struct symbols *symbols, struct code_address code, pid_t task,
			     bool at_call)
{
	struct module *module = registry_module(symbols, code.module);
	struct cached_rule *slot;

	if (!module || !(module->elf || (module->jit && at_call)))
		return &frame_pointer_rule;
	slot = &symbols->rules->slots[hash_mix(code.module, code.offset) % CACHE_SLOTS];
	if (slot->code.module != code.module || slot->code.offset != code.offset)
		*slot = (struct cached_rule){ code, module->jit ? make_generated_rule(
									  task, code.offset + 1)
								: make_rule(module, code.offset) };
	return &slot->rule;
}
