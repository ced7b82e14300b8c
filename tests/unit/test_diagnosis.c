#include <errno.h>
#include <string.h>

#include "collector/diagnosis.h"
#include "tests/support/unit.h"

static const struct host_facts bare_metal = {
	.paranoid = 1, .tracepoints = true, .pmu = "cpu", .descriptor_limit = 524288, .cpus = 64
};

/* `causes` is every "check:cause" that is not fine; `words` must be in one's finding or fix. */
static void expect_checks(struct check_list *checks, const char *causes, const char *words)
{
	g_autoptr(GString) found = g_string_new("");
	g_autoptr(GString) text = g_string_new("");

	ARRAY_EACH(check, *checks) {
		if (check->status == CHECK_OK)
			continue;
		g_string_append_printf(found, "%s%s:%s", found->len ? " " : "", check->name,
				       check->cause);
		g_string_append_printf(text, "%s %s\n", check->finding,
				       check->fix ? check->fix : "");
	}
	check_list_clear(checks);
	assert_string_equal(found->str, causes);
	assert_non_null(strstr(text->str, words));
}

static void expect(struct host_facts facts, const char *causes, const char *words)
{
	struct check_list checks = { 0 };

	diagnose(&facts, &checks);
	expect_checks(&checks, causes, words);
}

static void refusals_of_perf_are_told_apart(G_GNUC_UNUSED void **state)
{
	struct host_facts facts = bare_metal;

	expect(facts, "", "");
	facts.paranoid = 2;
	facts.kernel_sampling_error = -EACCES;
	expect(facts, "perf:paranoid tracepoints:no-tracefs", "perf_event_paranoid=1");
	facts.paranoid = 4;
	facts.user_sampling_error = facts.hardware_error = -EACCES;
	expect(facts, "perf:paranoid pmu:perf tracepoints:no-tracefs", "perf_event_paranoid=2");
	facts.seccomp = true;
	expect(facts, "perf:paranoid pmu:perf tracepoints:no-tracefs", "is 4");
	facts.user_sampling_error = -EPERM;
	expect(facts, "perf:seccomp pmu:perf tracepoints:no-tracefs", "PERFMON");
}

static void each_other_obstacle_is_named_alone(G_GNUC_UNUSED void **state)
{
	struct host_facts vm = bare_metal, watchdog = bare_metal, yama = bare_metal,
			  cramped = bare_metal;

	vm.pmu = NULL;
	vm.hardware_error = -ENOENT;
	vm.virtual_machine = true;
	vm.nmi_watchdog = 1;
	expect(vm, "pmu:no-pmu", "virtual machine");
	watchdog.nmi_watchdog = 1;
	expect(watchdog, "watchdog:nmi-watchdog", "nmi_watchdog=0");
	yama.ptrace_scope = 1;
	expect(yama, "ptrace:yama", "-p");
	yama.ptrace_scope = 2;
	yama.tracing_error = -EPERM;
	expect(yama, "ptrace:yama", "is 2");
	cramped.descriptor_limit = 1024;
	expect(cramped, "descriptors:descriptors", "1024 allowed");
}

static void expect_run(const struct recording *recording, const char *causes, const char *words)
{
	struct check_list checks = { 0 };

	diagnose_run(&bare_metal, recording, &checks);
	expect_checks(&checks, causes, words);
}

static void a_trial_run_shows_what_permissions_do_not(G_GNUC_UNUSED void **state)
{
	struct region region = { .running = 0.1, .samples = 90 };
	char *note = "too little memory can be locked";
	struct recording recording = { .access = ACCESS_KERNEL };

	expect_run(&recording, "run:no-samples", "level kernel");
	recording.regions.at = &region;
	recording.regions.n = 1;
	expect_run(&recording, "", "");
	recording.access = ACCESS_TIMER;
	recording.notes.at = &note;
	recording.notes.n = 1;
	expect_run(&recording, "run:lower-level run-note:note", note);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(refusals_of_perf_are_told_apart),
		cmocka_unit_test(each_other_obstacle_is_named_alone),
		cmocka_unit_test(a_trial_run_shows_what_permissions_do_not),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
