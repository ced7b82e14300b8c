#include "collector/recorder.h"

#include <errno.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/host.h"
#include "collector/os/calls.h"
#include "collector/privacy.h"
#include "collector/scope_ends.h"
#include "collector/services.h"
#include "collector/sites.h"
#include "collector/source.h"
#include "collector/timeline.h"

static const struct event_source *const all_sources[] = { SOURCE_TABLE(SOURCE_ADDRESS) };

enum {
	SOURCES = G_N_ELEMENTS(all_sources),
};

struct recorder {
	struct recording *recording;
	struct symbols *symbols;
	struct tally tally;
	struct timeline timeline;
	double started;
	bool watching; /* since the first tick, which comes after any delay */
	void *states[SOURCES];
	struct service_events services; /* part of the probe's events */
	struct map process_by_executable;
	GHashTable *process_by_pid; /* of the live ones; holds the index plus one */
	struct backtracer *backtracer;
};

#define SOURCE_IS_OPEN(recorder, i) ((recorder)->recording->sources & all_sources[i]->source)

static size_t process_of(struct recorder *recorder, pid_t pid, struct address_space *space)
{
	struct recording *recording = recorder->recording;
	size_t index = GPOINTER_TO_SIZE(
		g_hash_table_lookup(recorder->process_by_pid, GINT_TO_POINTER(pid)));

	if (index)
		return index - 1;

	const char *executable = space_executable(space);
	uint64_t key = hash_text(0, executable);

	index = map_get(&recorder->process_by_executable, key);
	if (index == NONE) {
		index = recording->processes.n;
		*ARRAY_ADD(recording->processes) = (struct process){
			.name = g_path_get_basename(executable ? executable : "(ended)"),
			.pid = pid,
		};
		map_put(&recorder->process_by_executable, key, index);
	}
	recording->processes.at[index].instances++;
	g_hash_table_insert(recorder->process_by_pid, GINT_TO_POINTER(pid),
			    GSIZE_TO_POINTER(index + 1));
	return index;
}

static void on_sample(void *context, const struct sample *sample)
{
	struct recorder *recorder = context;
	struct address_space *space = symbols_space(recorder->symbols, sample->pid);
	double time = MAX(sample->time - recorder->started, 0);
	struct backtrace backtrace;

	backtrace_take(&backtrace, recorder->backtracer, space, sample);

	const struct site_kind kind = { .process = process_of(recorder, sample->pid, space),
					.blocked = sample->kind == SAMPLE_BLOCKED,
					.wait = call_wait_of(sample),
					.system_call = call_name_of(sample) };
	const struct sighting sighting = {
		.sample = sample,
		.site = tally_sample(&recorder->tally, &kind, &backtrace, sample, time),
		.space = space,
		.backtrace = backtrace.addresses,
		.depth = backtrace.n_addresses,
		.in_library = symbols_is_system(recorder->symbols, backtrace.code[0].module),
		.wait = kind.wait,
	};

	timeline_add(&recorder->timeline, sample, time, sighting.site);
	for (size_t i = 0; i < SOURCES; i++)
		if (SOURCE_IS_OPEN(recorder, i))
			all_sources[i]->sample(recorder->states[i], &sighting);
	tally_set_focus(&recorder->tally, NONE);
}

static void on_exit_or_exec(void *context, pid_t pid)
{
	struct recorder *recorder = context;

	for (size_t i = 0; i < SOURCES; i++)
		if (SOURCE_IS_OPEN(recorder, i) && all_sources[i]->leave)
			all_sources[i]->leave(recorder->states[i], pid);
	g_hash_table_remove(recorder->process_by_pid, GINT_TO_POINTER(pid));
	symbols_forget(recorder->symbols, pid);
}

static void on_remap(void *context, pid_t pid, bool replaced)
{
	struct recorder *recorder = context;

	if (replaced)
		on_exit_or_exec(recorder, pid);
	else
		symbols_remapped(recorder->symbols, pid);
}

static void on_tick(void *context, double time)
{
	struct recorder *recorder = context;

	if (!recorder->watching && !recorder->tally.sites.n)
		recorder->started = time;
	recorder->watching = true;
	for (size_t i = 0; i < SOURCES; i++)
		if (SOURCE_IS_OPEN(recorder, i) && all_sources[i]->tick)
			all_sources[i]->tick(recorder->states[i], time);
}

static void on_note(void *context, const char *text)
{
	struct recording *recording = ((struct recorder *)context)->recording;

	ARRAY_EACH(note, recording->notes)
		if (!strcmp(*note, text))
			return;
	*ARRAY_ADD(recording->notes) = g_strdup(text);
}

