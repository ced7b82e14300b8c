/* Puts the sampler into a static program. Its thread is traced only through the exec, and one
 * change of registers does it all, so the program is whole whenever advise may be killed. */
#pragma once

#include "collector/capture/preload/host.h"

struct injection {
	bool executed;		      /* false if the exec failed, or nobody waited for us */
	enum unsampled_reason reason; /* why the sampler was left out */
	bool has_threads;	      /* it then serves the mailbox */
};

/* Answers a MESSAGE_STATIC_EXEC of that thread. `mailbox` is a free one, or -1. */
struct injection inject_at_exec(const struct host *host, struct message *message, pid_t pid,
				pid_t tid, int mailbox);
