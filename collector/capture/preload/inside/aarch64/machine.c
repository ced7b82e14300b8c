#include "collector/capture/preload/inside/machine.h"

#include "collector/capture/preload/inside/bytes.h"

#define FPSIMD_MAGIC 0x46508001
#define BTI_C 0xd503245f
#define NOP 0xd503201f
#define MOV_X8_EXECVE 0xd2801ba8
#define IO_URING_ENTER 426
#define SVC_0 0xd4000001

/* The first of the records that follow the registers. */
struct saved_vectors {
	uint32_t magic, size, status, control;
	uint8_t vectors[32][16];
};

const size_t machine_least_signal_stack = 16384;

__asm__(".text\n"
	".globl raw_call, raw_thread, machine_signal_return\n"
	".hidden raw_call, raw_thread, machine_signal_return\n"
	"raw_call:\n"
	"	.cfi_startproc\n"
	"	mov x8, x0; mov x0, x1; mov x1, x2; mov x2, x3; mov x3, x4; mov x4, x5; mov x5, x6\n"
	"	svc 0\n"
	"	ret\n"
	"	.cfi_endproc\n"
	"raw_thread:\n"
	"	mov x8, 220\n"
	"	svc 0\n"
	"	cbz x0, 1f\n"
	"	ret\n"
	"1:	mov x0, x3; mov x29, 0; blr x2\n"
	/* Unwinders know a signal's frame by these very bytes. */
	"machine_signal_return:\n"
	"	mov x8, 139\n"
	"	svc 0\n");

uint64_t machine_save(struct slot *slot, const ucontext_t *context)
{
	const mcontext_t *saved = &context->uc_mcontext;
	const struct saved_vectors *state = (const void *)saved->__reserved;

	bytes_copy(slot->registers, saved->regs, sizeof(saved->regs));
	slot->registers[31] = saved->sp;
	slot->pc = saved->pc;
	slot->flags = saved->pstate;
	__asm__("mrs %0, tpidr_el0" : "=r"(slot->thread_pointer));
	slot->vectors_size = state->magic == FPSIMD_MAGIC ? sizeof(state->vectors) : 0;
	bytes_copy(slot->vectors, state->vectors, slot->vectors_size);
	return saved->sp;
}

/* The result has replaced the first argument, so the call cannot be repeated. */
bool machine_left_io_uring(ucontext_t *context)
{
	const mcontext_t *saved = &context->uc_mcontext;

	return saved->regs[8] == IO_URING_ENTER && saved->pc % 4096 &&
	       ((const uint32_t *)saved->pc)[-1] == SVC_0;
}

uint8_t *machine_find_execve(uint8_t *function)
{
	uint32_t *code = (uint32_t *)function;

	code += code[0] == BTI_C || code[0] == NOP;
	return code[0] == MOV_X8_EXECVE && code[1] == SVC_0 ? (uint8_t *)code : NULL;
}

void machine_write_jump(uint8_t *at, uintptr_t target)
{
	static const uint32_t jump_to_next_word[] = { 0x58000050,
						      0xd61f0200 }; /* ldr x16; br x16 */

	bytes_copy(at, jump_to_next_word, sizeof(jump_to_next_word));
	bytes_copy(at + sizeof(jump_to_next_word), &target, sizeof(target));
	__builtin___clear_cache((char *)at, (char *)at + MACHINE_JUMP_SIZE);
}
