/* Lost samples are counted, explained when they matter, and make the pace back off. */
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "collector/capture/clock_records.h"
#include "collector/perf_open.h"
#include "tests/support/unit.h"

static void one_stall_keeps_the_pace_and_a_second_slows_it(void **state)
{
	struct losses losses = { 0 };

	(void)state;
	losses_add(&losses, LOSS_OVERFLOW, 1, 10);
	assert_int_equal(losses_back_off(&losses, 0), 0);
	assert_int_equal(losses_back_off(&losses, 0), 0);
	losses_add(&losses, LOSS_OVERFLOW, 1, 11);
	assert_int_equal(losses_back_off(&losses, 0), 1);
	assert_int_equal(losses_back_off(&losses, 1), 1);
}

static void slight_losses_change_nothing(void **state)
{
	struct losses losses = { 0 };

	(void)state;
	for (int i = 0; i < 10; i++) {
		losses_add(&losses, LOSS_OVERFLOW, 0.001, i);
		assert_int_equal(losses_back_off(&losses, 0), 0);
	}
	assert_null(losses_explain(&losses, LOSS_OVERFLOW, 0.1));
	losses_add(&losses, LOSS_OVERFLOW, 1, 10);
	assert_null(losses_explain(&losses, LOSS_OVERFLOW, 100));
	assert_non_null(losses_explain(&losses, LOSS_OVERFLOW, 10));
	assert_null(losses_explain(&losses, LOSS_THROTTLED, 10));
}

static void count_record(struct clock_reader *reader, struct clock_ring *ring, double time)
{
	(void)ring, (void)time;
	++*(size_t *)reader->owner;
}

static void run_until_full(const struct clock_ring *ring)
{
	while (!clock_ring_is_full(ring))
		continue;
}

/* As when the look at a sample takes longer than the program needs for the next. */
static void count_record_slowly(struct clock_reader *reader, struct clock_ring *ring, double time)
{
	count_record(reader, ring, time);
	run_until_full(ring);
}

static size_t read_all(struct clock_ring *ring, struct thread_table *table, bool slowly)
{
	size_t records = 0;
	struct clock_reader reader = { .table = table,
				       .take = slowly ? count_record_slowly : count_record,
				       .owner = &records };

	clock_reader_add(&reader, ring);
	clock_reader_run(&reader);
	ARRAY_FREE(reader.unread);
	return records;
}

static void expect_a_loss(bool fills_again)
{
	struct perf_event_attr attr = clock_attr(0.001, ACCESS_USER);
	struct thread_table table = { 0 };
	struct clock_ring ring = { 0 };
	int fd = perf_open(&attr, 0, -1, -1);

	if (fd < 0)
		skip();
	assert_int_equal(ring_map(&ring.ring, fd, RING_LEAST_FOR_STACKS), 0);
	ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
	run_until_full(&ring);
	for (double end = clock_seconds() + 0.06; clock_seconds() < end;)
		continue;
	if (!fills_again)
		ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
	assert_true(read_all(&ring, &table, fills_again) > 0);
	assert_int_equal(clock_ring_is_full(&ring), fills_again);
	assert_true(table.losses.seconds[LOSS_OVERFLOW] > 0.05 && table.losses.latest > 0);
	ring_close(&ring.ring);
}

/* No record comes after the loss, so the kernel never tells of it. */
static void a_full_ring_counts_as_losing_until_it_is_read(G_GNUC_UNUSED void **state)
{
	expect_a_loss(false);
}

static void a_ring_that_fills_again_keeps_its_earlier_loss(G_GNUC_UNUSED void **state)
{
	expect_a_loss(true);
}

/* To make the kernel throttle would take a setting of the whole machine. */
static void throttling_is_a_loss_and_slows_the_pace(void **state)
{
	struct throttle {
		struct perf_event_header header;
		uint64_t time, id, stream, thread, time_again, id_again;
	};
	static struct {
		struct perf_event_mmap_page control;
		struct throttle records[2048];
	} memory;
	struct clock_ring ring = { .ring.control = &memory.control };
	struct thread_table table = { 0 };

	(void)state;
	for (size_t i = 0; i < 200; i++)
		memory.records[i].header =
			(struct perf_event_header){ .type = PERF_RECORD_THROTTLE,
						    .size = sizeof(struct throttle) };
	memory.control.data_offset = sizeof(memory.control);
	memory.control.data_size = RING_LEAST_FOR_STACKS;
	memory.control.data_head = 200 * sizeof(struct throttle);
	assert_int_equal(read_all(&ring, &table, false), 0);
	assert_true(table.losses.latest > 0);
	assert_int_equal(losses_back_off(&table.losses, 0), 1);
	assert_non_null(strstr(losses_explain(&table.losses, LOSS_THROTTLED, 1), "sample_rate"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_stall_keeps_the_pace_and_a_second_slows_it),
		cmocka_unit_test(slight_losses_change_nothing),
		cmocka_unit_test(a_full_ring_counts_as_losing_until_it_is_read),
		cmocka_unit_test(a_ring_that_fills_again_keeps_its_earlier_loss),
		cmocka_unit_test(throttling_is_a_loss_and_slows_the_pace),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
