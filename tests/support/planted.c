#include "tests/support/planted.h"

static const struct subject subjects[PLANTED_SUBJECTS] = {
	{ "first", "the first fault", "fix the first", false },
	{ "second", "the second fault", "fix the second", true },
	{ "harmless", "a fault that costs nothing", "leave it", false },
};

static void add_events(struct event_table *events, const char *prefix)
{
	for (int e = 0; e < PLANTED_EVENTS; e++) {
		char *name = g_strdup_printf("%s%d", prefix, e);

		event_table_add(events, &(struct event){ .name = name,
							 .source = SOURCE_PROBE,
							 .scale = 1,
							 .unit = "per second" });
		g_free(name);
	}
}

/* With no generator, every count is the middle of its range. */
static float *draw_counts(GRand *random, int fault, double seconds)
{
	float *counts = counts_new(PLANTED_EVENTS);

	for (int e = 0; e < PLANTED_EVENTS; e++)
		counts[e] = (float)(seconds * (e == fault ? 200 : 10) *
				    (random ? g_rand_double_range(random, 0.5, 1.5) : 1));
	return counts;
}

struct sweep *planted_sweep(const char *prefix, unsigned seed)
{
	struct sweep *sweep = g_new0(struct sweep, 1);
	GRand *random = g_rand_new_with_seed(seed);

	sweep->cpu = (struct cpu){ .id = "planted", .name = "Planted" };
	add_events(&sweep->events, prefix);
	for (unsigned i = 0; i < PLANTED_SUBJECTS * 100; i++) {
		int subject = (int)i / 100;
		bool faulty = i % 2;
		double slowdown =
			subject == PLANTED_SUBJECTS - 1 ? 1 : g_rand_double_range(random, 3, 5);

		*ARRAY_ADD(sweep->rows) = (struct measurement){
			.method = METHOD_RECORDED,
			.role = faulty ? ROLE_FAULT : ROLE_COUNTERCASE,
			.access = ACCESS_USER,
			.pathology = g_strdup(subjects[subject].pathology),
			.family = g_strdup_printf("family-%u", i % 100 / 20),
			.flavour = g_strdup("O2"),
			.variant = i % 20 / 2,
			.slowdown = slowdown,
			.cost = faulty ? 1 - 1 / slowdown : 0,
			.running = 0.1,
			.samples = 100,
			.counts = draw_counts(random, faulty ? subject : PLANTED_HEALTHY, 0.1),
		};
	}
	g_rand_free(random);
	return sweep;
}

struct train_options planted_training(void)
{
	return (struct train_options){ .subjects = subjects,
				       .n_subjects = PLANTED_SUBJECTS,
				       .seed = 1 };
}

struct recording *planted_recording(const char *prefix)
{
	struct recording *recording = g_new0(struct recording, 1);

	recording->access = ACCESS_USER;
	recording->sources = SOURCE_PROBE;
	*ARRAY_ADD(recording->processes) = (struct process){ g_strdup("app"), 1, 1 };
	add_events(&recording->events, prefix);
	return recording;
}

struct region *planted_region(struct recording *recording, const char *name, int fault,
			      double seconds)
{
	size_t index = recording->regions.n;
	struct stack *stack = ARRAY_ADD(recording->stacks);
	struct region *region = ARRAY_ADD(recording->regions);

	*ARRAY_ADD(recording->frames) =
		(struct frame){ .function = g_strdup(name), .offset = 4096 * index };
	*stack = (struct stack){ .region = index, .running = seconds };
	*ARRAY_ADD(stack->frames) = index;
	*region = (struct region){
		.function_offset = 4096 * index,
		.running = seconds,
		.samples = seconds * 1000,
		.counts = draw_counts(NULL, fault, seconds),
	};
	recording->seconds += seconds;
	return region;
}
