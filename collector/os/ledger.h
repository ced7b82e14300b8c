/* One thread's account. The kernel counts faults, switches and calls for the thread as a whole;
 * the ledger spreads each increase over the samples of the same stretch of time. */
#pragma once

#include <sched.h>

#include "collector/os/calls.h"
#include "collector/os/refaults.h"

struct ledger_entry {
	size_t site, focus; /* as the tally gave them */
	double seconds;
	double missed;	/* clock ticks just before it that gave no sample */
	double brevity; /* as call_brevity() gives it */
	enum call_kind call;
	bool blocked, in_kernel;
};

/* What the kernel counted for a thread since the last settling. */
struct stretch {
	double began;
	double cpu_seconds;		     /* exact */
	double user_seconds, kernel_seconds; /* in steps of 10 ms */
	bool has_gaps;			     /* samples may be missing */
};

struct ledger {
	pid_t pid, tid;
	double born, ended;	   /* 0 if before the capture, and if not yet */
	struct refaults *refaults; /* NULL once it is closed */
	double running;		   /* CPU seconds that it was seen to use */
	cpu_set_t allowed;	   /* its affinity, when last read */
	uint64_t places[32];	   /* a ring of the latest pcs that lay apart */
	size_t places_seen;

	double read_at;
	double last_time;	    /* of its latest running sample */
	double totals[OS_EVENTS];   /* the kernel's, when last read */
	double unspread[OS_EVENTS]; /* their increase since the last settling */
	double cpu_seconds, user_seconds, kernel_seconds; /* the kernel's, when last read */
	double unsampled;     /* kernel time that no sample has shown yet */
	double brief_seconds; /* the capture's, when last read */
	double ended_before; /* CPU time of ended threads and children, before its own brief ones */
	struct stretch stretch;
	struct transfer_sizes sizes;
	double bytes_read, bytes_written; /* the kernel's, when last read */
	bool traced;
	bool fresh;			     /* it has samples that are newer than the totals */
	ARRAY(struct ledger_entry) entries;  /* since the last settling */
	ARRAY(struct ledger_entry) previous; /* the stretch before that */
};

/* What a thread did before the capture is left out. `sibling` is an open ledger of the same
 * process, or NULL. The caller ledger_free()s it. */
struct ledger *ledger_new(const struct capture_thread *thread, const struct ledger *sibling,
			  enum access access);
void ledger_free(struct ledger *ledger);

/* Counts a running or blocked sample, and remembers it. */
void ledger_add(struct ledger *ledger, const struct os_counts *counts, enum access access,
		const struct sighting *sighting);

/* Whether it has lately been seen to run the code around `pc`. */
bool ledger_ran_near(const struct ledger *ledger, uint64_t pc);

/* Reads the kernel's totals. `thread` is NULL if it has ended. */
void ledger_read(struct ledger *ledger, const struct capture_thread *thread, enum access access);

/* Spreads the increases if there are enough samples for that, or if this is the `last` chance,
 * which closes the ledger. `latest_loss` is the capture's, asked for after the reading. */
void ledger_settle(struct ledger *ledger, const struct os_counts *counts, enum access access,
		   double latest_loss, bool last);
