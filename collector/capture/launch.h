/* Starts a program with exactly our descriptors, environment, limits and signal settings. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "collector/capture/capture.h"

struct launch {
	const char *program;
	pid_t pid; /* 0 if there is none, or once it has been reaped */
	int gate;  /* -1 once it has been released */
	struct sigaction on_child;
};

/* In a held process: makes its exec go through the sampler in `library`, unless that is "". */
void launch_follow(const char *library);

/* Forks a child that waits before its exec. Returns 0 or a negative errno. */
int launch_hold(struct launch *launch, char *const *command);

/* Lets it run exec, through the sampler in `library` unless that is NULL. The gate is readable once
 * the exec is over. */
void launch_release(const struct launch *launch, const char *library);

/* Waits for that. Returns 0, or the exec's error with `exit_status` set to 126 or 127. */
int launch_confirm(struct launch *launch, struct capture_result *result);

/* Reaps the program, which has ended, and stores how, and adds its CPU time and that of all it
 * reaped. */
void launch_reap(struct launch *launch, struct capture_result *result);

/* A child that is still held ends without having run anything. Accepts a zeroed launch. */
void launch_close(struct launch *launch);
