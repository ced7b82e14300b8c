#include "tests/support/example.h"

#include <math.h>

#include "models/numbers.h"

const char example_source[] = "void worker(int id)\r\n"
			      "{\r\n"
			      "\tstats[id].jobs++;\r\n"
			      "}\r\n"
			      "int scale(int x, int by) { return x / by; }";
const char example_hostile[] = "<script>'\"[a](b){0}\033[2J\n\xff é";

enum {
	N_EVENTS = 3,
};

static void add_events(struct event_table *events)
{
	static char *const names[N_EVENTS] = { "probe:first", "probe:second", "probe:third" };

	for (size_t i = 0; i < N_EVENTS; i++)
		event_table_add(events, &(struct event){ .name = names[i],
							 .source = SOURCE_PROBE,
							 .scale = 1,
							 .unit = "per second",
							 .config = UINT64_MAX - i });
}

static struct head *add_head(struct net *net, const char *pathology)
{
	struct head *head = ARRAY_ADD(net->heads);

	*head = (struct head){
		.pathology = g_strdup(pathology),
		.headline = g_strdup_printf("the trouble is %s", pathology),
		.help = g_strdup("fix it"),
	};
	return head;
}

/* A fault is there when its input is high, and a fix is then four times as fast. The first takes
 * the share of any other in its row. */
static void watch_input(const struct net *net, float *weights, size_t head)
{
	const float lines[HEAD_OUTPUTS][2] = {
		[OUTPUT_SHARE] = { head ? 2 : 2.5F, logf(3) - 10 },
		[OUTPUT_PRESENCE] = { 3, -8 },
		[OUTPUT_CENTRE] = { 0, logf(3) },
		[OUTPUT_WIDTH] = { 0, logf(0.05F) },
	};
	size_t width = CONTEXT_INPUTS + net->inputs.n + 1;

	for (size_t o = 0; o < HEAD_OUTPUTS; o++) {
		float *own = weights + head_output(head, o) * width;

		own[CONTEXT_INPUTS + head % N_EVENTS] = head < N_EVENTS ? lines[o][0] : 0;
		own[width - 1] = lines[o][1];
	}
}

static void add_net(struct model *model, unsigned sources, unsigned access_levels)
{
	static const char *const pathologies[N_EVENTS] = { "false-sharing", "division",
							   "home-made" };
	struct net *net = ARRAY_ADD(model->nets);

	*net = (struct net){ .sources = sources,
			     .access_levels = access_levels,
			     .horizon = 100,
			     .negligible_chance = 0.002 };
	for (size_t i = 0; i < N_EVENTS; i++) {
		*ARRAY_ADD(net->inputs) =
			(struct net_input){ .event = i, .knee = 1, .spread = 1, .healthy_high = 3 };
		*ARRAY_ADD(net->landmarks) = 0;
		add_head(net, pathologies[i]);
	}
	add_head(net, "sync-io")->unchecked = g_strdup("no disk");

	float *weights = net_add_member(net);

	for (size_t h = 0; h < net->heads.n; h++)
		watch_input(net, weights, h);
	numbers_round(weights, net_weight_count(net));
}

struct model *example_model(const char *cpu_id, unsigned access_levels)
{
	struct model *model = g_new0(struct model, 1);

	g_strlcpy(model->cpu.id, cpu_id, sizeof(model->cpu.id));
	g_snprintf(model->cpu.name, sizeof(model->cpu.name), "CPU %s", cpu_id);
	*ARRAY_ADD(model->trained_on) = g_strdup(cpu_id);
	add_events(&model->events);
	add_net(model, SOURCE_ALL, access_levels);
	add_net(model, SOURCE_OS | SOURCE_PROBE, access_levels);
	return model;
}

static char *name_of(unsigned traits, const char *name)
{
	return g_strconcat(name, traits & EXAMPLE_HOSTILE ? example_hostile : NULL, NULL);
}

/* Function i has the fault that event i shows for `faulty` seconds, or none for 0. */
static void add_function(struct recording *recording, unsigned traits, const char *name,
			 unsigned line, double faulty)
{
	size_t i = recording->regions.n;
	double seconds = faulty ? faulty : 0.2;
	g_autofree char *file = name_of(traits, "pool.c");
	struct region *region = ARRAY_ADD(recording->regions);
	struct stack *stack = ARRAY_ADD(recording->stacks);

	*ARRAY_ADD(recording->frames) = (struct frame){
		.function = name_of(traits, name),
		.file = g_canonicalize_filename(file, NULL),
		.line = line,
		.source_hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, example_source, -1),
		.module = name_of(traits, "/opt/app"),
		.offset = 0x1000 * (i + 1) + 8,
	};
	*region = (struct region){ .function_offset = 0x1000 * (i + 1),
				   .running = seconds,
				   .samples = traits & EXAMPLE_SHORT ? 2 : 1000 * seconds,
				   .counts = g_new0(float, N_EVENTS + 1) };
	region->counts[i] = (float)(2120 * faulty);
	*stack = (struct stack){ .region = i, .running = seconds };
	*ARRAY_ADD(stack->frames) = i;
	*ARRAY_ADD(recording->phases) = (struct phase){ 7, i, recording->seconds, seconds, false };
	recording->seconds += seconds;
}

struct recording *example_recording(unsigned traits)
{
	struct recording *recording = g_new(struct recording, 1);

	*recording = (struct recording){ .cpu = { "example", "CPU example", 1, 2, 3 },
					 .cpus = 2,
					 .access = ACCESS_USER,
					 .sources = SOURCE_ALL };
	*ARRAY_ADD(recording->command) = name_of(traits, "./app");
	*ARRAY_ADD(recording->processes) = (struct process){ name_of(traits, "app"), 7, 1 };
	if (traits & EXAMPLE_HOSTILE)
		*ARRAY_ADD(recording->notes) = g_strdup(example_hostile);
	add_events(&recording->events);
	add_function(recording, traits, "worker", 3, traits & EXAMPLE_SHARING ? 1.4 : 0);
	add_function(recording, traits, "scale", 5, traits & EXAMPLE_DIVISION ? 0.4 : 0);
	*ARRAY_ADD(recording->regions.at[0].clues) = (struct clue){
		.object = name_of(traits, "stats"),
		.detail = name_of(traits, "(global, 128 bytes): offsets 0 and 16"),
	};
	return recording;
}
