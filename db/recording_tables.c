#include "db/recording_tables.h"

static const struct sql_column run_columns[] = {
	{ SQL_FIELD(struct recording, exit_status, SQL_INT) },
	{ SQL_FIELD(struct recording, signal, SQL_INT) },
	{ SQL_FIELD(struct recording, attached, SQL_BOOL) },
	{ SQL_FIELD(struct recording, seconds, SQL_REAL) },
	{ SQL_FIELD(struct recording, cpus, SQL_UNSIGNED) },
	{ SQL_FIELD(struct recording, access, SQL_UNSIGNED), .most = ACCESS_KERNEL },
	{ SQL_FIELD(struct recording, sources, SQL_UNSIGNED), .most = SOURCE_ALL },
	{ SQL_FIELD(struct recording, arguments_kept, SQL_BOOL) },
	{ SQL_FIELD(struct recording, user_seconds, SQL_REAL) },
	{ SQL_FIELD(struct recording, kernel_seconds, SQL_REAL) },
	{ SQL_FIELD(struct recording, outliving, SQL_UNSIGNED) },
	{ SQL_FIELD(struct recording, why_unsampled, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct recording, part, SQL_TEXT), .optional = true },
	{ 0 },
};

static const struct sql_column text_column[] = {
	{ .name = "text", .type = SQL_TEXT, .size = sizeof(char *) },
	{ 0 },
};

static const struct sql_column process_columns[] = {
	{ SQL_FIELD(struct process, name, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct process, pid, SQL_INT) },
	{ SQL_FIELD(struct process, instances, SQL_UNSIGNED) },
	{ 0 },
};

static const struct sql_column frame_columns[] = {
	{ SQL_FIELD(struct frame, function, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, file, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, line, SQL_UNSIGNED) },
	{ SQL_FIELD(struct frame, column, SQL_UNSIGNED) },
	{ SQL_FIELD(struct frame, source_hash, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, module, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, offset, SQL_BITS) },
	{ SQL_FIELD(struct frame, inlined, SQL_BOOL) },
	{ SQL_FIELD(struct frame, system, SQL_BOOL) },
	{ SQL_FIELD(struct frame, script, SQL_BOOL) },
	{ SQL_FIELD(struct frame, fingerprint, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, callee, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct frame, runtime, SQL_TEXT), .optional = true },
	{ 0 },
};

static const struct sql_column stack_columns[] = {
	{ SQL_FIELD(struct stack, region, SQL_BITS) },
	{ SQL_FIELD(struct stack, running, SQL_REAL) },
	{ SQL_FIELD(struct stack, blocked, SQL_REAL) },
	{ SQL_FIELD(struct stack, kernel, SQL_REAL) },
	{ SQL_FIELD(struct stack, variance, SQL_REAL) },
	{ SQL_FIELD(struct stack, system_call, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct stack, wait, SQL_UNSIGNED), .most = WAIT_KINDS - 1 },
	{ SQL_FIELD(struct stack, borrowed, SQL_UNSIGNED) },
	{ SQL_FIELD(struct stack, just_called, SQL_BOOL) },
	{ 0 },
};

static const struct sql_column frame_column[] = {
	{ .name = "frame", .type = SQL_BITS, .size = sizeof(size_t) },
	{ 0 },
};

static const struct sql_column region_columns[] = {
	{ SQL_FIELD(struct region, process, SQL_BITS) },
	{ SQL_FIELD(struct region, function_offset, SQL_BITS) },
	{ SQL_FIELD(struct region, running, SQL_REAL) },
	{ SQL_FIELD(struct region, blocked, SQL_REAL) },
	{ SQL_FIELD(struct region, samples, SQL_REAL) },
	{ SQL_FIELD(struct region, counts, SQL_COUNTS) },
	{ SQL_FIELD(struct region, errors, SQL_COUNTS), .optional = true },
	{ SQL_FIELD(struct region, counted, SQL_COUNTS), .optional = true },
	{ 0 },
};

static const struct sql_column clue_columns[] = {
	{ SQL_FIELD(struct clue, event, SQL_BITS) },
	{ SQL_FIELD(struct clue, stack, SQL_BITS) },
	{ SQL_FIELD(struct clue, object, SQL_TEXT), .optional = true },
	{ SQL_FIELD(struct clue, detail, SQL_TEXT), .optional = true },
	{ 0 },
};

static const struct sql_column phase_columns[] = {
	{ SQL_FIELD(struct phase, tid, SQL_INT) },
	{ SQL_FIELD(struct phase, region, SQL_BITS) },
	{ SQL_FIELD(struct phase, start, SQL_REAL) },
	{ SQL_FIELD(struct phase, seconds, SQL_REAL) },
	{ SQL_FIELD(struct phase, blocked, SQL_BOOL) },
	{ 0 },
};

static const struct sql_column thread_columns[] = {
	{ SQL_FIELD(struct thread_span, pid, SQL_INT) },
	{ SQL_FIELD(struct thread_span, tid, SQL_INT) },
	{ SQL_FIELD(struct thread_span, first, SQL_REAL) },
	{ SQL_FIELD(struct thread_span, last, SQL_REAL) },
	{ 0 },
};

#define MOMENT_FIELD(field, kind)                                                                  \
	.name = #field, .type = (kind), .offset = offsetof(struct moment_row, moment.field),       \
	.size = sizeof(((struct moment *)0)->field)

static const struct sql_column moment_columns[] = {
	{ MOMENT_FIELD(stack, SQL_BITS) },
	{ MOMENT_FIELD(thread, SQL_BITS) },
	{ MOMENT_FIELD(start, SQL_REAL) },
	{ MOMENT_FIELD(end, SQL_REAL) },
	{ MOMENT_FIELD(running, SQL_REAL) },
	{ MOMENT_FIELD(blocked, SQL_REAL) },
	{ MOMENT_FIELD(kernel, SQL_REAL) },
	{ MOMENT_FIELD(samples, SQL_REAL) },
	{ MOMENT_FIELD(variance, SQL_REAL) },
	{ SQL_FIELD(struct moment_row, counts, SQL_BYTES), .optional = true },
	{ 0 },
};

const struct sql_table run_table = { "run", { "cpu" }, run_columns, NULL };
const struct sql_table command_table = { "command", { "position" }, text_column, NULL };
const struct sql_table notes_table = { "notes", { "note" }, text_column, NULL };
const struct sql_table processes_table = { "processes", { "process" }, process_columns, NULL };
const struct sql_table frames_table = { "frames", { "frame" }, frame_columns, NULL };
const struct sql_table stacks_table = { "stacks", { "stack" }, stack_columns, NULL };
const struct sql_table stack_frames_table = {
	"stack_frames", { "stack", "depth" }, frame_column, NULL
};
const struct sql_table regions_table = { "regions", { "region" }, region_columns, NULL };
const struct sql_table clues_table = { "clues", { "region", "position" }, clue_columns, NULL };
const struct sql_table phases_table = { "phases", { "phase" }, phase_columns, NULL };

const struct sql_table threads_table = { "threads", { "thread" }, thread_columns, NULL };
const struct sql_table moments_table = { "moments", { "moment" }, moment_columns, NULL };
