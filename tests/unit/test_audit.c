/* The audit's verdicts, and whether the kernels that it trusts are right about themselves. */
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "collector/host.h"
#include "collector/workload/variant.h"
#include "tests/support/unit.h"
#include "trainer/audit.h"

enum {
	INSTRUCTIONS,
	LOADS,
	STORES,
	TAKEN,
	NOT_TAKEN,
	FAULTS,
	SYSCALLS,
	OPERATIONS
};

static const struct example {
	const char *name, *claim;
	double weights[OPERATIONS], noise;
	enum audit_verdict verdict;
	const char *counts, *better;
} examples[] = {
	{ "a",
	  "loads",
	  { [LOADS] = 1, [STORES] = 0.98 },
	  0,
	  AUDIT_MISLEADING,
	  "1.00 per load + 0.98 per store",
	  "b" },
	{ "b", NULL, { [LOADS] = 1 }, 0, AUDIT_NO_CLAIM, "1.00 per load", NULL },
	{ "c",
	  "branches",
	  { [TAKEN] = 1, [NOT_TAKEN] = 1 },
	  0,
	  AUDIT_TRUE,
	  "1.00 per taken-branch + 1.00 per not-taken-branch",
	  NULL },
	{ "d", "branches", { [TAKEN] = 1 }, 0, AUDIT_MISLEADING, "1.00 per taken-branch", "c" },
	{ "e", "stores", { [STORES] = 1 }, 0.8, AUDIT_UNRELIABLE, NULL, NULL },
	{ "f", "syscalls", { 0 }, 0, AUDIT_SILENT, NULL, NULL },
	{ "g",
	  "cycles",
	  { [INSTRUCTIONS] = 1, [LOADS] = -0.5 },
	  0,
	  AUDIT_UNCHECKED,
	  "1.00 per instruction - 0.50 per load",
	  NULL },
	{ "h", "faults", { [FAULTS] = NAN }, 0, AUDIT_UNCHECKED, NULL, NULL },
	{ "i", "faults", { [FAULTS] = 2 }, 0, AUDIT_MISLEADING, "2.00 per fault", NULL },
};

static const struct kernel_operation *all_operations(const struct catalogue_family *family)
{
	const struct kernel_operation *known = family->builds[0].family->known;

	return known && !strcmp(known->name, "instructions") ? known : NULL;
}

static void add_row(struct sweep *sweep, const struct kernel_operation *known)
{
	double units = round(5e6 / (known[INSTRUCTIONS].count + 500 * known[SYSCALLS].count +
				    5000 * known[FAULTS].count));
	struct measurement *row = ARRAY_ADD(sweep->rows);

	row->counts = g_new0(float, G_N_ELEMENTS(examples));
	for (size_t i = 0; i < OPERATIONS; i++) {
		*ARRAY_ADD(row->known) =
			(struct operation_count){ g_strdup(known[i].name), known[i].count * units };
		for (size_t e = 0; e < G_N_ELEMENTS(examples); e++)
			row->counts[e] +=
				(float)(examples[e].weights[i] * known[i].count * units *
					(1 + examples[e].noise * sin((double)sweep->rows.n)));
	}
}

static void verdicts_follow_the_counts(G_GNUC_UNUSED void **state)
{
	struct sweep *sweep = g_new0(struct sweep, 1);
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);

	for (size_t e = 0; e < G_N_ELEMENTS(examples); e++)
		event_table_add(&sweep->events,
				&(struct event){ .name = (char *)examples[e].name,
						 .claim = (char *)examples[e].claim });
	assert_false(audit_possible(sweep));
	for (size_t i = 0; i < n; i++)
		if (all_operations(&families[i]))
			add_row(sweep, all_operations(&families[i]));
	assert_true(audit_possible(sweep));

	struct audit *audit = audit_new(sweep);

	assert_int_equal(audit->events.n, G_N_ELEMENTS(examples));
	ARRAY_EACH(audited, audit->events) {
		const struct example *example = &examples[audited->event];
		g_autofree char *counts = audit_text(audit, audited);

		if (audited->verdict != example->verdict || g_strcmp0(counts, example->counts) != 0)
			fail_msg("%s: verdict %d, counts %s", example->name, audited->verdict,
				 counts);
		assert_int_equal(audited->better,
				 event_table_find(&sweep->events, example->better));
	}
	audit_free(audit);
	sweep_free(sweep);
}

/* How often a child can be stepped (by instruction, or to a system call's entry or exit) while it
 * runs `units` of the kernel; -1 if it cannot be traced. */
static long stops_in(struct variant *variant, uint64_t units, int request)
{
	pid_t child = fork();
	long stops = 0;
	int status = 0;

	if (!child) {
		variant_run(variant, ROLE_HEALTHY, 1);
		if (!ptrace(PTRACE_TRACEME, 0, NULL, NULL)) {
			kill(getpid(), SIGSTOP);
			variant_run(variant, ROLE_HEALTHY, units);
		}
		kill(getpid(), SIGKILL);
	}
	for (; waitpid(child, &status, 0) == child && WIFSTOPPED(status); stops++)
		ptrace(request, child, NULL, NULL);
	return stops ? stops : -1;
}

static void kernels_do_what_they_declare(G_GNUC_UNUSED void **state)
{
	size_t n, checked = 0;
	const struct catalogue_family *families = catalogue_families(&n);
	struct cpu cpu;

	host_cpu(&cpu);
	for (size_t i = 0; i < n; i++) {
		const struct kernel_operation *known = all_operations(&families[i]);
		struct variant *variant = known ? variant_new(&families[i], 0, &cpu) : NULL;

		if (!variant)
			continue;

		long steps = stops_in(variant, 1, PTRACE_SINGLESTEP);

		if (steps < 0) {
			variant_free(variant);
			skip();
		}
		assert_int_equal(stops_in(variant, 2, PTRACE_SINGLESTEP) - steps,
				 known[INSTRUCTIONS].count);
		assert_int_equal(stops_in(variant, 2, PTRACE_SYSCALL) -
					 stops_in(variant, 1, PTRACE_SYSCALL),
				 2 * known[SYSCALLS].count);
		variant_free(variant);
		checked++;
	}
	assert_true(checked > OPERATIONS);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(verdicts_follow_the_counts),
		cmocka_unit_test(kernels_do_what_they_declare),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
