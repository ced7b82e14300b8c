/* The main program of the C and C++ drivers: PROGRAM JOB ROUNDS [SETTING [FILE]]. */
#pragma once
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct job {
	const char *name;
	void (*run)(void);
};

static long rounds, setting;
static char *text; /* the file, with a zero after it */
static size_t text_size;
static volatile uint64_t sink; /* keeps results from being optimised away */

#define REPEAT(times) for (long repeat = 0; repeat < rounds * (times); repeat++)

static inline uint32_t next_random(void)
{
	static uint64_t state = 1;

	state = state * 6364136223846793005u + 1442695040888963407u;
	return (uint32_t)(state >> 32);
}

static void read_text(const char *path)
{
	FILE *file = fopen(path, "rb");
	struct stat status;

	if (!file || fstat(fileno(file), &status)) {
		perror(path);
		exit(1);
	}
	text = (char *)calloc((size_t)status.st_size + 1, 1);
	text_size = fread(text, 1, (size_t)status.st_size, file);
	fclose(file);
}

static int run_job(const struct job *jobs, size_t count, int argc, char **argv)
{
	for (size_t i = 0; i < count && argc > 2; i++) {
		if (strcmp(jobs[i].name, argv[1]) != 0)
			continue;
		rounds = atol(argv[2]);
		setting = argc > 3 ? atol(argv[3]) : 0;
		if (argc > 4)
			read_text(argv[4]);
		jobs[i].run();
		return 0;
	}
	fprintf(stderr, "usage: %s JOB ROUNDS [SETTING [FILE]]\n", argv[0]);
	return 2;
}

#define JOB(function)                                                                              \
	{                                                                                          \
#function, function                                                                \
	}
#define MAIN(...)                                                                                  \
	int main(int argc, char **argv)                                                            \
	{                                                                                          \
		static const struct job jobs[] = { __VA_ARGS__ };                                  \
		return run_job(jobs, sizeof(jobs) / sizeof(jobs[0]), argc, argv);                  \
	}
