/* burst_lengths PROGRAM [ARG...]: how far and how fast the interpreter runs in a real program.
 *
 * It stops the program's first thread every millisecond, which is fine for a measurement but is
 * not how the product samples. Samples alternate between all that a tracer sees, and what a perf
 * sample gives: no vector registers, and a heap that is read later. */
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/probe/machine.h"
#include "collector/probe/reader.h"
#include "tests/support/tracee.h"

#define ROOM 2000
#define READ_BUDGET 64
#define MAX_SAMPLES 2000
#define STACK_COPY 4096
#define LATE_SECONDS 100e-6

struct totals {
	double bursts, steps, guessed, reads, seconds, read_seconds;
	double ends[BURST_FAULT + 1];
};

struct sampler {
	pid_t pid;
	struct machine *machine;
	struct memory *memory;
	struct memory_reader reader;
	struct totals *totals;
};

static int timed_read(void *context, uint64_t address, void *bytes, size_t size)
{
	struct sampler *sampler = context;
	double start = clock_seconds();
	int err = sampler->reader.read(sampler->reader.context, address, bytes, size);

	sampler->totals->reads++;
	sampler->totals->read_seconds += clock_seconds() - start;
	return err;
}

static void run_burst(struct sampler *sampler, const struct snapshot *snapshot)
{
	static struct step steps[ROOM];
	struct burst burst = { .steps = steps, .room = ROOM };
	struct totals *totals = sampler->totals;
	double start = clock_seconds();

	memory_begin(sampler->memory, &(struct memory_reader){ sampler, timed_read }, snapshot,
		     READ_BUDGET);
	machine_run(sampler->machine, snapshot, sampler->memory, &burst);
	totals->seconds += clock_seconds() - start;
	totals->bursts++;
	totals->steps += burst.n;
	totals->ends[burst.end]++;
	for (size_t i = 0; i < burst.n; i++)
		totals->guessed += (steps[i].flags & STEP_GUESSED) != 0;
}

/* Returns false once the program has ended. */
static bool stop_program(pid_t pid)
{
	int status;

	kill(pid, SIGSTOP);
	while (waitpid(pid, &status, 0) == pid && WIFSTOPPED(status)) {
		if (WSTOPSIG(status) == SIGSTOP)
			return true;
		ptrace(PTRACE_CONT, pid, 0, (long)WSTOPSIG(status));
	}
	return false;
}

static void take_sample(struct sampler *sampler, bool as_perf)
{
	static uint8_t stack[STACK_COPY];
	struct tracee_state state;
	struct snapshot *snapshot = &state.snapshot;

	tracee_get(sampler->pid, &state);
	snapshot->stack = stack;
	snapshot->stack_address = snapshot->registers[SNAPSHOT_SP];
	if (!tracee_read(&sampler->pid, snapshot->stack_address, stack, STACK_COPY))
		snapshot->stack_size = STACK_COPY;
	if (as_perf) {
		snapshot->vectors = NULL;
		ptrace(PTRACE_CONT, sampler->pid, 0, 0);
		g_usleep(LATE_SECONDS * 1e6);
	}
	run_burst(sampler, snapshot);
	if (!as_perf)
		ptrace(PTRACE_CONT, sampler->pid, 0, 0);
}

static void print_totals(const char *name, const struct totals *t)
{
	fprintf(stderr,
		"%-7s %4.0f bursts of %4.0f steps, %4.1f guessed; %4.1f ns a step and %4.1f reads of %.2f us;"
		" %% full %.0f, syscall %.0f, lost %.0f, spent %.0f, fault %.0f\n",
		name, t->bursts, t->steps / t->bursts, t->guessed / t->bursts,
		1e9 * (t->seconds - t->read_seconds) / t->steps, t->reads / t->bursts,
		1e6 * t->read_seconds / t->reads, 100 * t->ends[BURST_FULL] / t->bursts,
		100 * t->ends[BURST_SYSCALL] / t->bursts,
		100 * t->ends[BURST_UNKNOWN_TARGET] / t->bursts,
		100 * t->ends[BURST_MEMORY_SPENT] / t->bursts,
		100 * t->ends[BURST_FAULT] / t->bursts);
}

static void run_program(void *argument)
{
	char **command = argument;

	execvp(command[0], command);
	perror(command[0]);
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		fputs("usage: burst_lengths PROGRAM [ARG...]\n", stderr);
		return 2;
	}

	pid_t pid = tracee_start(run_program, argv + 1);

	if (tracee_continue(pid) != SIGTRAP)
		return 1;

	struct symbols *symbols = symbols_new();
	struct reader *reader = reader_new(pid, symbols_space(symbols, pid));
	struct sampler sampler = { pid, machine_new(), memory_new(), reader_interface(reader),
				   NULL };
	struct totals totals[2] = { 0 };
	int taken = 0;

	ptrace(PTRACE_CONT, pid, 0, 0);
	for (; taken < MAX_SAMPLES; taken++) {
		g_usleep(1000);
		if (!stop_program(pid))
			break;
		sampler.totals = &totals[taken % 2];
		take_sample(&sampler, taken % 2);
	}
	if (taken == MAX_SAMPLES)
		tracee_end(pid);
	print_totals("stopped", &totals[0]);
	print_totals("late", &totals[1]);
	memory_free(sampler.memory);
	machine_free(sampler.machine);
	reader_free(reader);
	symbols_free(symbols);
	return 0;
}
