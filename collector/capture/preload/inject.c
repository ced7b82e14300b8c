#include "collector/capture/preload/inject.h"

#include <elf.h>
#include <linux/futex.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "collector/capture/exemption.h"
#include "collector/capture/preload/bootstrap.h"
#include "collector/capture/procfs.h"
#include "collector/capture/trace/registers.h"

#define NAP_MICROSECONDS 50

static void answer(struct message *message, enum static_exec state)
{
	message->value = state;
	syscall(SYS_futex, &message->value, FUTEX_WAKE, 1, NULL, NULL, 0);
}

static bool poke(pid_t tid, uint64_t address, const char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i += sizeof(long)) {
		long word = 0;

		memcpy(&word, bytes + i, MIN(sizeof(word), size - i));
		if (ptrace(PTRACE_POKEDATA, tid, address + i, word))
			return false;
	}
	return true;
}

/* Executable bytes that no program reads: the vDSO's section headers, within one page. */
static uint64_t find_spare_code(pid_t tid, size_t size)
{
	uint64_t vdso = procfs_vdso(tid), page = (uint64_t)getpagesize();
	Elf64_Ehdr header = { 0 };

	procfs_memory(tid, vdso, &header, sizeof(header));
	uint64_t start = vdso + header.e_shoff, end = start + header.e_shnum * sizeof(Elf64_Shdr);

	if (start % page + size > page)
		start += page - start % page;
	return start + size <= end ? start : 0;
}

static bool start_bootstrap(const struct host *host, pid_t tid, unsigned options)
{
	size_t size = (uintptr_t)bootstrap_code_end - (uintptr_t)bootstrap_code;
	struct user_regs_struct registers;

	if (!registers_get(tid, &registers))
		return false;
	uint64_t code = find_spare_code(tid, size + sizeof(long));
	const struct bootstrap_arguments arguments = {
		.code = code,
		.path = registers_sp(&registers) - 2 * sizeof(host->path),
		.image_size = host->image_size,
		.static_entry = host->static_entry,
		.options = options,
		.scribbled_page = code & -(uint64_t)getpagesize(),
	};

	bootstrap_prepare(&registers, &arguments);
	return code && poke(tid, code, bootstrap_code, size) &&
	       poke(tid, arguments.path, host->path, sizeof(host->path)) &&
	       registers_set(tid, &registers);
}

static bool is_our_child(pid_t pid)
{
	char status[PROCFS_STATUS_SIZE];

	procfs_read(pid, pid, "status", status, sizeof(status));
	return procfs_field(status, "PPid", 10) == (uint64_t)getpid();
}

/* Returns whether the thread has stopped after its exec, under the id `pid`. If not, it has been
 * let go. */
static bool await_exec(const struct message *message, pid_t pid, pid_t tid)
{
	for (bool interrupted = false;;) {
		siginfo_t stop = { 0 };
		const int flags = WSTOPPED | WEXITED | WNOHANG | WNOWAIT | __WALL;
		bool gone = waitid(P_PID, (id_t)tid, &stop, flags);

		if (gone && waitid(P_PID, (id_t)pid, &stop, flags))
			return false;
		if (stop.si_pid && stop.si_code != CLD_TRAPPED) {
			/* Its parent hears of its end only after us. Our own child is reaped later.
			 */
			if (stop.si_pid != pid || !is_our_child(pid))
				waitpid(stop.si_pid, NULL, __WALL);
			return false;
		}
		int event = stop.si_status >> 8;

		if (stop.si_pid)
			waitid(P_PID, (id_t)stop.si_pid, &(siginfo_t){ 0 },
			       WSTOPPED | WNOHANG | __WALL);
		if (event == PTRACE_EVENT_EXEC)
			return true;
		if (stop.si_pid) {
			ptrace(PTRACE_DETACH, tid, 0, event ? 0L : (long)stop.si_status);
			return false;
		}
		if (message->value != STATIC_SEIZED && !interrupted)
			interrupted = !ptrace(PTRACE_INTERRUPT, tid, 0, 0);
		usleep(NAP_MICROSECONDS);
	}
}

struct injection inject_at_exec(const struct host *host, struct message *message, pid_t pid,
				pid_t tid, int mailbox)
{
	struct injection result = { 0 };
	struct static_traits traits = { 0 };

	if (!atomic_compare_exchange_strong(&message->value, &(uint32_t){ STATIC_ASKED },
					    STATIC_ANSWERING))
		return result;
	if (ptrace(PTRACE_SEIZE, tid, 0, PTRACE_O_TRACEEXEC)) {
		result.reason = UNSAMPLED_UNTRACEABLE;
	} else {
		answer(message, STATIC_SEIZED);
		result.executed = await_exec(message, pid, tid);
	}
	answer(message, STATIC_OVER);
	if (!result.executed)
		return result;
	result.reason = exemption_of_static(pid, &traits);
	result.has_threads = traits.has_threads && mailbox >= 0;
	if (!result.reason && !start_bootstrap(host, pid,
					       (result.has_threads ? (unsigned)mailbox + 1 : 0) |
						       (traits.is_go ? STATIC_IS_GO : 0)))
		result.reason = UNSAMPLED_STATIC;
	ptrace(PTRACE_DETACH, pid, 0, 0);
	return result;
}
