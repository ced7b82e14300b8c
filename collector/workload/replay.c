#include "collector/workload/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

enum {
	BLOCK_BYTES = 1 << 16,
};

static bool is_stdin(const char *path, const struct stat *ours)
{
	struct stat other;

	return path && !stat(path, &other) && file_same(&other, ours);
}

struct replay replay_of_stdin(const char *folder)
{
	g_autofree char *path = g_file_read_link("/proc/self/fd/0", NULL);
	struct stat ours;

	if (isatty(STDIN_FILENO))
		return (struct replay){ .kind = REPLAY_TERMINAL };
	if (fstat(STDIN_FILENO, &ours) || S_ISDIR(ours.st_mode) || is_stdin("/dev/null", &ours))
		return (struct replay){ .kind = REPLAY_NOTHING };
	if (S_ISREG(ours.st_mode) && !lseek(STDIN_FILENO, 0, SEEK_CUR) && is_stdin(path, &ours) &&
	    !access(path, R_OK))
		return (struct replay){ .kind = REPLAY_FILE, .path = g_steal_pointer(&path) };
	return (struct replay){ .kind = REPLAY_STREAM,
				.path = g_build_filename(folder, "stdin", NULL) };
}

void replay_clear(struct replay *replay)
{
	g_clear_pointer(&replay->path, g_free);
}

static bool write_all(int fd, const char *bytes, ssize_t size)
{
	for (ssize_t done; size > 0; bytes += done, size -= done)
		if ((done = write(fd, bytes, (size_t)size)) < 0)
			return false;
	return true;
}

/* Waits for more of our stdin. Returns 0 at its end, or once the pipe has no reader. */
static ssize_t read_more(int pipe, char *block)
{
	struct pollfd watched[] = { { .fd = pipe }, { STDIN_FILENO, .events = POLLIN } };

	if (poll(watched, 2, -1) < 0 || watched[0].revents)
		return 0;
	return read(STDIN_FILENO, block, BLOCK_BYTES);
}

/* Sends what earlier runs have read, and then goes on with the stream. Returns 0 or an errno. */
static int feed(int pipe, const char *path)
{
	char block[BLOCK_BYTES];
	int kept = open(path, O_RDWR | O_CREAT, 0600);
	int cause = kept < 0 ? errno : 0;

	while (!cause) {
		ssize_t got = read(kept, block, sizeof(block));

		if (!got && (got = read_more(pipe, block)) > 0 && !write_all(kept, block, got))
			cause = errno;
		if (got <= 0 || !write_all(pipe, block, got))
			break;
	}
	if (kept >= 0)
		close(kept);
	return cause;
}

static int start_feeder(struct replay *replay)
{
	sigset_t all, before;
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		return error_set(-errno, "cannot make a pipe: %m; raise `ulimit -n`");
	/* It ends when the run has, and so never between reading a block and keeping it. */
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, &before);
	replay->feeder = fork();
	if (!replay->feeder) {
		close(ends[0]);
		_exit(feed(ends[1], replay->path));
	}

	int err = replay->feeder < 0 ? error_set(-errno, "cannot start a process: %m") : 0;

	sigprocmask(SIG_SETMASK, &before, NULL);
	close(ends[1]);
	replay->pipe = ends[0];
	g_snprintf(replay->pipe_path, sizeof(replay->pipe_path), "/proc/self/fd/%d", ends[0]);
	if (err)
		close(ends[0]);
	return err;
}

int replay_begin(struct replay *replay, struct workload *workload)
{
	workload->terminal = replay->kind == REPLAY_TERMINAL;
	workload->input = replay->kind == REPLAY_STREAM ? replay->pipe_path : replay->path;
	return replay->kind == REPLAY_STREAM ? start_feeder(replay) : 0;
}

int replay_end(struct replay *replay)
{
	int status = 0;

	if (replay->feeder <= 0)
		return 0;
	close(replay->pipe);
	TEMP_FAILURE_RETRY(waitpid(replay->feeder, &status, 0));
	replay->feeder = 0;
	if (!WEXITSTATUS(status))
		return 0;
	return error_set(-EIO, "cannot keep stdin in %s: %s; set TMPDIR to a folder with room",
			 replay->path, g_strerror(WEXITSTATUS(status)));
}
