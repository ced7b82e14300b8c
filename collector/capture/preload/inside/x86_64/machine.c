#include "collector/capture/preload/inside/machine.h"

#include <asm/prctl.h>
#include <errno.h>
#include <sys/syscall.h>

#include "collector/capture/preload/inside/bytes.h"

/* The kernel describes the saved vector state in the spare words of its first 512 bytes. */
#define XSAVE_MAGIC 0x46505853
enum {
	MAGIC_WORD = 116,
	SIZE_WORD = 120,
	LEGACY_SIZE = 512,
};

/* A system call's number is loaded at most so many bytes before it. */
#define NUMBER_REACH 48

const size_t machine_least_signal_stack = 8192;

__asm__(".text\n"
	".globl raw_call, raw_thread, machine_signal_return\n"
	".hidden raw_call, raw_thread, machine_signal_return\n"
	"raw_call:\n"
	"	.cfi_startproc\n"
	"	mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
	"	mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9\n"
	/* A sample that is taken in the call finds its number on the stack. */
	"	push %rax; .cfi_adjust_cfa_offset 8\n"
	"	syscall\n"
	"	pop %rcx; .cfi_adjust_cfa_offset -8\n"
	"	ret\n"
	"	.cfi_endproc\n"
	"raw_thread:\n"
	"	mov %rdx, %r9; mov %rcx, %r8\n"
	"	mov $56, %eax\n"
	"	syscall\n"
	"	test %rax, %rax; jz 1f\n"
	"	ret\n"
	"1:	mov %r8, %rdi; xor %ebp, %ebp; call *%r9\n"
	/* Unwinders know a signal's frame by these very bytes. */
	"machine_signal_return:\n"
	"	mov $15, %rax\n"
	"	syscall\n");

uint64_t machine_save(struct slot *slot, const ucontext_t *context)
{
	static const uint8_t by_dwarf_number[] = { REG_RAX, REG_RDX, REG_RCX, REG_RBX,
						   REG_RSI, REG_RDI, REG_RBP, REG_RSP,
						   REG_R8,  REG_R9,  REG_R10, REG_R11,
						   REG_R12, REG_R13, REG_R14, REG_R15 };
	const greg_t *saved = context->uc_mcontext.gregs;
	const uint32_t *state = (const uint32_t *)context->uc_mcontext.fpregs;
	uint32_t size = !state				   ? 0
			: state[MAGIC_WORD] == XSAVE_MAGIC ? state[SIZE_WORD]
							   : LEGACY_SIZE;

	for (size_t i = 0; i < sizeof(by_dwarf_number); i++)
		slot->registers[i] = (uint64_t)saved[by_dwarf_number[i]];
	slot->pc = (uint64_t)saved[REG_RIP];
	slot->flags = (uint64_t)saved[REG_EFL];
	CALL(SYS_arch_prctl, ARCH_GET_FS, &slot->thread_pointer);
	slot->vectors_size = size < sizeof(slot->vectors) ? size : sizeof(slot->vectors);
	bytes_copy(slot->vectors, state, slot->vectors_size);
	return (uint64_t)saved[REG_RSP];
}

bool machine_left_io_uring(ucontext_t *context)
{
	static const uint8_t load_number[] = { 0xb8, SYS_io_uring_enter & 0xff,
					       SYS_io_uring_enter >> 8, 0, 0 };
	greg_t *saved = context->uc_mcontext.gregs;
	const uint8_t *pc = (const uint8_t *)saved[REG_RIP];
	size_t on_page = (uintptr_t)pc % 4096,
	       reach = on_page < NUMBER_REACH ? on_page : NUMBER_REACH;

	/* The instruction leaves its return address in rcx, and the result replaces the number. */
	for (size_t back = sizeof(load_number); saved[REG_RCX] == saved[REG_RIP] && back <= reach;
	     back++) {
		if (!bytes_equal(pc - back, load_number, sizeof(load_number)))
			continue;
		if (saved[REG_RAX] == -EINTR) {
			saved[REG_RAX] = SYS_io_uring_enter;
			saved[REG_RIP] -= 2;
		}
		return true;
	}
	return false;
}

uint8_t *machine_find_execve(uint8_t *function)
{
	static const uint8_t landing_pad[] = { 0xf3, 0x0f, 0x1e, 0xfa };
	static const uint8_t call[] = { 0xb8, SYS_execve, 0, 0, 0, 0x0f, 0x05 };

	if (bytes_equal(function, landing_pad, sizeof(landing_pad)))
		function += sizeof(landing_pad);
	return bytes_equal(function, call, sizeof(call)) ? function : NULL;
}

void machine_write_jump(uint8_t *at, uintptr_t target)
{
	static const uint8_t jump_to_next_word[] = { 0xff, 0x25, 0, 0, 0, 0 };

	bytes_copy(at, jump_to_next_word, sizeof(jump_to_next_word));
	bytes_copy(at + sizeof(jump_to_next_word), &target, sizeof(target));
}
