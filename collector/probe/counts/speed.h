/* Time per instruction with no PMU. A burst shows how far a register advances per instruction, and
 * two samples show how far it advanced in a known time. */
#pragma once

#include "collector/probe/counts/trace.h"

/* A zeroed one knows nothing. */
struct speedometer {
	struct pace {
		pid_t tid;
		uint64_t pc, registers[32];
		double slopes[32];	/* per instruction; 0 if unknown */
		double nanoseconds[32]; /* what each implied last time; 0 if nothing */
		int credit[32];		/* grows while it keeps advancing */
	} threads[64];
};

/* Nanoseconds per instruction since the thread's last sample, or 0 if no register tells. */
double speedometer_read(struct speedometer *speedometer, const struct trace *trace);
