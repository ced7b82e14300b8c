/* write_planted FILE CPU-ID L3-BYTES K N: exports shard K of N of a planted sweep, in which the
 * pathologies have names that advise knows. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/map.h"
#include "models/export_file.h"
#include "tests/support/planted.h"
#include "workflow/current_sweep.h"

enum {
	ROWS_PER_UNIT = 2,
};

static void use_real_name(struct measurement *row)
{
	const char *name = !strcmp(row->pathology, "first")    ? "division"
			   : !strcmp(row->pathology, "second") ? "false-sharing"
							       : "denormals";

	g_free(row->pathology);
	row->pathology = g_strdup(name);
}

int main(int argc, char **argv)
{
	if (argc != 6) {
		fputs("usage: write_planted FILE CPU-ID L3-BYTES K N\n", stderr);
		return 2;
	}

	struct sweep *sweep = planted_sweep("planted-", (unsigned)hash_text(0, argv[2]));
	struct export_file exported = { .archive.sweep.cpu = sweep->cpu };
	struct cpu *cpu = &exported.archive.sweep.cpu;
	struct current_sweep none = { 0 };
	struct resumption as_measured_now = { &none, .store = archive_sink(&exported.archive) };
	const struct sweep_sink sink = resumption_sink(&as_measured_now);
	size_t shard = g_ascii_strtoull(argv[4], NULL, 10),
	       shards = g_ascii_strtoull(argv[5], NULL, 10);

	current_sweep_take(&none, &(struct archive){ 0 });
	g_strlcpy(cpu->id, argv[2], sizeof(cpu->id));
	cpu->l3_bytes = g_ascii_strtoull(argv[3], NULL, 10);
	ARRAY_EACH(row, sweep->rows)
		use_real_name(row);
	for (size_t unit = shard - 1; unit < sweep->rows.n / ROWS_PER_UNIT; unit += shards) {
		g_autofree char *name = g_strdup_printf("planted/%zu", unit);

		sink.store(sink.context, name, &sweep->events,
			   sweep->rows.at + unit * ROWS_PER_UNIT, ROWS_PER_UNIT);
	}

	int err = export_file_save(&exported, argv[1]);

	if (err)
		error_print("%s", error_text());
	export_file_clear(&exported);
	current_sweep_clear(&none);
	sweep_free(sweep);
	return !!err;
}
