/* Writes the made-up models, sweep, recordings and source of tests/support/example.h to this
 * folder. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "db/recording_file.h"
#include "db/store.h"
#include "models/model_file.h"
#include "tests/support/example.h"

static void must(int err)
{
	if (err) {
		error_print("%s", error_text());
		exit(1);
	}
}

static void write_model(const char *path, const char *cpu_id, unsigned access_levels)
{
	struct model *model = example_model(cpu_id, access_levels);

	must(model_file_save(path, model, NULL));
	model_free(model);
}

static void write_recording(const char *path, unsigned traits)
{
	struct recording *recording = example_recording(traits);

	must(recording_save(recording, path));
	recording_free(recording);
}

static void write_sweep(const char *path)
{
	struct recording *recording = example_recording(EXAMPLE_SHARING);
	struct measurement row = { .role = ROLE_FAULT,
				   .pathology = "false-sharing",
				   .family = "counters",
				   .slowdown = 4,
				   .running = 1.4,
				   .counts = recording->regions.at[0].counts };
	struct sweep_sink sink;
	struct store *store;

	must(store_open(&store, path, STORE_WRITE));
	must(store_sink(store, &recording->cpu, &sink));
	must(sink.store(sink.context, "only", &recording->events, &row, 1));
	store_close(store);
	recording_free(recording);
}

int main(void)
{
	unsigned every_level = (1U << ACCESS_LEVELS) - 1;

	must(file_save("pool.c", example_source, strlen(example_source)));
	write_sweep("advise.db");
	write_model("example.model", "example", every_level);
	write_model("foreign.model", "foreign", every_level);
	write_model("kernel-only.model", "example", 1U << ACCESS_KERNEL);
	write_recording("both.rec", EXAMPLE_SHARING | EXAMPLE_DIVISION);
	write_recording("sharing.rec", EXAMPLE_SHARING);
	write_recording("division.rec", EXAMPLE_DIVISION);
	write_recording("clean.rec", 0);
	write_recording("short.rec", EXAMPLE_SHARING | EXAMPLE_SHORT);
	write_recording("hostile.rec", EXAMPLE_SHARING | EXAMPLE_HOSTILE);
	return 0;
}
