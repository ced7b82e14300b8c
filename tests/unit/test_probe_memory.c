/* The private copy of memory, and the interpreter on bytes that are no program. */
#include <glib.h>

#include "tests/support/flat_code.h"
#include "tests/support/unit.h"

#define STACK_OFFSET 0x1234
#define STACK_SIZE 3000

static uint8_t flat[FLAT_SIZE];

static void fill(GRand *random, uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = g_rand_int(random);
}

struct model {
	uint8_t bytes[FLAT_SIZE], unknown[FLAT_SIZE];
};

static void change_both(GRand *random, struct memory *memory, struct model *model, size_t at,
			size_t size)
{
	size_t small = 1u << size % 4;

	switch (g_rand_int_range(random, 0, 4)) {
	case 0:
		fill(random, model->bytes + at, size);
		memset(model->unknown + at, 0, size);
		memory_store(memory, FLAT_ADDRESS + at, model->bytes + at, size);
		break;
	case 1:
		memset(model->unknown + at, 0xff, small);
		memory_store(memory, FLAT_ADDRESS + at, NULL, small);
		break;
	default:
		fill(random, model->bytes + at, small);
		fill(random, model->unknown + at, small);
		memory_store_value(memory, FLAT_ADDRESS + at,
				   (struct value){ word_get(model->bytes + at, small),
						   word_get(model->unknown + at, small) },
				   small);
	}
}

static void compare_both(struct memory *memory, const struct model *model, size_t at, size_t size)
{
	static uint8_t bytes[FLAT_SIZE], unknown[FLAT_SIZE];
	struct value value = memory_load_value(memory, FLAT_ADDRESS + at, 8);
	bool known = true;

	assert_int_equal(value.unknown, word_get(model->unknown + at, 8));
	assert_int_equal(value_ones(value), word_get(model->bytes + at, 8) & ~value.unknown);
	memory_load_bits(memory, FLAT_ADDRESS + at, bytes, unknown, size);
	assert_memory_equal(unknown, model->unknown + at, size);
	for (size_t i = 0; i < size; i++) {
		assert_int_equal((bytes[i] ^ model->bytes[at + i]) & ~unknown[i], 0);
		known &= !unknown[i];
	}
	assert_int_equal(memory_load(memory, FLAT_ADDRESS + at, bytes, size), known);
}

static void test_behaves_as_an_array(void **state)
{
	static struct model model;
	static uint8_t stack[STACK_SIZE], original[FLAT_SIZE];
	struct snapshot snapshot = { .stack = stack,
				     .stack_address = FLAT_ADDRESS + STACK_OFFSET,
				     .stack_size = STACK_SIZE };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int burst = 0; burst < 40; burst++) {
		size_t forgotten = g_rand_int_range(random, 0, FLAT_SIZE - 2000);

		fill(random, flat, FLAT_SIZE);
		fill(random, stack, STACK_SIZE);
		memcpy(original, flat, FLAT_SIZE);
		memcpy(model.bytes, flat, FLAT_SIZE);
		memcpy(model.bytes + STACK_OFFSET, stack, STACK_SIZE);
		memset(model.unknown, 0, FLAT_SIZE);
		memory_begin(*state, &(struct memory_reader){ flat, flat_read }, &snapshot, 1000);
		for (int i = 0; i < 200; i++) {
			size_t size = g_rand_int_range(random, 8, i % 4 ? 70 : 2500);
			size_t at = g_rand_int_range(random, 0, FLAT_SIZE - size);

			if (i == burst) {
				memset(model.unknown + forgotten, 0xff, 2000);
				memory_forget(*state, FLAT_ADDRESS + forgotten, 2000);
			}
			if (g_rand_boolean(random))
				change_both(random, *state, &model, at, size);
			compare_both(*state, &model, at, size);
		}
		assert_memory_equal(flat, original, FLAT_SIZE);
	}
}

static int count_read(void *count, uint64_t address, void *bytes, size_t size)
{
	assert_int_equal(address / 4096, (address + size - 1) / 4096);
	++*(unsigned *)count;
	memset(bytes, 7, size);
	return 0;
}

static void test_keeps_to_its_budget_and_its_room(void **state)
{
	unsigned count = 0;
	struct memory_reader reader = { &count, count_read };
	uint8_t byte;

	memory_begin(*state, &reader, &(struct snapshot){ 0 }, 3);
	for (uint64_t page = 0; page < 6; page++) {
		assert_int_equal(memory_load(*state, page * 4096, &byte, 1), page < 3);
		assert_true(memory_load(*state, 1, &byte, 1));
		assert_int_equal(memory_is_spent(*state), page >= 3);
	}
	assert_int_equal(count, 3);

	memory_begin(*state, &reader, &(struct snapshot){ 0 }, UINT_MAX);
	assert_int_equal(memory_load_value(*state, UINT64_MAX, 2).bits, 0x0707);
	assert_false(memory_is_spent(*state));
	for (uint64_t page = 0; page < 5000; page++)
		memory_store(*state, page * 4096, &byte, 1);
	assert_true(memory_is_spent(*state));
	assert_false(memory_load(*state, 5000 * 4096, &byte, 1));
}

static void test_counts_absent_pages_once(void **state)
{
	uint64_t absent = FLAT_ADDRESS + FLAT_SIZE;
	uint8_t byte = 5;

	memory_begin(*state, &(struct memory_reader){ flat, flat_read }, &(struct snapshot){ 0 },
		     3);
	for (size_t at = 0; at < 8192; at += 64)
		memory_store(*state, absent + at, &byte, 1);
	assert_false(memory_load(*state, 0, &byte, 1));
	assert_int_equal(memory_absent_pages(*state), 2);
	assert_false(memory_is_spent(*state));
	assert_int_equal(memory_load_value(*state, absent, 2).unknown, 0xff00);
}

static void test_random_bytes_do_no_harm(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	uint8_t bytes[256];
	size_t steps = 0;

	(void)state;
	for (int i = 0; i < 2000; i++) {
		fill(random, bytes, sizeof(bytes));
		steps += flat_run_checked(bytes, sizeof(bytes));
	}
	assert_true(steps > 5000);
}

static int set_up(void **state)
{
	*state = memory_new();
	return 0;
}

static int tear_down(void **state)
{
	memory_free(*state);
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_behaves_as_an_array),
		cmocka_unit_test(test_keeps_to_its_budget_and_its_room),
		cmocka_unit_test(test_counts_absent_pages_once),
		cmocka_unit_test(test_random_bytes_do_no_harm),
	};

	return cmocka_run_group_tests(tests, set_up, tear_down);
}
