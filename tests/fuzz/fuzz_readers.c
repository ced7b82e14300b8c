/* libFuzzer entry: any bytes, given to the reader that the first byte names. What a reader accepts
 * is also put to use, since the rest of the program trusts it. tests/fuzz/run makes the seeds. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "collector/symbols/maps.h"
#include "collector/symbols/perf_map.h"
#include "db/recording_file.h"
#include "models/archive.h"
#include "models/model_file.h"
#include "profile/part.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_sarif.h"
#include "report/advice_text.h"
#include "report/folded.h"
#include "report/pprof.h"
#include "tests/support/example.h"
#include "workflow/stored_sweep.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void judge(const struct recording *recording, const struct model *model)
{
	const struct advice_options options = { .sources = SOURCE_ALL, .model_origin = "trained" };
	struct advice *advice;

	if (advice_new(&advice, recording, model, &options))
		return;

	FILE *nowhere = fopen("/dev/null", "we");

	g_assert_nonnull(nowhere);

	const struct text_style style = text_style_for(nowhere);

	report_json(nowhere, advice);
	report_sarif(nowhere, advice);
	report_text(nowhere, advice, &style);
	report_html(nowhere, advice, recording);
	fclose(nowhere);
	advice_free(advice);
}

/* What was read must be written and read again. */
static void read_payload(GBytes *payload)
{
	struct archive archive = { 0 };
	g_autoptr(GBytes) again = NULL;

	if (archive_unpack(&archive, payload, "input"))
		return;
	g_assert_false(archive_pack(&archive, &again));
	archive_clear(&archive);
	g_assert_false(archive_unpack(&archive, again, "output"));
	archive_clear(&archive);
}

static void read_model_file(const char *text, size_t size)
{
	g_autoptr(GBytes) payload = NULL;
	struct model *model;

	if (model_file_parse(&model, &payload, text, size, "input"))
		return;
	if (payload)
		read_payload(payload);
	if (model) {
		struct recording *recording = example_recording(EXAMPLE_SHARING | EXAMPLE_DIVISION);

		judge(recording, model);
		g_free(model_file_format(model, NULL));
		recording_free(recording);
	}
	model_free(model);
}

/* Mutation cannot pass a checksum, so this adds the right one. */
static void read_model_json(const char *text, size_t size)
{
	g_autoptr(GString) file = g_string_new(NULL);

	g_string_printf(file, "pmu-advise model 1\ncrc32 %08lx\n",
			crc32_z(0, (const Bytef *)text, size));
	g_string_append_len(file, text, (gssize)size);
	read_model_file(file->str, file->len);
}

/* Nor can it pass compression. The outline ends at the first NUL, and the counts follow. */
static void read_plain_payload(const char *text, size_t size)
{
	g_autoptr(GString) plain = g_string_new_len(text, (gssize)size);
	size_t outline = strlen(plain->str);

	g_string_erase(plain, (gssize)outline, outline < size);

	const uint32_t sizes[] = { outline, plain->len - outline };
	uLongf length = compressBound(plain->len);
	Bytef *packed = g_malloc(sizeof(sizes) + length);

	g_assert_false(compress2(mempcpy(packed, sizes, sizeof(sizes)), &length,
				 (const Bytef *)plain->str, plain->len, Z_NO_COMPRESSION));

	g_autoptr(GBytes) payload = g_bytes_new_take(packed, sizeof(sizes) + length);

	read_payload(payload);
}

static void read_packed_payload(const char *text, size_t size)
{
	g_autoptr(GBytes) payload = g_bytes_new(text, size);

	read_payload(payload);
}

static void export_part(const struct recording *recording, struct part part)
{
	struct recording *cut;

	if (recording_part(&cut, recording, &part))
		return;

	FILE *nowhere = fopen("/dev/null", "we");

	g_assert_nonnull(nowhere);
	account_free(account_new(cut));
	report_folded(nowhere, &(const struct recording *){ cut }, 1);
	report_pprof(nowhere, &(const struct recording *){ cut }, 1);
	fclose(nowhere);
	recording_free(cut);
}

static void read_recording(const char *text, size_t size)
{
	struct recording *recording;

	if (recording_parse(&recording, text, size, "input"))
		return;

	struct model *model = example_model("example", (1U << ACCESS_LEVELS) - 1);

	/* Reports quote source files, and random paths must not be opened. */
	ARRAY_EACH(frame, recording->frames)
		if (frame->file)
			g_strdelimit(frame->file, "/", '_');
	judge(recording, model);
	export_part(recording, (struct part){ .from = 0.5, .thread = 7 });
	export_part(recording, (struct part){ .process = "app", .function = "worker" });
	model_free(model);
	recording_free(recording);
}

static void write_file(const char *path, const char *text, size_t size)
{
	unlink(path);
	g_assert_true(g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_NONE,
					       0600, NULL));
}

static void read_stored_cpu(struct store *store, const struct cpu *cpu)
{
	struct archive archive = { .sweep.cpu = *cpu };
	const struct sweep_sink sink = archive_sink(&archive);
	g_autoptr(GBytes) packed = NULL;
	struct current_sweep current = { 0 };

	stored_sweep_load(store, cpu->id, false, &current);
	current_sweep_clear(&current);
	if (!store_copy(store, cpu->id, &sink) && !archive_pack(&archive, &packed))
		read_payload(packed);
	archive_clear(&archive);
}

static void read_store(const char *text, size_t size)
{
	static const char *const files[] = { "input.db", "input.db-wal", "input.db-shm" };
	g_autofree struct stored_cpu *cpus = NULL;
	struct store *store = NULL;
	size_t n = 0;

	write_file(files[0], text, size);
	if (!store_open(&store, files[0], STORE_READ) && !store_cpus(store, &cpus, &n))
		for (size_t i = 0; i < n; i++)
			read_stored_cpu(store, &cpus[i].cpu);
	store_close(store);
	for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
		unlink(files[i]);
}

static void read_report(const char *text, size_t size)
{
	struct advice *advice;

	if (!advice_from_json(&advice, text, size, "input"))
		advice_free(advice);
}

static void read_perf_map(const char *text, size_t size)
{
	g_autofree char *path = g_strdup_printf("/tmp/perf-%d.map", getpid());
	struct perf_map_folders folders = { 0 };
	struct perf_map *map = perf_map_new(&folders, getpid());

	write_file(path, text, size);
	for (uint64_t address = 0x10; address; address <<= 4) {
		const struct span *span = perf_map_find(map, address);

		g_assert_true(!span || (span->start <= address && address < span->end));
	}
	perf_map_free(map);
	perf_map_folders_clear(&folders);
	unlink(path);
}

static void read_maps(const char *text, size_t size)
{
	struct maps maps = { 0 };

	maps_parse(&maps, g_strndup(text, size));
	ARRAY_EACH(mapping, maps.all) {
		const struct mapping *found = maps_find(&maps, mapping->start);

		g_assert_true(!found || mapping->start - found->start < found->end - found->start);
	}
	maps_clear(&maps);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static void (*const readers[UINT8_MAX + 1])(const char *, size_t) = {
		['F'] = read_model_file,     ['M'] = read_model_json, ['P'] = read_plain_payload,
		['Z'] = read_packed_payload, ['R'] = read_recording,  ['S'] = read_store,
		['J'] = read_report,	     ['T'] = read_perf_map,   ['A'] = read_maps,
	};

	if (size && readers[bytes[0]])
		readers[bytes[0]]((const char *)bytes + 1, size - 1);
	return 0;
}
