/* For a test program that runs a few instructions at a time, from the start of `flat`. */
#pragma once

#include <glib.h>

#include "tests/support/flat_code.h"
#include "tests/support/unit.h"

#define DATA (FLAT_ADDRESS + 0x2000)

#define ASSERT_LIST(instruction, list, ...)                                                        \
	assert_list((instruction)->list, (instruction)->n_##list, (uint8_t[]){ __VA_ARGS__ },      \
		    sizeof((uint8_t[]){ __VA_ARGS__ }))

static uint8_t flat[FLAT_SIZE];
static struct step steps[100];
static struct burst burst;
static struct snapshot snapshot;
static struct machine *machine;
static struct memory *memory;

static const struct instruction *run(void)
{
	burst = (struct burst){ .steps = steps, .room = G_N_ELEMENTS(steps) };
	memory_begin(memory, &(struct memory_reader){ flat, flat_read }, &snapshot, 8);
	machine_run(machine, &snapshot, memory, &burst);
	return steps[0].instruction;
}

static void assert_list(const uint8_t *list, size_t n, const uint8_t *wanted, size_t n_wanted)
{
	assert_int_equal(n, n_wanted);
	for (size_t i = 0; i < n_wanted; i++)
		assert_non_null(memchr(list, wanted[i], n));
}

static int tear_down(void **state)
{
	(void)state;
	machine_free(machine);
	memory_free(memory);
	return 0;
}

/* The test file defines set_up(), which makes the machine and the memory. */
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