static void open_sources(struct recorder *recorder, struct capture *capture,
			 const struct recorder_options *options)
{
	struct recording *recording = recorder->recording;
	const struct source_context context = {
		.capture = capture,
		.tally = &recorder->tally,
		.symbols = recorder->symbols,
		.cpu = &recording->cpu,
		.counters = options->counters,
		.events = &recording->events,
		.note = on_note,
		.listener = recorder,
	};

	for (size_t i = 0; i < SOURCES; i++) {
		if (!(options->sources & all_sources[i]->source))
			continue;

		int err = all_sources[i]->open(&recorder->states[i], &context);

		if (!err)
			recording->sources |= all_sources[i]->source;
		else if (err != -ENODATA)
			on_note(recorder, error_text());
	}
	if (recording->sources & SOURCE_PROBE)
		service_events_add(&recorder->services, &recording->events);
}

/* A timer's sample right behind a system call counts as the kernel's, though some of them lie in
 * the way out of it, which the kernel counts as the program's. */
static void limit_kernel_time(struct recording *recording)
{
	double sampled = 0;

	ARRAY_EACH(stack, recording->stacks)
		sampled += stack->kernel;
	if (recording->access != ACCESS_TIMER || recording->user_seconds <= 0 ||
	    sampled <= recording->kernel_seconds || recording->kernel_seconds <= 0)
		return;
	ARRAY_EACH(stack, recording->stacks)
		stack->kernel *= recording->kernel_seconds / sampled;
	ARRAY_EACH(moment, recording->moments)
		moment->kernel *= recording->kernel_seconds / sampled;
}

static void complete_recording(struct recorder *recorder, const struct recorder_options *options,
			       const struct capture_result *result)
{
	struct recording *recording = recorder->recording;
	char *const attached[] = { recording->processes.n ? recording->processes.at[0].name : NULL,
				   NULL };

	recording->exit_status = result->exit_status;
	recording->signal = result->signal;
	recording->seconds = result->seconds;
	recording->user_seconds = result->user_seconds;
	recording->kernel_seconds = result->kernel_seconds;
	recording->outliving = result->outliving;
	recording->why_unsampled = g_strdup(result->why_unsampled);
	recording->attached = !options->capture.command;
	recording->arguments_kept = options->keep_arguments;
	symbols_finish(recorder->symbols, on_note, recorder);
	if (recording->sources & SOURCE_PROBE)
		services_count(&recorder->services, &recorder->tally, recorder->symbols);
	tally_move_moments(&recorder->tally, recording);
	tally_resolve(&recorder->tally, recorder->symbols, recording);
	scope_ends_move(recording);
	limit_kernel_time(recording);
	recording_make_private(recording,
			       recording->attached ? attached : options->capture.command);
}

static void recorder_free(struct recorder *recorder, bool owns_symbols)
{
	GHashTableIter live;
	gpointer pid;

	g_hash_table_iter_init(&live, recorder->process_by_pid);
	while (g_hash_table_iter_next(&live, &pid, NULL))
		symbols_forget(recorder->symbols, GPOINTER_TO_INT(pid));
	g_hash_table_destroy(recorder->process_by_pid);
	if (owns_symbols)
		symbols_free(recorder->symbols);
	map_clear(&recorder->process_by_executable);
	backtracer_free(recorder->backtracer);
	tally_clear(&recorder->tally);
	g_free(recorder);
}

int recorder_run(const struct recorder_options *options, struct recording **out, int *exit_status)
{
	struct recorder *recorder = g_new0(struct recorder, 1);
	struct recording *recording = g_new0(struct recording, 1);
	const struct capture_sink sink = { .context = recorder,
					   .sample = on_sample,
					   .remapped = on_remap,
					   .exited = on_exit_or_exec,
					   .tick = on_tick,
					   .note = on_note };
	struct capture_result result = { .exit_status = -1 };
	struct capture *capture = NULL;

	recorder->recording = recording;
	recorder->tally.events = &recording->events;
	recorder->symbols = options->symbols ? options->symbols : symbols_new();
	recorder->tally.focus = NONE;
	recorder->backtracer = backtracer_new(recorder->symbols);
	recorder->process_by_pid = g_hash_table_new(NULL, NULL);
	host_cpu(&recording->cpu);
	recording->cpus = host_cpu_count();

	int err = capture_new(&capture, &options->capture, &sink);

	if (!err) {
		open_sources(recorder, capture, options);
		if (options->ready)
			options->ready(options->context);
		recorder->started = clock_seconds();
		err = capture_run(capture, &result);
		recording->access = capture_access(capture);
	}
	for (size_t i = 0; i < SOURCES; i++) {
		if (!SOURCE_IS_OPEN(recorder, i))
			continue;
		if (!err)
			all_sources[i]->finish(recorder->states[i]);
		all_sources[i]->close(recorder->states[i]);
	}
	capture_free(capture);
	timeline_move(&recorder->timeline, recording);
	*exit_status = result.exit_status;
	if (err) {
		tally_move_moments(&recorder->tally, recording);
		recording_free(recording);
	} else {
		complete_recording(recorder, options, &result);
		*out = recording;
	}
	recorder_free(recorder, !options->symbols);
	return err;
}
