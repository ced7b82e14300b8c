/* Enumeration from fixture sysfs trees, on CPUs that libpfm4 does not know. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "collector/host.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "collector/pmu/sysfs.h"
#include "tests/support/fake_sysfs.h"
#include "tests/support/unit.h"

static struct event_table events;

static int begin(G_GNUC_UNUSED void **state)
{
	fake_sysfs_begin();
	/* No perf is there, unless a test adds one. */
	g_setenv("PATH", g_getenv("SYSFS_PATH"), true);
	return 0;
}

static int end(G_GNUC_UNUSED void **state)
{
	event_table_clear(&events);
	fake_sysfs_end();
	return 0;
}

static void put(const char *device, const char *file, const char *text)
{
	fake_sysfs_write(text, FAKE_DEVICES "%s/%s", device, file);
}

static void put_x86(const char *device, const char *type, const char *event_format)
{
	put(device, "type", type);
	put(device, "format/event", event_format);
	put(device, "format/umask", "config:8-15\n");
	put(device, "format/edge", "config:18\n");
	put(device, "format/ldlat", "config1:0-15\n");
}

static const struct event *find(const char *name)
{
	size_t index = event_table_find(&events, name);

	return index == NONE ? NULL : &events.at[index];
}

static const struct event *need(const char *name)
{
	if (!find(name))
		g_error("%s is not listed", name);
	return find(name);
}

static void assert_selector(const char *name, const char *expected)
{
	g_autofree char *selector = pmu_selector(need(name));

	assert_string_equal(selector, expected);
}

/* As if a search had found it. */
static void recall(const char *name, uint64_t config)
{
	struct event event = { .name = (char *)name,
			       .source = SOURCE_PMU,
			       .pmu = pmu_core()->name,
			       .type = pmu_core()->type,
			       .config = config };

	pmu_add_stored(&events, &(struct event_table){ .at = &event, .n = 1 });
}

static void unknown_amd_gets_split_fields_and_needs_a_search(G_GNUC_UNUSED void **state)
{
	put_x86("cpu", "4\n", "config:0-7,32-35\n");
	put("cpu", "events/wide", "event=0x1a0,umask=0x01,edge\n");
	put("cpu", "events/branch-misses", "event=0xc3\n");
	assert_int_equal(pmu_enumerate(&events, false), PMU_TO_SEARCH);
	assert_int_equal(need("pmu:cpu/wide/")->config, 0x1000401a0);
	recall("pmu:r1000001a0", 0x1000001a0);
	assert_int_equal(need("pmu:r1000001a0")->config, 0x1000001a0);
	recall("pmu:rc3", 0xc3);
	assert_null(find("pmu:rc3")); /* it has a name */
	assert_selector("pmu:r1000001a0", "r1000001a0");
	assert_selector("pmu:cpu/wide/", "cpu/wide/");
	assert_selector("pmu:LLC-load-misses", "LLC-load-misses");
	assert_int_equal(need("pmu:LLC-load-misses")->config, 0x10002);
}

/* The forms in which perf 6.1, 6.6 and 6.12 print their tables. */
static void perf_names_the_events_that_it_knows(G_GNUC_UNUSED void **state)
{
	g_autofree char *perf = g_build_filename(getenv("SYSFS_PATH"), "perf", NULL);

	put_x86("cpu", "4", "config:0-7");
	put("cpu", "events/mem-loads-aux", "event=0x03,umask=0x82");
	fake_sysfs_write("#!/bin/sh\necho '\n"
			 "  mem-loads-aux OR cpu/mem-loads-aux/   [Kernel PMU event]\n"
			 "cache:\n"
			 "  blocks.forward     \n"
			 "       [Words that run on\n"
			 "        to another line (Precise event)]\n"
			 "        cpu/event=0x3,period=0x186a3,umask=0x82/ \n"
			 "  lines.in\n"
			 "       [Words]\n"
			 "        default_core/event=0x51,(null)=0x186a3,umask=0x1/\n"
			 "  loads.slow\n"
			 "       [Words. Unit: cpu]\n"
			 "        cpu/event=0xcd,period=1009,umask=1,ldlat=0x80/\n"
			 "  socket.reads\n"
			 "        uncore_imc/event=0x5,umask=0xcf/\n"
			 "  too.new\n"
			 "        cpu/event=0x7,unknown=1/'\n",
			 "perf");
	assert_int_equal(chmod(perf, 0755), 0);
	assert_int_equal(pmu_enumerate(&events, false), PMU_TO_SEARCH);
	assert_selector("pmu:blocks.forward", "cpu/config=0x8203,name=blocks.forward/");
	assert_int_equal(need("pmu:lines.in")->config, 0x151);
	assert_int_equal(need("pmu:loads.slow")->config1, 0x80);
	assert_null(find("pmu:socket.reads"));
	assert_null(find("pmu:too.new"));
}

static void unknown_arm_leaves_out_chain(G_GNUC_UNUSED void **state)
{
	put("armv9_new", "type", "8");
	put("armv9_new", "cpus", "0-1023");
	put("armv9_new", "format/event", "config:0-15");
	put("armv9_new", "events/inst_retired", "event=0x0008");
	pmu_enumerate(&events, false);
	assert_string_equal(need("pmu:armv9_new/inst_retired/")->claim, "instructions");
	assert_int_equal(need("pmu:r1f")->type, 8);
	assert_non_null(find("pmu:r4004"));
	assert_null(find("pmu:r1e"));
}

