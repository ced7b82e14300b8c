/* The thread that traces the program. It only copies a sample and resumes the program, so the
 * program never waits for an analysis. When the thread ends, the kernel lets go of every tracee
 * without having to stop it. */
#pragma once

#include <stdatomic.h>

#include "collector/capture/thread_table.h"

enum news_kind {
	NEWS_SAMPLE,
	NEWS_STARTED,
	NEWS_CLONED_THREAD,
	NEWS_CLONED_PROCESS,
	NEWS_EXECUTED,
	NEWS_ENDED,
	NEWS_UNSAMPLED,
};

/* One g_malloc()ed block. */
struct news {
	enum news_kind kind;
	pid_t child; /* that was cloned */
	enum unsampled_reason reason;
	struct sample sample;	 /* `pid`, `tid` and `time` are set for every kind */
	_Alignas(8) char data[]; /* what the sample points to, or an unsampled program's name */
};

/* What the tracer shares with the capture's thread. */
struct tracer_link {
	pid_t pid;
	bool held;
	pid_t tracer_tid; /* set before the answer */
	GAsyncQueue *news;
	int news_fd;	     /* an eventfd, raised for each sample */
	GAsyncQueue *answer; /* gets one text when sampling is set up: an error, or "" */
	_Atomic double period;
	/* The tracer looks at these whenever a signal interrupts its wait. */
	atomic_bool leave;
	atomic_bool waits_for_chance; /* to stop an attached process without harm */
};

/* The thread's function. It takes a struct tracer_link. */
void *tracer_main(void *link);
