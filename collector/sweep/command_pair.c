#include "collector/sweep/command_pair.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "collector/workload/ending.h"
#include "collector/workload/watched.h"
#include "profile/part.h"

/* A nameless file that takes one of a command's streams. */
struct spool {
	FILE *file;
	char path[32];
};

void command_pairs_clear(struct command_pairs *pairs)
{
	ARRAY_EACH(pair, *pairs) {
		g_free(pair->file);
		g_free(pair->name);
		g_free(pair->folder);
		g_free(pair->input);
		g_free(pair->lineage);
		g_free(pair->also);
		g_strfreev(pair->before.words);
		g_strfreev(pair->before.settings);
		g_strfreev(pair->after.words);
		g_strfreev(pair->after.settings);
	}
	ARRAY_FREE(*pairs);
}

static int spool_open(struct spool *spool)
{
	spool->file = tmpfile();
	if (!spool->file)
		return error_set(-errno, "cannot make a file in /tmp for a command's output: %m");
	fcntl(fileno(spool->file), F_SETFD, FD_CLOEXEC);
	g_snprintf(spool->path, sizeof(spool->path), "/proc/self/fd/%d", fileno(spool->file));
	return 0;
}

static void spool_close(const struct spool *spool)
{
	if (spool->file)
		fclose(spool->file);
}

static char **environment_of(const struct command_run *run)
{
	char **environment = g_get_environ();
	char seconds[G_ASCII_DTOSTR_BUF_SIZE];

	if (run->pair->reported)
		environment = g_environ_setenv(
			environment, "ADVISE_SECONDS",
			g_ascii_formatd(seconds, sizeof(seconds), "%.3f", run->seconds), TRUE);
	for (char **setting = run->line->settings; *setting; setting++) {
		g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);

		environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
	}
	return environment;
}

/* The recorder may notice the program's end late, so the last sample tells when that was. */
static int keep_last_seconds(struct recording **recording, double seconds)
{
	struct recording *part = NULL;
	double end = 0;

	ARRAY_EACH(moment, (*recording)->moments)
		end = fmax(end, moment->end);
	if (end <= seconds)
		return 0;

	int err = recording_part(&part, *recording,
				 &(struct part){ .from = end - seconds, .to = end });

	if (err)
		return error_set(-ECHILD, "it reports %g s of work, too little to sample", seconds);
	recording_free(*recording);
	*recording = part;
	return 0;
}

static int take_report(const struct spool *output, double lifetime, struct command_outcome *outcome)
{
	g_autofree char *line = output_last_line(output->path);
	char *middle, *end;
	double seconds = g_ascii_strtod(line, &middle), units = g_ascii_strtod(middle, &end);

	if (*end || !isnormal(seconds / units) || seconds < 0 || units < 0)
		return error_set(
			-ECHILD,
			"its last line of output is \"%s\"; with `timing = reported` it must be SECONDS UNITS, both above 0",
			line);
	/* With room for a coarse clock. */
	if (seconds > 2 * lifetime)
		return error_set(-ECHILD, "it reports %g seconds, but ran for %.2g; print seconds",
				 seconds, lifetime);
	outcome->unit_seconds = seconds / units;
	return outcome->recording ? keep_last_seconds(&outcome->recording, seconds) : 0;
}

int command_run(const struct command_run *run, struct command_outcome *outcome)
{
	const struct command_pair *pair = run->pair;
	g_auto(GStrv) environment = environment_of(run);
	struct spool output = { 0 }, errors = { 0 };
	struct run_result result = { 0 };
	const struct workload workload = { .command = run->line->words,
					   .environment = environment,
					   .folder = pair->folder,
					   .input = pair->input,
					   .output = pair->reported ? output.path : NULL,
					   .errors = errors.path,
					   .patience = pair->timeout };
	int err = spool_open(&errors);

	*outcome = (struct command_outcome){ 0 };
	if (!err && pair->reported)
		err = spool_open(&output);
	if (err)
		goto done;
	err = run->recorder
		      ? workload_record(&workload, run->recorder, &result, &outcome->recording)
		      : workload_run_command(&workload, &result);
	outcome->unit_seconds = result.seconds;
	if (!err)
		err = run_check_status(&result, errors.path);
	if (!err && pair->reported)
		err = take_report(&output, result.seconds, outcome);
	if (!err)
		goto done;
	g_clear_pointer(&outcome->recording, recording_free);
	err = error_set(-ECHILD, "`%s`: %s", run->line == &pair->before ? "before" : "after",
			error_text());
done:
	spool_close(&output);
	spool_close(&errors);
	return err;
}
