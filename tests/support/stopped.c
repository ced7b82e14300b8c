#include "tests/support/stopped.h"

#include <elf.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/unit.h"

#define DEPTH 64

int stopped_setup(void **state)
{
	struct stopped *program = g_new0(struct stopped, 1);

	program->folder = g_dir_make_tmp("symbols é XXXXXX", NULL);
	*state = program;
	return !program->folder;
}

void stopped_end(struct stopped *program)
{
	if (program->pid) {
		kill(program->pid, SIGKILL);
		waitpid(program->pid, NULL, 0);
	}
	program->pid = 0;
}

int stopped_teardown(void **state)
{
	struct stopped *program = *state;
	bool removed;

	stopped_end(program);
	removed = stopped_shell(program, "rm -rf \"$PWD\"");
	symbols_free(program->symbols);
	g_free(program->folder);
	g_free(program);
	return !removed;
}

bool stopped_shell(struct stopped *program, const char *command)
{
	g_autofree char *fixtures = g_canonicalize_filename("tests/fixtures/symbols", NULL);
	g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "F", fixtures, TRUE);
	char *words[] = { "/bin/sh", "-ec", (char *)command, NULL };
	int status;

	return g_spawn_sync(program->folder, words, environment, 0, NULL, NULL, NULL, NULL, &status,
			    NULL) &&
	       !status;
}

void stopped_needs(const char *tool)
{
	char *path = g_find_program_in_path(tool);

	if (!path)
		skip();
	g_free(path);
}

static void read_registers(struct stopped *program)
{
	struct user_regs_struct r;
	struct iovec vector = { &r, sizeof(r) };

	assert_int_equal(ptrace(PTRACE_GETREGSET, program->pid, NT_PRSTATUS, &vector), 0);
#ifdef __x86_64__
	program->snapshot = (struct snapshot){
		.pc = r.rip,
		.registers = { r.rax, r.rdx, r.rcx, r.rbx, r.rsi, r.rdi, r.rbp, r.rsp, r.r8, r.r9,
			       r.r10, r.r11, r.r12, r.r13, r.r14, r.r15 },
		.known = 0xffff,
	};
#else
	program->snapshot = (struct snapshot){ .pc = r.pc, .known = UINT32_MAX };
	memcpy(program->snapshot.registers, r.regs, sizeof(r.regs));
	program->snapshot.registers[SNAPSHOT_SP] = r.sp;
#endif
}

bool stopped_resume(struct stopped *program, int request)
{
	int status, signal = 0;

	do {
		assert_int_equal(ptrace(request, program->pid, 0, (long)signal), 0);
		assert_int_equal(waitpid(program->pid, &status, 0), program->pid);
		if (!WIFSTOPPED(status)) {
			program->pid = 0;
			return false;
		}
		signal = WSTOPSIG(status);
	} while (signal != SIGTRAP);
	read_registers(program);
	return true;
}

void stopped_start(struct stopped *program, const char *build)
{
	stopped_end(program);
	if (!stopped_shell(program, build))
		fail_msg("failed: %s", build);
	program->pid = fork();
	assert_true(program->pid >= 0);
	if (!program->pid) {
		if (!chdir(program->folder) && !ptrace(PTRACE_TRACEME, 0, 0, 0))
			execl("./program", "program", NULL);
		_exit(127);
	}
	assert_int_equal(waitpid(program->pid, NULL, 0), program->pid);
	assert_int_equal(ptrace(PTRACE_SETOPTIONS, program->pid, 0, PTRACE_O_EXITKILL), 0);
	assert_true(stopped_resume(program, PTRACE_CONT));
	symbols_free(program->symbols);
	program->symbols = symbols_new();
	program->space = symbols_space(program->symbols, program->pid);
}

static size_t add_frames(struct stopped *program, struct code_address code,
			 const struct frame **all, size_t count)
{
	size_t n;
	const struct frame *frames = symbols_frames(program->symbols, code, true, &n);

	for (size_t i = 0; i < n && count < DEPTH; i++)
		all[count++] = &frames[i];
	return count;
}

static size_t collect_frames(struct stopped *program, const struct frame **all)
{
	uint64_t addresses[DEPTH];
	struct code_address codes[DEPTH], lost;
	size_t depth = space_unwind(program->space, &program->snapshot, addresses, DEPTH),
	       count = 0;

	for (size_t i = 0; i < depth; i++)
		codes[i] = space_locate_code(program->space, addresses[i] - (i > 0));
	for (size_t i = 0; i < depth; i++) {
		if (i && symbols_lost_frame(program->symbols, codes, depth, i, &lost))
			count = add_frames(program, lost, all, count);
		count = add_frames(program, codes[i], all, count);
	}
	return count;
}

const char *stopped_backtrace(struct stopped *program)
{
	static char text[8192];
	const struct frame *frames[DEPTH];
	size_t n = collect_frames(program, frames);

	*text = '\0';
	for (size_t i = 0; i < n; i++) {
		g_autofree char *word =
			g_strdup_printf(frames[i]->system ? "(%s%s) " : "%s%s ",
					frames[i]->function ? frames[i]->function : "?",
					frames[i]->inlined ? "*" : "");

		g_strlcat(text, word, sizeof(text));
	}
	return text;
}

const struct frame *stopped_frame(struct stopped *program, const char *function)
{
	const struct frame *frames[DEPTH];
	size_t n = collect_frames(program, frames);

	for (size_t i = 0; i < n; i++)
		if (!g_strcmp0(frames[i]->function, function))
			return frames[i];
	fail_msg("no %s in %s", function, stopped_backtrace(program));
	return NULL;
}
