/* The registers of a stopped child, as the interpreter's tests need them. Failures abort. */
#pragma once

#include "collector/sample.h"

struct tracee_state {
	struct snapshot snapshot; /* its `vectors` point at the next member */
	struct vector_registers vectors;
};

/* Forks a child that is stopped at its start, then runs `body`, and dies with its parent. */
pid_t tracee_start(void (*body)(void *argument), void *argument);
void tracee_end(pid_t pid);

/* For the child: a SIGTRAP that it can go on from, and an instruction that faults. */
void tracee_break(void);
void tracee_fault(void);

void tracee_request(int what, pid_t pid, uintptr_t address, void *data);

/* Registers that this CPU lacks read as zeros, and are not written. */
void tracee_get(pid_t pid, struct tracee_state *state);
void tracee_set(pid_t pid, const struct tracee_state *state);

/* Runs one instruction. Returns false if it faulted. */
bool tracee_step(pid_t pid);
/* Runs until the next signal, which is returned and not delivered; 0 if the child has ended. */
int tracee_continue(pid_t pid);

/* A memory_reader's function, whose context points at the pid. */
int tracee_read(void *pid, uint64_t address, void *bytes, size_t size);
