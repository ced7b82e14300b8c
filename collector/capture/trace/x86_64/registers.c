#include "collector/capture/trace/registers.h"

#include <string.h>

#include "collector/capture/arch.h"
const uint8_t syscall_instruction[] = { 0x0f, 0x05 };
const size_t syscall_instruction_size = sizeof(syscall_instruction);
const bool registers_can_restart = true;

void registers_to_sample(pid_t tid, const struct user_regs_struct *registers, struct sample *sample)
{
	const struct user_regs_struct *r = registers;
	const uint64_t by_dwarf_number[] = { r->rax, r->rdx, r->rcx, r->rbx, r->rsi, r->rdi,
					     r->rbp, r->rsp, r->r8,  r->r9,  r->r10, r->r11,
					     r->r12, r->r13, r->r14, r->r15 };
	struct snapshot *snapshot = &sample->snapshot;

	(void)tid;
	memcpy(snapshot->registers, by_dwarf_number, sizeof(by_dwarf_number));
	snapshot->known = 0xffff;
	snapshot->pc = r->rip;
	snapshot->flags = r->eflags;
	snapshot->thread_pointer = r->fs_base;
	sample->syscall = (long)r->orig_rax < 0 ? -1 : (long)r->orig_rax;
}

bool registers_get_vectors(pid_t tid, struct vector_registers *vectors)
{
	uint8_t area[4096];
	size_t size = registers_move(PTRACE_GETREGSET, tid, NT_X86_XSTATE, area, sizeof(area));

	return arch_read_vectors(vectors, area, size);
}

uint64_t registers_pc(const struct user_regs_struct *registers)
{
	return registers->rip;
}

uint64_t registers_sp(const struct user_regs_struct *registers)
{
	return registers->rsp;
}

void registers_prepare_call(struct user_regs_struct *registers, uint64_t pc, long number,
			    const uint64_t arguments[4])
{
	registers->rip = pc;
	registers->rax = number;
	registers->orig_rax = -1; /* or the kernel would restart the call that it was in */
	registers->rdi = arguments[0];
	registers->rsi = arguments[1];
	registers->rdx = arguments[2];
	registers->r10 = arguments[3];
}

long registers_result(const struct user_regs_struct *registers)
{
	return (long)registers->rax;
}

void registers_set_result(struct user_regs_struct *registers, long result)
{
	registers->rax = result;
}

long registers_restartable_call(const struct user_regs_struct *registers, uint64_t arguments[4])
{
	arguments[0] = registers->rdi;
	arguments[1] = registers->rsi;
	arguments[2] = registers->rdx;
	arguments[3] = registers->r10;
	return (long)registers->orig_rax < 0 ? -1 : (long)registers->orig_rax;
}
