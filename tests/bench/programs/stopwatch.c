/* stopwatch FILE COMMAND...: runs it, and writes when it started and ended, on CLOCK_MONOTONIC. */
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "tests/programs/workload.h"

int main(int argc, char **argv)
{
	double started = clock_seconds();
	pid_t child;
	int status;

	require(argc > 2, "usage: stopwatch FILE COMMAND...");
	require(!posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ), argv[2]);
	require(waitpid(child, &status, 0) == child, "waitpid");

	double ended = clock_seconds();
	FILE *file = fopen(argv[1], "w");

	require(file != NULL, argv[1]);
	fprintf(file, "%.9f %.9f\n", started, ended);

	int failed = fclose(file);

	require(!failed, argv[1]);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