static void malformed_events_are_left_out(G_GNUC_UNUSED void **state)
{
	static const char *const bad[] = { "",	     "event=",	 "event=?",	"event=0x100",
					   "nope=1", "event=1,", "event=0x1zz", "broken=1" };

	put_x86("cpu", "4", "config:0-7");
	put("cpu", "format/broken", "config9");
	for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
		fake_sysfs_write(bad[i], FAKE_DEVICES "cpu/events/bad%zu", i);
	put("cpu", "events/good", "event=0xcd,umask=0x1,ldlat=30");
	put("cpu", "events/good.scale", "event=1,edge");
	pmu_enumerate(&events, false);
	ARRAY_EACH(event, events)
		assert_false(strstr(event->name, "/bad") || strstr(event->name, "scale"));
	assert_int_equal(need("pmu:cpu/good/")->config1, 30);
}

static void uncore_comes_on_request(G_GNUC_UNUSED void **state)
{
	static const char *const boxes[] = { "uncore_imc_0", "uncore_imc_1" };

	for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
		put_x86(boxes[i], i ? "21" : "20", "config:0-7");
		put(boxes[i], "cpumask", "0,28");
		put(boxes[i], "events/cas_count_read", "event=0x04,umask=0x03");
	}
	pmu_enumerate(&events, false);
	assert_null(find("pmu:uncore_imc_0/cas_count_read/"));
	pmu_enumerate(&events, true);
	assert_true(need("pmu:uncore_imc_0/cas_count_read/")->flags & EVENT_UNCORE);
	assert_null(find("pmu:uncore_imc_1/cas_count_read/"));
}

/* The last CPU that the test may use is the small core. */
static void put_hybrid(void)
{
	cpu_set_t allowed;
	int last = CPU_SETSIZE - 1;

	assert_int_equal(sched_getaffinity(0, sizeof(allowed), &allowed), 0);
	while (!CPU_ISSET(last, &allowed))
		last--;

	g_autofree char *large = g_strdup_printf("0-%d", last - 1);
	g_autofree char *small = g_strdup_printf("%d", last);

	put_x86("cpu_core", "4", "config:0-7");
	put_x86("cpu_atom", "10", "config:0-7");
	put("cpu_core", "cpus", large);
	put("cpu_atom", "cpus", small);
	put("cpu_core", "events/slots", "event=0x00,umask=0x4");
	put("cpu_atom", "events/topdown-retiring", "event=0xc2");
}

static void hybrid_has_events_and_an_id_per_core_type(G_GNUC_UNUSED void **state)
{
	struct perf_event_attr attr;
	struct cpu cpu;

	if (host_cpu_count() < 2)
		skip();
	put_hybrid();
	assert_int_equal(host_core_types(), 2);
	host_cpu(&cpu);
	assert_true(g_str_has_suffix(cpu.id, "-cpu_core"));

	assert_int_equal(host_pin_core_type(1), 0);
	assert_int_equal(host_cpu_count(), 1);
	host_cpu(&cpu);
	assert_true(g_str_has_suffix(cpu.id, "-cpu_atom"));
	pmu_enumerate(&events, false);
	assert_null(find("pmu:cpu_core/slots/"));
	assert_int_equal(need("pmu:cpu_atom/topdown-retiring/")->type, 10);
	assert_int_equal(counter_attr(need("pmu:instructions"), &attr), 0);
	assert_int_equal(attr.config, 10ULL << 32 | PERF_COUNT_HW_INSTRUCTIONS);
	assert_selector("pmu:instructions", "cpu_atom/instructions/");
	recall("pmu:r1c4", 0x1c4);
	assert_selector("pmu:r1c4", "cpu_atom/r1c4/");

	assert_int_equal(host_pin_core_type(0), 0);
	assert_string_equal(pmu_core()->name, "cpu_core");
	assert_int_equal(host_pin_core_type(HOST_ANY_CORE), 0);
}

static void a_stored_event_takes_the_type_of_this_boot(G_GNUC_UNUSED void **state)
{
	struct event stored = { .source = SOURCE_PMU, .pmu = "cpu", .type = 9, .config = 0x11 };
	struct perf_event_attr attr;

	put_x86("cpu", "12", "config:0-7");
	assert_int_equal(counter_attr(&stored, &attr), 0);
	assert_int_equal(attr.type, 12);
	assert_true(attr.exclude_kernel);
	stored.pmu = "gone";
	assert_int_equal(counter_attr(&stored, &attr), -ENOENT);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(unknown_amd_gets_split_fields_and_needs_a_search),
		TEST(perf_names_the_events_that_it_knows),
		TEST(unknown_arm_leaves_out_chain),
		TEST(malformed_events_are_left_out),
		TEST(uncore_comes_on_request),
		TEST(hybrid_has_events_and_an_id_per_core_type),
		TEST(a_stored_event_takes_the_type_of_this_boot),
	};

	setenv("LIBPFM_FORCE_PMU", "perf", 1); /* hides the table of the real CPU */
	return cmocka_run_group_tests(tests, NULL, NULL);
}
