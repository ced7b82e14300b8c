/* Whole routines of libc and libm, single-stepped on the CPU and run ahead by the interpreter. */
#pragma once

#include "collector/probe/machine.h"

/* A further check of a step, given the real registers before it. */
typedef void step_check(pid_t pid, const struct snapshot *real, const struct step *step);

/* Runs the tests as a cmocka group. `check` may be NULL. */
int routines_test(step_check *check);
