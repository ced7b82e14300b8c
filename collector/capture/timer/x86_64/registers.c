#include "collector/capture/timer/registers.h"

#include <cpuid.h>
#include <string.h>

/* The parts of the XSAVE area. The CPU tells where those after the first two lie. */
enum {
	YMM_HIGH = 2,
	MASKS = 5,
	ZMM_HIGH = 6,
	ZMM_16_UP = 7,
	XMM_OFFSET = 160
};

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

/* 0 if the CPU lacks the part. Remembered, since cpuid is slow in a virtual machine. */
static size_t part_offset(unsigned part)
{
	static _Atomic unsigned plus_one[ZMM_16_UP + 1];

	if (!plus_one[part]) {
		unsigned size = 0, offset = 0, unused;

		__get_cpuid_count(0xd, part, &size, &offset, &unused, &unused);
		plus_one[part] = (size ? offset : 0) + 1;
	}
	return plus_one[part] - 1;
}

bool registers_get_vectors(pid_t tid, struct vector_registers *vectors)
{
	uint8_t area[4096];
	size_t size = registers_move(PTRACE_GETREGSET, tid, NT_X86_XSTATE, area, sizeof(area));
	size_t ymm = part_offset(YMM_HIGH), zmm = part_offset(ZMM_HIGH);
	size_t upper = part_offset(ZMM_16_UP);
	bool has_ymm = ymm && ymm + 16 * 16 <= size, has_zmm = upper && upper + 16 * 64 <= size;

	if (!size)
		return false;
	memset(vectors, 0, sizeof(*vectors));
	for (size_t i = 0; i < 16; i++) {
		memcpy(vectors->vectors[i], area + XMM_OFFSET + 16 * i, 16);
		if (has_ymm)
			memcpy(vectors->vectors[i] + 16, area + ymm + 16 * i, 16);
		if (has_zmm) {
			memcpy(vectors->vectors[i] + 32, area + zmm + 32 * i, 32);
			memcpy(vectors->vectors[16 + i], area + upper + 64 * i, 64);
		}
	}
	if (has_zmm)
		memcpy(vectors->masks, area + part_offset(MASKS), sizeof(vectors->masks));
	return true;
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
