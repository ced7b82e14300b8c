/* Packing sweeps, and pooling them. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "models/archive.h"
#include "tests/support/planted.h"
#include "tests/support/unit.h"
#include "trainer/pool.h"

/* Has an empty unit, a missing count, an unknown measure and every optional field. */
static void fill(struct archive *archive, unsigned seed, size_t n_rows)
{
	struct sweep *sweep = planted_sweep("probe:", seed);
	const struct sweep_sink sink = archive_sink(archive);
	struct measurement *first = &sweep->rows.at[0];

	first->counts[seed % PLANTED_EVENTS] = NAN;
	first->slowdown = NAN;
	first->also = g_strdup("café, \"second\"");
	*ARRAY_ADD(first->known) = (struct operation_count){ g_strdup("loads"), 1e15 + 1 };
	archive->sweep.cpu = sweep->cpu;
	sink.store(sink.context, "empty", &sweep->events, NULL, 0);
	sink.store(sink.context, "first", &sweep->events, first, 1);
	sink.store(sink.context, "rest", &sweep->events, first + 1, n_rows - 1);
	sweep_free(sweep);
}

static void assert_same_row(const struct measurement *a, const struct measurement *b)
{
	const double measures[2][5] = {
		{ a->slowdown, a->cost, a->running, a->blocked, a->samples },
		{ b->slowdown, b->cost, b->running, b->blocked, b->samples },
	};

	assert_true(a->method == b->method && a->role == b->role && a->access == b->access &&
		    a->variant == b->variant && a->known.n == b->known.n);
	assert_false(g_strcmp0(a->pathology, b->pathology) || g_strcmp0(a->family, b->family) ||
		     g_strcmp0(a->also, b->also) || g_strcmp0(a->flavour, b->flavour));
	assert_memory_equal(measures[0], measures[1], sizeof(measures[0]));
	assert_memory_equal(a->counts, b->counts, PLANTED_EVENTS * sizeof(float));
}

static void packing_keeps_every_bit(void **state)
{
	(void)state;
	for (unsigned seed = 1; seed <= 10; seed++) {
		struct archive before = { 0 }, after = { 0 };
		g_autoptr(GBytes) packed = NULL;

		fill(&before, seed, (size_t)30 * seed);
		assert_int_equal(archive_pack(&before, &packed), 0);
		assert_int_equal(archive_unpack(&after, packed, "packed"), 0);
		assert_int_equal(after.units.n, 3);
		assert_int_equal(after.units.at[0].rows, 0);
		assert_int_equal(after.sweep.rows.n, 30 * seed);
		assert_true(after.sweep.rows.at[0].known.at[0].count == 1e15 + 1);
		for (size_t r = 0; r < after.sweep.rows.n; r++)
			assert_same_row(&before.sweep.rows.at[r], &after.sweep.rows.at[r]);
		archive_clear(&before);
		archive_clear(&after);
	}
}

static int unpack_bytes(const void *bytes, size_t size)
{
	g_autoptr(GBytes) packed = g_bytes_new(bytes, size);
	struct archive archive = { 0 };
	int err = archive_unpack(&archive, packed, "packed");

	assert_true(!err || (!archive.units.n && !archive.sweep.rows.n));
	archive_clear(&archive);
	return err;
}

static void damage_is_refused(void **state)
{
	struct archive archive = { 0 };
	GBytes *packed;
	gsize size;

	(void)state;
	fill(&archive, 1, 4);
	assert_int_equal(archive_pack(&archive, &packed), 0);

	g_autofree uint8_t *bytes = g_bytes_unref_to_data(packed, &size);

	for (size_t i = 0; i < size; i++) {
		assert_int_equal(unpack_bytes(bytes, i), -EINVAL);
		bytes[i] ^= 0xff;
		assert_int_not_equal(unpack_bytes(bytes, size), 0);
		bytes[i] ^= 0xff;
	}
	assert_int_equal(unpack_bytes((uint32_t[]){ 2, ARCHIVE_COUNTS_LIMIT + 1 }, 8), -EFBIG);

	archive.units.at[1].name[0] = archive.units.at[2].name[0] = '\0';
	assert_int_equal(archive_pack(&archive, &packed), 0);
	assert_int_equal(unpack_bytes(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)),
			 -EINVAL);
	g_bytes_unref(packed);
	archive_clear(&archive);
}

