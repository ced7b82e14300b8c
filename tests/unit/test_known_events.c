/* The table of sources, and the plain words for events. */
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "collector/known_events.h"
#include "models/model_file.h"
#include "models/shipped.h"
#include "tests/support/unit.h"

static void sources_keep_their_stored_bits(G_GNUC_UNUSED void **state)
{
	g_autofree char *portable = source_names(SOURCE_PORTABLE);

	assert_true(SOURCE_PMU == 1 && SOURCE_OS == 2 && SOURCE_PROBE == 4);
	assert_string_equal(portable, "os,probe");
	assert_string_equal(SOURCE_CHOICES, "pmu|os|probe");
	assert_false(is_source(0) || is_source(3) || is_source(SOURCE_ALL + 1));
}

static void every_event_has_short_words_of_its_own(G_GNUC_UNUSED void **state)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	struct event_table known = { 0 };

	known_events_add(&known);
	assert_true(known.n > 100);
	ARRAY_EACH(event, known) {
		assert_non_null(event->description);
		assert_in_range(strlen(event->description), 5, 80);
		assert_true(g_hash_table_add(seen, (char *)event->description));
	}
	event_table_clear(&known);
}

static void a_stored_model_gets_its_words(G_GNUC_UNUSED void **state)
{
	struct model *model = NULL;

	assert_int_equal(shipped_model(&model), 0);
	events_describe(&model->events, SOURCE_ALL);
	ARRAY_EACH(event, model->events)
		assert_non_null(event->description);
	model_free(model);
}

static const char *words_for(const char *name, uint32_t type, uint64_t config)
{
	struct event_table table = { 0 };

	event_table_add(&table, &(struct event){ .name = (char *)name,
						 .source = SOURCE_PMU,
						 .type = type,
						 .config = config });
	events_describe(&table, SOURCE_ALL);

	const char *words = table.at[0].description;

	event_table_clear(&table);
	return words;
}

static void hardware_events_take_the_words_of_libpfm(G_GNUC_UNUSED void **state)
{
	assert_string_equal(words_for("pmu:branch-misses", PERF_TYPE_HARDWARE, 5),
			    "mispredicted branches");
	assert_string_equal(words_for("pmu:dTLB-store-misses", PERF_TYPE_HW_CACHE, 0x10103),
			    "stores that miss the data TLB");
	assert_null(words_for("pmu:r1234", PERF_TYPE_RAW, 0x1234));
#ifdef __x86_64__
	assert_non_null(
		strstr(words_for("pmu:LD_BLOCKS.STORE_FORWARD", PERF_TYPE_RAW, 0), "store buffer"));
	assert_null(words_for("pmu:UOPS_ISSUED.c_1", PERF_TYPE_RAW, 0));
#endif
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sources_keep_their_stored_bits),
		cmocka_unit_test(every_event_has_short_words_of_its_own),
		cmocka_unit_test(a_stored_model_gets_its_words),
		cmocka_unit_test(hardware_events_take_the_words_of_libpfm),
	};

#ifdef __x86_64__
	setenv("LIBPFM_FORCE_PMU", "skl", 1);
#endif
	return cmocka_run_group_tests(tests, NULL, NULL);
}
