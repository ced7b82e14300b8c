#include "collector/capture/trace/remote.h"

#include <errno.h>
#include <limits.h>
#include <linux/rseq.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "collector/capture/procfs.h"

uint64_t remote_find_instruction(pid_t tid)
{
	uint64_t vdso = procfs_vdso(tid);
	uint8_t code[16384];

	/* The first page nearly always has one, and the whole vDSO is executable. */
	for (size_t room = 4096; vdso && room <= sizeof(code); room *= 2) {
		size_t size = procfs_memory(tid, vdso, code, room);
		const uint8_t *found =
			memmem(code, size, syscall_instruction, syscall_instruction_size);

		if (found)
			return vdso + (uint64_t)(found - code);
	}
	return 0;
}

static bool write_memory(pid_t tid, uint64_t address, void *bytes, size_t size)
{
	struct iovec here = { bytes, size }, there = { (void *)address, size };

	return process_vm_writev(tid, &here, 1, &there, 1, 0) == (ssize_t)size;
}

/* Resumes the thread until it enters a system call, or with PTRACE_CONT until its next
 * PTRACE_EVENT_STOP. If it dies instead, that is left for the tracer's own wait. */
static void run_to_stop(struct remote *remote, int request)
{
	for (long signal = 0; !remote->lost;) {
		siginfo_t stop = { 0 };

		remote->lost =
			(request == PTRACE_CONT && ptrace(PTRACE_INTERRUPT, remote->tid, 0, 0)) ||
			ptrace(request, remote->tid, 0, signal) ||
			TEMP_FAILURE_RETRY(waitid(P_PID, remote->tid, &stop,
						  WSTOPPED | WNOWAIT | __WALL | __WNOTHREAD));

		int event = stop.si_status >> 8;

		if (event == PTRACE_EVENT_STOP)
			remote->group_stopped = (stop.si_status & 0xff) != SIGTRAP;
		else if (event) /* another thread has run exec and taken over the id */
			remote->lost = true;
		if (request == PTRACE_CONT ? event == PTRACE_EVENT_STOP
					   : stop.si_status == SYSCALL_STOP)
			return;
		signal = event ? 0 : stop.si_status;
	}
}

void remote_finish_call(pid_t tid)
{
	run_to_stop(&(struct remote){ .tid = tid }, PTRACE_CONT);
}

/* The kernel aborts a restartable sequence that was preempted, but only if it finds the thread
 * still inside it. */
static bool is_in_sequence(pid_t tid, uint64_t pc)
{
	struct __ptrace_rseq_configuration registered = { 0 };
	struct rseq_cs sequence = { 0 };
	uint64_t current = 0;

	if (ptrace(PTRACE_GET_RSEQ_CONFIGURATION, tid, sizeof(registered), &registered) > 0 &&
	    registered.rseq_abi_pointer)
		procfs_memory(tid, registered.rseq_abi_pointer + offsetof(struct rseq, rseq_cs),
			      &current, sizeof(current));
	if (current)
		procfs_memory(tid, current, &sequence, sizeof(sequence));
	return pc - sequence.start_ip < sequence.post_commit_offset;
}

bool remote_begin(struct remote *remote, pid_t tid, uint64_t instruction)
{
	uint64_t all = UINT64_MAX;

	*remote = (struct remote){ .tid = tid, .instruction = instruction };
	if (!instruction || !registers_get(tid, &remote->saved) ||
	    is_in_sequence(tid, registers_pc(&remote->saved)))
		return false;
	remote->scratch = registers_sp(&remote->saved) - REMOTE_SCRATCH_SIZE;
	return procfs_memory(tid, remote->scratch, remote->saved_scratch, REMOTE_SCRATCH_SIZE) ==
		       REMOTE_SCRATCH_SIZE &&
	       !ptrace(PTRACE_GETSIGMASK, tid, sizeof(all), &remote->saved_mask) &&
	       !ptrace(PTRACE_SETSIGMASK, tid, sizeof(all), &all);
}

long remote_call(struct remote *remote, long number, const uint64_t arguments[4], void *data,
		 size_t size)
{
	struct user_regs_struct registers = remote->saved;

	registers_prepare_call(&registers, remote->instruction, number, arguments);
	if (remote->lost || (size && !write_memory(remote->tid, remote->scratch, data, size)) ||
	    !registers_set(remote->tid, &registers))
		return -ESRCH;
	run_to_stop(remote, PTRACE_SYSCALL);
	run_to_stop(remote, PTRACE_CONT);
	if (remote->lost || !registers_get(remote->tid, &registers))
		return -ESRCH;
	if (size)
		procfs_memory(remote->tid, remote->scratch, data, size);
	return registers_result(&registers);
}

void remote_end(struct remote *remote)
{
	if (remote->lost)
		return;
	write_memory(remote->tid, remote->scratch, remote->saved_scratch, REMOTE_SCRATCH_SIZE);
	registers_set(remote->tid, &remote->saved);
	ptrace(PTRACE_SETSIGMASK, remote->tid, sizeof(remote->saved_mask), &remote->saved_mask);
}

bool remote_repeat_exec(pid_t tid, uint64_t instruction)
{
	struct user_regs_struct registers;
	char link[32], path[PATH_MAX] = "";
	uint64_t n_arguments;

	snprintf(link, sizeof(link), "/proc/%d/exe", tid);
	if (!instruction || !registers_get(tid, &registers) ||
	    readlink(link, path, sizeof(path) - 1) <= 0)
		return false;

	/* A new stack holds the count, the arguments and the environment; both lists end in NULL.
	 */
	uint64_t sp = registers_sp(&registers), path_address = sp - sizeof(path);

	if (procfs_memory(tid, sp, &n_arguments, 8) != 8 ||
	    !write_memory(tid, path_address, path, sizeof(path)))
		return false;
	registers_prepare_call(&registers, instruction, SYS_execve,
			       (uint64_t[4]){ path_address, sp + 8, sp + 8 * (n_arguments + 2) });
	return registers_set(tid, &registers) && !ptrace(PTRACE_DETACH, tid, 0, 0);
}
