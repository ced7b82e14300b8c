/* Which system calls are brief, and the geometry of the cache as the kernel describes it. */
#include <sched.h>
#include <sys/syscall.h>

#include "collector/host.h"
#include "collector/os/calls.h"
#include "tests/support/fake_sysfs.h"
#include "tests/support/unit.h"

#define MEBIBYTE (1 << 20)
#define UNKNOWN_CALL (-1)

static double brevity(long call, uint64_t third, double usual)
{
	const struct sample sample = { .at_syscall = true,
				       .syscall = call,
				       .syscall_arguments = { 3, 0, third } };

	return call_brevity(&sample, (struct transfer_sizes){ usual, usual });
}

static void any_call_that_does_little_is_brief(G_GNUC_UNUSED void **state)
{
	assert_true(brevity(SYS_newfstatat, UINT64_MAX, MEBIBYTE) == 1);
	assert_true(brevity(SYS_epoll_pwait, 1024, 0) == 1);
	assert_true(brevity(SYS_write, 16, MEBIBYTE) > 0.99);
	assert_true(brevity(SYS_write, MEBIBYTE, 16) < 0.01);
	assert_true(brevity(SYS_read, MEBIBYTE, 16) > 0.99);
	assert_true(brevity(SYS_read, MEBIBYTE, 0) < 0.01);
	assert_true(brevity(SYS_writev, 2, MEBIBYTE) < 0.01);
	assert_true(brevity(SYS_sendto, 1400, 0) > 0.9);
	assert_true(brevity(UNKNOWN_CALL, MEBIBYTE, MEBIBYTE) < 0.01);
	assert_true(brevity(UNKNOWN_CALL, 0xc000001000, MEBIBYTE) == 1);
	assert_true(brevity(SYS_copy_file_range, 4, 0) == 0);
	assert_true(brevity(SYS_fsync, 0, 0) + brevity(SYS_munmap, 0, 0) == 0);
}

static struct cache_geometry described_as(const char *line, const char *ways, const char *sets)
{
	const char *const files[][3] = {
		{ "level", "1", "1" },
		{ "type", "Instruction", "Data" },
		{ "coherency_line_size", "32", line },
		{ "ways_of_associativity", "2", ways },
		{ "number_of_sets", "16", sets },
	};

	fake_sysfs_begin();
	for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
		for (int cache = 0; cache < 2; cache++)
			fake_sysfs_write(files[i][1 + cache],
					 "devices/system/cpu/cpu%d/cache/index%d/%s",
					 sched_getcpu(), cache, files[i][0]);

	struct cache_geometry geometry = host_l1_geometry();

	fake_sysfs_end();
	return geometry;
}

static void the_data_cache_is_described(G_GNUC_UNUSED void **state)
{
	cpu_set_t here;

	CPU_ZERO(&here);
	CPU_SET(sched_getcpu(), &here);
	assert_int_equal(sched_setaffinity(0, sizeof(here), &here), 0);

	struct cache_geometry sound = described_as("128", "8", "128");
	struct cache_geometry absurd = described_as("0", "8", "100000");

	assert_true(sound.line_bits == 7 && sound.ways == 8 && sound.sets == 128);
	assert_true(absurd.line_bits == 6 && absurd.sets <= MOST_CACHE_SETS);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_call_that_does_little_is_brief),
		cmocka_unit_test(the_data_cache_is_described),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
