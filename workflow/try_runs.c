#include "workflow/try_runs.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "collector/workload/ending.h"
#include "workflow/measuring.h"

#define MEMORY_FOLDER "/dev/shm"
#define STDIO_BLOCK 4096
#define MOST_TIMED_BYTES (4 << 20)

enum {
	OPEN_FOLDERS = 8,
	MOST_BYTES_IN_MEMORY = 128 << 20,
	ROOM_TO_SPARE = 4, /* times the output */
};

bool try_was_stopped(int err)
{
	return err == -EINTR || err == -ETIME;
}

int try_runs_begin(struct try_runs *runs, const struct try_request *request)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *made = g_dir_make_tmp("advise-try-XXXXXX", &error);

	*runs = (struct try_runs){
		.request = request,
		.program = { request->command, g_get_environ(), .build = request->build,
			     .prepare = request->prepare },
		.deadline = request->budget ? clock_seconds() + request->budget : INFINITY,
		.memory_file = -1,
		.start_status = -1,
		.warmings = gsl_rstat_alloc(),
	};
	if (!made)
		return error_set(-EIO, "%s; set TMPDIR to a folder that you can write",
				 error->message);
	runs->folder = g_canonicalize_filename(made, NULL);
	runs->outputs.out.path = g_build_filename(runs->folder, "stdout", NULL);
	runs->outputs.errors.path = g_build_filename(runs->folder, "stderr", NULL);
	runs->log = g_build_filename(runs->folder, "log", NULL);
	runs->input = replay_of_stdin(runs->folder);
	runs->program.input = runs->input.kind == REPLAY_FILE ? runs->input.path : NULL;
	return 0;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *facts,
			G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
	remove(path);
	return 0;
}

void try_runs_end(struct try_runs *runs)
{
	if (runs->folder)
		nftw(runs->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
	if (runs->memory_file >= 0)
		close(runs->memory_file);
	gsl_rstat_free(runs->warmings);
	replay_clear(&runs->input);
	g_strfreev(runs->program.environment);
	g_free(runs->folder);
	g_free(runs->log);
	try_outputs_clear(&runs->outputs);
}

static int check_stop(const struct try_runs *runs)
{
	if (poll(&(struct pollfd){ runs->request->stop_fd, .events = POLLIN }, 1, 0) > 0)
		return error_set(-EINTR, "it was interrupted");
	if (clock_seconds() >= runs->deadline)
		return error_set(-ETIME, "the budget has run out");
	return 0;
}

static int execute(struct try_runs *runs, struct workload *workload, struct try_run *run)
{
	const struct measuring_request measuring = { .command = workload->command,
						     .workload = workload,
						     .result = &run->result,
						     .access = ACCESS_KERNEL };
	int unused, err = check_stop(runs);

	if (err)
		return err;
	workload->stop_fd = runs->request->stop_fd;
	workload->patience = fmax(fmin(run->patience, runs->deadline - clock_seconds()), DBL_MIN);
	/* A file that is emptied, and not made anew, is flushed to the disk when it is closed. */
	unlink(workload->output);
	unlink(workload->errors);
	err = run->judging ? measuring_run(&measuring, run->judging, true, &run->recording, &unused)
			   : workload_run_command(workload, &run->result);

	int stopped = err ? check_stop(runs) : 0;

	if (err == -ETIMEDOUT && !stopped)
		return error_set(err, "it had not finished after %.3g s, and was stopped",
				 run->patience);
	return stopped ? stopped : err;
}

static int run_shell(struct try_runs *runs, struct workload workload, const char *line,
		     double seconds)
{
	struct try_run run = { .patience = seconds };

	workload.command = (char *[]){ "sh", "-c", (char *)line, NULL };
	workload.output = workload.errors = runs->log;

	int err = execute(runs, &workload, &run);

	if (err)
		return try_was_stopped(err) ? err : -ECHILD;
	return run_check_status(&run.result, runs->log);
}

int try_runs_shell(struct try_runs *runs, const char *line, double seconds)
{
	return run_shell(runs, (struct workload){ 0 }, line, seconds);
}

int try_runs_prepare(struct try_runs *runs)
{
	const char *line = runs->request->prepare;
	int err = line ? try_runs_shell(runs, line, INFINITY) : 0;

	return err == -ECHILD ? error_set(-EINVAL, "--prepare failed: %s", error_text()) : err;
}

/* Another command is started by a shell, so the program must be too. */
static char **words_for(const struct try_runs *runs, const struct recipe *recipe)
{
	if (!runs->request->against.n || (recipe->n && recipe->at[0]->command))
		return recipe_words(recipe, &runs->program);

	g_autofree char *line = recipe_run_line(
		recipe, &(struct program){ runs->program.command,
					   .environment = runs->program.environment });

	return g_strdupv((char *[]){ "sh", "-c", line, NULL });
}

int try_runs_start(struct try_runs *runs, struct try_run *run)
{
	g_auto(GStrv) words = words_for(runs, run->recipe);
	g_auto(GStrv) environment = recipe_environment(run->recipe, &runs->program);
	struct workload workload = { .command = words,
				     .environment = environment,
				     .output = runs->outputs.out.path,
				     .errors = runs->outputs.errors.path };
	int err = check_stop(runs);

	if (!err)
		err = replay_begin(&runs->input, &workload);
	if (err)
		return err;
	runs->count++;
	run->failure = execute(runs, &workload, run);
	runs->cut_short = run->failure;
	err = replay_end(&runs->input);
	return try_was_stopped(run->failure) ? run->failure : err;
}

void try_runs_keep_stdout_in_memory(struct try_runs *runs)
{
	struct statvfs room;
	struct stat output;

	if (stat(runs->outputs.out.path, &output) || !output.st_size ||
	    output.st_size > MOST_BYTES_IN_MEMORY || statvfs(MEMORY_FOLDER, &room) ||
	    room.f_bavail * room.f_frsize < ROOM_TO_SPARE * (uint64_t)output.st_size)
		return;
	runs->memory_file = open(MEMORY_FOLDER, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
	if (runs->memory_file < 0)
		return;
	g_free(runs->outputs.out.path);
	runs->outputs.out.path = g_strdup_printf("/proc/self/fd/%d", runs->memory_file);
}

double try_runs_storing_seconds(const struct try_runs *runs)
{
	static const char block[STDIO_BLOCK];
	struct stat output;
	off_t written = 0;

	if (stat(runs->outputs.out.path, &output) || output.st_size < STDIO_BLOCK)
		return 0;

	int fd = open(runs->outputs.out.path, O_WRONLY | O_TRUNC | O_CLOEXEC);
	double started = clock_thread_seconds();

	if (fd < 0)
		return 0;
	while (written < MIN(output.st_size, MOST_TIMED_BYTES) &&
	       write(fd, block, sizeof(block)) > 0)
		written += STDIO_BLOCK;

	double seconds = clock_thread_seconds() - started;

	close(fd);
	return written ? seconds * (double)output.st_size / (double)written : 0;
}

int try_runs_check(struct try_runs *runs)
{
	const char *line = runs->request->check;

	return line ? run_shell(runs, (struct workload){ .input = runs->outputs.out.path }, line,
				INFINITY)
		    : 0;
}
