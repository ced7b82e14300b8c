#include <elf.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "tests/support/tracee.h"

/* The kernel's user_pt_regs and user_fpsimd_state. */
struct general {
	uint64_t registers[32], pc, pstate;
};

struct floating {
	uint8_t vectors[32][16];
	uint32_t status, control, reserved[2];
};

static void move(int request, pid_t pid, unsigned set, void *data, size_t size)
{
	tracee_request(request, pid, set, &(struct iovec){ data, size });
}

void tracee_get(pid_t pid, struct tracee_state *state)
{
	struct general general = { 0 };
	struct floating floating = { 0 };

	move(PTRACE_GETREGSET, pid, NT_PRSTATUS, &general, sizeof(general));
	move(PTRACE_GETREGSET, pid, NT_PRFPREG, &floating, sizeof(floating));
	*state = (struct tracee_state){ .snapshot = { .pc = general.pc,
						      .known = UINT32_MAX,
						      .flags = general.pstate,
						      .vectors = &state->vectors } };
	move(PTRACE_GETREGSET, pid, NT_ARM_TLS, &state->snapshot.thread_pointer, 8);
	memcpy(state->snapshot.registers, general.registers, sizeof(general.registers));
	for (size_t i = 0; i < 32; i++)
		memcpy(state->vectors.vectors[i], floating.vectors[i], sizeof(*floating.vectors));
}

void tracee_set(pid_t pid, const struct tracee_state *state)
{
	struct general general = { .pc = state->snapshot.pc, .pstate = state->snapshot.flags };
	struct floating floating = { 0 };

	memcpy(general.registers, state->snapshot.registers, sizeof(general.registers));
	for (size_t i = 0; i < 32; i++)
		memcpy(floating.vectors[i], state->vectors.vectors[i], sizeof(*floating.vectors));
	move(PTRACE_SETREGSET, pid, NT_PRSTATUS, &general, sizeof(general));
	move(PTRACE_SETREGSET, pid, NT_PRFPREG, &floating, sizeof(floating));
}

void tracee_break(void)
{
	raise(SIGTRAP);
}

void tracee_fault(void)
{
	__asm__ volatile("udf #0" ::: "memory");
}
