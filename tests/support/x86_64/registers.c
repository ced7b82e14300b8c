#include "tests/support/tracee.h"

#include <cpuid.h>
#include <elf.h>
#include <glib.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

/* The XSAVE area: its components, and the fixed places in it. */
enum {
	SSE = 1,
	YMM_HIGH,
	MASKS = 5,
	ZMM_HIGH,
	UPPER_16,
	COMPONENTS
};
#define XMM_OFFSET 160
#define IN_USE_OFFSET 512
#define AREA_SIZE 16384

#define AT(name) offsetof(struct user_regs_struct, name)
static const size_t by_dwarf_number[] = {
	AT(rax), AT(rdx), AT(rcx), AT(rbx), AT(rsi), AT(rdi), AT(rbp), AT(rsp),
	AT(r8),	 AT(r9),  AT(r10), AT(r11), AT(r12), AT(r13), AT(r14), AT(r15),
};

/* 0 if the CPU lacks it. cpuid is slow in a virtual machine, so each answer is kept. */
static size_t component_offset(unsigned component)
{
	static unsigned offsets[COMPONENTS] = { [SSE] = XMM_OFFSET };
	static bool asked;
	unsigned unused;

	for (unsigned i = YMM_HIGH; !asked && i < COMPONENTS; i++)
		__get_cpuid_count(0xd, i, &unused, &offsets[i], &unused, &unused);
	asked = true;
	return offsets[component];
}

static void exchange_vectors(pid_t pid, struct vector_registers *vectors, bool set)
{
	const struct {
		unsigned component, n, size;
		uint8_t *first;
	} parts[] = {
		{ SSE, 16, 16, vectors->vectors[0] },
		{ YMM_HIGH, 16, 16, vectors->vectors[0] + 16 },
		{ ZMM_HIGH, 16, 32, vectors->vectors[0] + 32 },
		{ UPPER_16, 16, 64, vectors->vectors[16] },
		{ MASKS, 1, 64, (uint8_t *)vectors->masks },
	};
	static uint8_t area[AREA_SIZE];
	struct iovec all = { area, sizeof(area) };

	tracee_request(PTRACE_GETREGSET, pid, NT_X86_XSTATE, &all);
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		size_t offset = component_offset(parts[i].component);

		if (!offset || offset >= all.iov_len)
			continue;
		for (size_t n = 0; n < parts[i].n; n++) {
			uint8_t *saved = area + offset + n * parts[i].size;
			uint8_t *ours = parts[i].first + n * sizeof(vectors->vectors[0]);

			memcpy(set ? saved : ours, set ? ours : saved, parts[i].size);
		}
		area[IN_USE_OFFSET] |= 1u << parts[i].component;
	}
	if (set)
		tracee_request(PTRACE_SETREGSET, pid, NT_X86_XSTATE, &all);
}

void tracee_get(pid_t pid, struct tracee_state *state)
{
	struct user_regs_struct registers;

	tracee_request(PTRACE_GETREGS, pid, 0, &registers);
	*state = (struct tracee_state){ .snapshot = { .pc = registers.rip,
						      .known = 0xffff,
						      .flags = registers.eflags,
						      .thread_pointer = registers.fs_base,
						      .vectors = &state->vectors } };
	for (size_t i = 0; i < G_N_ELEMENTS(by_dwarf_number); i++)
		memcpy(&state->snapshot.registers[i], (char *)&registers + by_dwarf_number[i], 8);
	exchange_vectors(pid, &state->vectors, false);
}

void tracee_set(pid_t pid, const struct tracee_state *state)
{
	struct vector_registers vectors = state->vectors;
	struct user_regs_struct registers;

	tracee_request(PTRACE_GETREGS, pid, 0, &registers);
	registers.rip = state->snapshot.pc;
	registers.eflags = state->snapshot.flags;
	registers.orig_rax = -1;
	for (size_t i = 0; i < G_N_ELEMENTS(by_dwarf_number); i++)
		memcpy((char *)&registers + by_dwarf_number[i], &state->snapshot.registers[i], 8);
	tracee_request(PTRACE_SETREGS, pid, 0, &registers);
	exchange_vectors(pid, &vectors, true);
}

void tracee_break(void)
{
	__asm__ volatile("int3" ::: "memory");
}

void tracee_fault(void)
{
	__asm__ volatile("ud2" ::: "memory");
}
