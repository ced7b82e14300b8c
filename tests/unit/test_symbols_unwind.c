#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "tests/support/stopped.h"
#include "tests/support/unit.h"

#define CHAIN "\\) inlined\\* middle outer\\*? main \\("

static void every_instruction_unwinds_to_main(void **state)
{
	static const char *const builds[] = {
		"gcc -O2 -z lazy -o program \"$F/stepped.c\"",
		"clang -O2 -fno-omit-frame-pointer -no-pie -z now -o program \"$F/stepped.c\"",
	};
	struct stopped *program = *state;

#ifdef __aarch64__
	skip(); /* lazy binding and the signal trampoline itself are not unwound there */
#endif
	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		g_autoptr(GString) seen = g_string_new(NULL);

		stopped_start(program, builds[i]);
		do {
			assert_matches(stopped_backtrace(program),
				       "(^| )main \\(.* \\(_start\\) $");
			g_string_append(seen, stopped_backtrace(program));
		} while (stopped_resume(program, PTRACE_SINGLESTEP));
		assert_matches(seen->str, "\\(clock_gettime@plt\\) realigned main");
		assert_matches(seen->str, "\\) \\(clock_gettime\\) realigned main");
		assert_matches(seen->str, "compare (\\(\\S+\\) )+realigned main");
		assert_matches(seen->str, "handler (\\(\\S+\\) )+realigned main");
	}
}

static void a_copy_of_the_stack_serves_after_the_exit(void **state)
{
	struct stopped *program = *state;
	static uint8_t copy[2048];
	struct iovec local = { copy, sizeof(copy) }, remote = local;

	stopped_start(program, "gcc -O2 -g -o program \"$F/chain.c\"");
	remote.iov_base = (void *)program->snapshot.registers[SNAPSHOT_SP];
	program->snapshot.stack = copy;
	program->snapshot.stack_address = program->snapshot.registers[SNAPSHOT_SP];
	assert_true(process_vm_readv(program->pid, &local, 1, &remote, 1, 0) > 0);

	/* A short copy is continued from the process. */
	program->snapshot.stack_size = 20;
	assert_matches(stopped_backtrace(program), CHAIN);
	stopped_end(program);
	assert_null(strstr(stopped_backtrace(program), "main"));
	program->snapshot.stack_size = sizeof(copy);
	assert_matches(stopped_backtrace(program), CHAIN);
}

static void a_blocked_thread_needs_no_frame_pointer(void **state)
{
	static const char *const builds[] = {
		"gcc -O0 -o program \"$F/stale.c\"",
		"gcc -O2 -fno-omit-frame-pointer -o program \"$F/stale.c\"",
		"clang -O0 -o program \"$F/stale.c\"",
	};
	struct stopped *program = *state;

	for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
		stopped_start(program, builds[i]);
		program->snapshot.known &= ~(1U << SNAPSHOT_FP);
		assert_matches(stopped_backtrace(program), "\\) waiter caller main \\(");
	}
}

static void the_start_of_a_thread_has_its_caller(void **state)
{
	struct stopped *program = *state;
	long call = -1;

	stopped_start(program, "echo '#include <pthread.h>\n#include <signal.h>\n"
			       "void *run(void *p) { return p; } int main(void) { pthread_t t; "
			       "raise(SIGTRAP); return 1 + pthread_create(&t, 0, run, 0); }' | "
			       "gcc -O2 -xc -o program -");
	/* Of these system calls, only clone returns a small positive number. */
	while (call <= 0 || call > INT32_MAX) {
		assert_true(stopped_resume(program, PTRACE_SYSCALL));
		call = (long)program->snapshot.registers[0];
	}
	assert_matches(stopped_backtrace(program), "pthread_create\\S* main ");
}

static void jit_code_is_named_and_passed(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "gcc -O2 -fno-omit-frame-pointer -o program \"$F/jit.c\"");
	assert_matches(stopped_backtrace(program), "callback hot main \\(");
	assert_false(stopped_resume(program, PTRACE_CONT));
}

static void random_registers_and_stacks_do_no_harm(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct stopped *program = *state;
	uint64_t real[16], stack[64], backtrace[8];
	size_t depth, deepest = 0;

	stopped_start(program, "gcc -O0 -o program \"$F/chain.c\"");
	depth = space_unwind(program->space, &program->snapshot, real, G_N_ELEMENTS(real));
	for (int round = 0; round < 3000; round++) {
		struct snapshot snapshot = { .known = g_rand_int(random) | 1U << SNAPSHOT_SP,
					     .stack = (uint8_t *)stack,
					     .stack_address = 0x1000,
					     .stack_size = sizeof(stack) };
		size_t n;

		for (size_t i = 0; i < G_N_ELEMENTS(stack); i++)
			stack[i] = g_rand_boolean(random) ? 0xfe0 + 8 * (g_rand_int(random) % 74)
							  : real[g_rand_int(random) % depth] +
								    g_rand_int(random) % 512;
		memcpy(snapshot.registers, stack, sizeof(snapshot.registers));
		snapshot.pc = stack[40];
		n = space_unwind(program->space, &snapshot, backtrace, G_N_ELEMENTS(backtrace));
		assert_in_range(n, 1, G_N_ELEMENTS(backtrace));
		assert_int_equal(backtrace[0], snapshot.pc);
		for (size_t i = 1; i < n; i++)
			assert_true(space_locate_code(program->space, backtrace[i] - 1).module);
		deepest = MAX(deepest, n);
	}
	assert_true(deepest > 2);
}

static void a_process_that_is_gone_has_only_its_pc(void **state)
{
	struct stopped *program = *state;

	stopped_start(program, "gcc -o program \"$F/chain.c\"");
	stopped_end(program);
	assert_string_equal(stopped_backtrace(program), "? ");
	assert_null(space_executable(program->space));
	assert_false(space_may_read(program->space, program->snapshot.pc));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		STOPPED_TEST(every_instruction_unwinds_to_main),
		STOPPED_TEST(a_copy_of_the_stack_serves_after_the_exit),
		STOPPED_TEST(a_blocked_thread_needs_no_frame_pointer),
		STOPPED_TEST(the_start_of_a_thread_has_its_caller),
		STOPPED_TEST(jit_code_is_named_and_passed),
		STOPPED_TEST(random_registers_and_stacks_do_no_harm),
		STOPPED_TEST(a_process_that_is_gone_has_only_its_pc),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
