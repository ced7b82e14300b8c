/* Zydis works out the real addresses, apart from the interpreter's own arithmetic. */
#include <Zydis/Zydis.h>

#include "tests/support/routines.h"
#include "tests/support/tracee.h"
#include "tests/support/unit.h"

static void check_address(pid_t pid, const struct snapshot *real, const struct step *step)
{
	static const uint8_t dwarf[] = { 0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15 };
	static ZydisRegisterContext context;
	ZydisDisassembledInstruction it;
	uint8_t bytes[15];
	uint64_t address;

	assert_int_equal(tracee_read(&pid, real->pc, bytes, sizeof(bytes)), 0);
	ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, real->pc, bytes, sizeof(bytes), &it);
	for (size_t i = 0; i < sizeof(dwarf); i++)
		context.values[ZYDIS_REGISTER_RAX + i] = real->registers[dwarf[i]];
	for (size_t i = 0; i < it.info.operand_count_visible; i++) {
		const ZydisDecodedOperand *operand = &it.operands[i];
		bool stores = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;

		if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY ||
		    operand->mem.type != ZYDIS_MEMOP_TYPE_MEM ||
		    step->instruction->operation == OP_NOTHING ||
		    step->flags & STEP_ADDRESS_UNKNOWN)
			continue;
		ZydisCalcAbsoluteAddressEx(&it.info, operand, real->pc, &context, &address);
		if (operand->mem.segment == ZYDIS_REGISTER_FS)
			address += real->thread_pointer;
		assert_true(step->flags & (stores ? STEP_STORE : STEP_LOAD));
		assert_int_equal(stores ? step->store_address : step->load_address, address);
		assert_int_equal(step->size, operand->size / 8);
	}
}

int main(void)
{
	return routines_test(check_address);
}
