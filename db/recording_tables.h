/* The tables of a recording. Private to db/. Each version adds its columns at the end. */
#pragma once

#include "db/tables.h"
#include "profile/recording.h"

struct moment_row {
	struct moment moment; /* without its counts */
	GBytes *counts;	      /* an array of struct count */
};

extern const struct sql_table run_table, command_table, notes_table, processes_table, frames_table,
	stacks_table, stack_frames_table, regions_table, clues_table, phases_table, threads_table,
	moments_table;
