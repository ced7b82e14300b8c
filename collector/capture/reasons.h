/* Why a process gives no samples where perf is denied. */
#pragma once

enum unsampled_reason {
	UNSAMPLED_NOT,
	UNSAMPLED_USES_PTRACE, /* a debugger, strace or LeakSanitizer, beside our own tracer */
	UNSAMPLED_DEBUGGED,
	UNSAMPLED_PRIVILEGED, /* set-ID bits or file capabilities */
	UNSAMPLED_FOREIGN,    /* a 32-bit program */
	UNSAMPLED_UNREADABLE,
	UNSAMPLED_SANDBOXED, /* its own seccomp filter might kill it for a call of the sampler */
	UNSAMPLED_OTHER_LOADER,
	UNSAMPLED_OUT_OF_REACH, /* another user, root folder or namespace */
	UNSAMPLED_STATIC,
	UNSAMPLED_UNTRACEABLE,
	UNSAMPLED_RAW_START, /* by a system call that the sampler does not see */
	UNSAMPLED_SMALL_SIGNAL_STACK,
	UNSAMPLED_OWN_SIGNAL,
	UNSAMPLED_IO_URING,
	UNSAMPLED_LARGE_ENVIRONMENT,
	UNSAMPLED_ALREADY_RUNNING,
	UNSAMPLED_NO_SAFE_TIMER,
	UNSAMPLED_REASONS,
};

/* The cause and the fix, for the user. */
const char *unsampled_text(enum unsampled_reason reason);
