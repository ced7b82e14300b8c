#include "tests/support/routines.h"

#include <dlfcn.h>
#include <glib.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "tests/support/tracee.h"
#include "tests/support/unit.h"

#define ROOM 400
#define TEXT_SIZE 6000

/* Straight from libc, past the sanitizers' wrappers. */
#define LIBC(name) ((__typeof__(name) *)dlsym(libc, #name))

static void *libc;
static step_check *check_step;
static char text[TEXT_SIZE], copy[TEXT_SIZE];
static volatile double sink;

struct routines {
	void (*run)(const struct routines *routines);
	size_t (*strlen)(const char *);
	char *(*strchr)(const char *, int), *(*strrchr)(const char *, int);
	char *(*strstr)(const char *, const char *);
	size_t (*strspn)(const char *, const char *), (*strcspn)(const char *, const char *);
	int (*strcmp)(const char *, const char *), (*strcasecmp)(const char *, const char *);
	int (*memcmp)(const void *, const void *, size_t);
	void *(*memmove)(void *, const void *, size_t), *(*memset)(void *, int, size_t);
	void *(*memchr)(const void *, int, size_t);
	int (*snprintf)(char *, size_t, const char *, ...);
	double (*strtod)(const char *, char **);
};

static void run_strings(const struct routines *c)
{
	for (size_t size = 1; size < TEXT_SIZE - 100; size = size * 3 + 1) {
		const char *tail = text + TEXT_SIZE - 1 - size;

		c->memset(copy, 0, size + 40);
		c->memmove(copy + 3, tail, size);
		sink = c->strlen(tail) + c->strcmp(copy + 3, tail) +
		       c->memcmp(copy + 3, tail, size) + c->strcasecmp(copy + 3, tail) +
		       !c->strchr(tail, '!') + !c->strrchr(tail, 'c') +
		       !c->memchr(tail, '!', size) + c->strspn(tail, "abcdefg") +
		       c->strcspn(tail, "xyz") + !c->strstr(tail, "wxy");
	}
}

static void run_mathematics(const struct routines *c)
{
	(void)c;
	for (int i = 1; i < 400; i += 37) {
		double x = i * 0.173;

		sink = exp(x) + log(x) + pow(x, 1.7) + atan2(x, 3) + cbrt(x) + floor(x) +
		       expf((float)x) + sinf((float)x);
	}
}

static void run_formatting(const struct routines *c)
{
	for (int i = 1; i < 4; i++) {
		c->snprintf(copy, sizeof(copy), "%.12g %ld %#x %8s", 1234.5678 / i, -987654321L * i,
			    i, "ab");
		sink = c->strtod(copy, NULL);
	}
}

/* The first run binds the symbols. */
static void run_between_signals(void *argument)
{
	const struct routines *routines = argument;

	routines->run(routines);
	tracee_break();
	routines->run(routines);
	tracee_fault();
}

/* Steps the CPU through the burst, up to and with its first guess. Returns false at the end. */
static bool follow(pid_t pid, const struct burst *burst, struct tracee_state *real,
		   size_t *followed)
{
	assert_true(burst->n > 0);
	for (size_t i = 0; i < burst->n; i++) {
		const struct step *step = &burst->steps[i];

		assert_int_equal(step->instruction->pc, real->snapshot.pc);
		if (check_step)
			check_step(pid, &real->snapshot, step);
		do {
			if (!tracee_step(pid))
				return false;
			tracee_get(pid, real);
		} while (real->snapshot.pc == step->instruction->pc);
		++*followed;
		if (step->flags & (STEP_GUESSED | STEP_ADDRESS_UNKNOWN))
			return true;
	}
	for (unsigned i = 0; burst->end == BURST_FULL && i < G_N_ELEMENTS(burst->after.registers);
	     i++)
		if (burst->after.known >> i & 1)
			assert_int_equal(burst->after.registers[i], real->snapshot.registers[i]);
	return true;
}

static void check_routines(void (*run)(const struct routines *), bool with_vectors)
{
	struct routines routines = {
		run,	       LIBC(strlen),  LIBC(strchr), LIBC(strrchr),    LIBC(strstr),
		LIBC(strspn),  LIBC(strcspn), LIBC(strcmp), LIBC(strcasecmp), LIBC(memcmp),
		LIBC(memmove), LIBC(memset),  LIBC(memchr), LIBC(snprintf),   LIBC(strtod),
	};
	pid_t pid = tracee_start(run_between_signals, &routines);
	struct machine *machine = machine_new();
	struct memory *memory = memory_new();
	static struct step steps[ROOM];
	struct burst burst = { .steps = steps, .room = ROOM };
	struct tracee_state real;
	size_t followed = 0, bursts = 0;

	assert_int_equal(tracee_continue(pid), SIGTRAP);
	tracee_get(pid, &real);
	do {
		struct snapshot snapshot = real.snapshot;

		snapshot.vectors = with_vectors ? snapshot.vectors : NULL;
		memory_begin(memory, &(struct memory_reader){ &pid, tracee_read }, &snapshot, 1000);
		machine_run(machine, &snapshot, memory, &burst);
		bursts++;
	} while (follow(pid, &burst, &real, &followed));
	tracee_end(pid);
	print_message("%zu instructions in %zu bursts\n", followed, bursts);
	assert_int_equal(burst.end, BURST_FAULT);
	assert_true(followed > 2000);
	assert_true(!with_vectors || followed > 100 * bursts);
	memory_free(memory);
	machine_free(machine);
}

static void test_strings(void **state)
{
	(void)state;
	for (size_t i = 0; i < TEXT_SIZE - 1; i++)
		text[i] = (char)('a' + i * i % 23);
	check_routines(run_strings, true);
	check_routines(run_strings, false);
}

static void test_mathematics(void **state)
{
	(void)state;
	check_routines(run_mathematics, true);
	check_routines(run_mathematics, false);
}

static void test_formatting(void **state)
{
	(void)state;
	check_routines(run_formatting, true);
}

int routines_test(step_check *check)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_strings),
		cmocka_unit_test(test_mathematics),
		cmocka_unit_test(test_formatting),
	};

	check_step = check;
	libc = dlopen("libc.so.6", RTLD_NOW);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