static void rounding_is_slight_and_spares_counted_rows(void **state)
{
	struct archive exact = { 0 }, rounded = { 0 };
	size_t changed = 0;

	(void)state;
	fill(&exact, 1, 100);
	fill(&rounded, 1, 100);
	exact.sweep.rows.at[1].method = rounded.sweep.rows.at[1].method = METHOD_COUNTED;
	archive_round(&rounded);
	assert_true(isnan(rounded.sweep.rows.at[0].counts[1]));
	assert_same_row(&exact.sweep.rows.at[1], &rounded.sweep.rows.at[1]);
	for (size_t r = 2; r < 100; r++) {
		float ratio = rounded.sweep.rows.at[r].counts[0] / exact.sweep.rows.at[r].counts[0];

		assert_true(fabsf(ratio - 1) <= 0.004F);
		changed += ratio != 1;
	}
	assert_true(changed > 50);
	archive_clear(&exact);
	archive_clear(&rounded);
}

static struct sweep *sweep_of(const char *id, unsigned seed)
{
	struct sweep *sweep = planted_sweep("probe:", seed);

	g_strlcpy(sweep->cpu.id, id, sizeof(sweep->cpu.id));
	return sweep;
}

/* Lists two events in each other's place; with `meaning`, the counts stay behind. */
static void swap_events(struct sweep *sweep, size_t a, size_t b, bool meaning)
{
	struct event_table swapped = { 0 };

	for (size_t e = 0; e < sweep->events.n; e++)
		event_table_add(&swapped, &sweep->events.at[e == a ? b : e == b ? a : e]);
	event_table_clear(&sweep->events);
	sweep->events = swapped;
	for (size_t r = 0; r < sweep->rows.n && !meaning; r++) {
		float *counts = sweep->rows.at[r].counts, kept = counts[a];

		counts[a] = counts[b];
		counts[b] = kept;
	}
}

static void a_left_out_cpu_shows_whether_events_travel(void **state)
{
	const struct train_options training = planted_training();
	struct sweep *sweeps[] = { sweep_of("a", 1), sweep_of("b", 2) };
	const struct sweep *const *both = (const struct sweep *const *)sweeps;
	struct transfer alike, unlike;

	(void)state;
	swap_events(sweeps[1], 0, 7, false);
	assert_int_equal(pool_leave_out(&alike, both, 2, 1, &training), 0);
	assert_true(alike.present == 100 && alike.hits == 100 && alike.alarms == 0);
	swap_events(sweeps[1], 7, 1, true);
	assert_int_equal(pool_leave_out(&unlike, both, 2, 1, &training), 0);
	assert_true(unlike.hits < 5 && unlike.alarms > 95);
	sweep_free(sweeps[0]);
	sweep_free(sweeps[1]);
}

static void a_pool_matches_events_by_name_and_drops_hardware(void **state)
{
	const struct train_options training = planted_training();
	struct sweep *sweeps[] = { sweep_of("b", 1), sweep_of("a", 2) };
	struct model *model;

	(void)state;
	sweeps[0]->events.at[1].source = sweeps[1]->events.at[1].source = SOURCE_PMU;
	swap_events(sweeps[1], 0, 7, false);
	assert_int_equal(pool_train(&model, (const struct sweep *const *)sweeps, 2, &training), 0);
	assert_string_equal(model->cpu.id, MODEL_POOLED);
	assert_int_equal(model->trained_on.n, 2);
	assert_string_equal(model->trained_on.at[0], "a");
	assert_int_equal(event_table_find(&model->events, "probe:1"), NONE);
	assert_true(net_head(&model->nets.at[0], "first")->recall > 0.99);
	assert_string_equal(net_head(&model->nets.at[0], "first")->best_event, "probe:0");
	assert_non_null(net_head(&model->nets.at[0], "second")->unchecked);
	model_free(model);
	sweep_free(sweeps[0]);
	sweep_free(sweeps[1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(packing_keeps_every_bit),
		cmocka_unit_test(damage_is_refused),
		cmocka_unit_test(rounding_is_slight_and_spares_counted_rows),
		cmocka_unit_test(a_left_out_cpu_shows_whether_events_travel),
		cmocka_unit_test(a_pool_matches_events_by_name_and_drops_hardware),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
