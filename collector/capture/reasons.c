#include "collector/capture/reasons.h"

#define NEEDS_PERF "; that needs perf_event_open"
#define OR_TRACE "; allow perf_event_open, or pass --trace, which may cut its system calls short"

static const char *const texts[UNSAMPLED_REASONS] = {
	[UNSAMPLED_USES_PTRACE] =
		"a program that uses ptrace, as debuggers and LeakSanitizer do, cannot be traced; leave out --trace",
	[UNSAMPLED_DEBUGGED] = "another process traces it" NEEDS_PERF,
	[UNSAMPLED_PRIVILEGED] = "it is setuid or has capabilities" NEEDS_PERF " and root",
	[UNSAMPLED_FOREIGN] = "it is a 32-bit program, or one for another machine" NEEDS_PERF,
	[UNSAMPLED_UNREADABLE] = "its executable may not be read" NEEDS_PERF " and root",
	[UNSAMPLED_SANDBOXED] = "it added a seccomp filter, which may forbid a timer" NEEDS_PERF,
	[UNSAMPLED_OTHER_LOADER] = "it uses another C library than advise" OR_TRACE,
	[UNSAMPLED_OUT_OF_REACH] =
		"it runs as another user, or in another namespace or root folder; run advise there",
	[UNSAMPLED_STATIC] =
		"it is statically linked, and stripped or might not bear a timer" OR_TRACE,
	[UNSAMPLED_UNTRACEABLE] =
		"it is statically linked, and ptrace was refused at its start; check kernel.yama.ptrace_scope, or allow perf_event_open",
	[UNSAMPLED_RAW_START] = "it was not started through the C library" OR_TRACE,
	[UNSAMPLED_SMALL_SIGNAL_STACK] = "its signal stack is too small for a timer" OR_TRACE,
	[UNSAMPLED_OWN_SIGNAL] = "it took the timer's signal for itself" NEEDS_PERF,
	[UNSAMPLED_IO_URING] = "a timer could cut its waits in io_uring short" NEEDS_PERF,
	[UNSAMPLED_LARGE_ENVIRONMENT] = "it has over 2,000 environment variables" OR_TRACE,
	[UNSAMPLED_ALREADY_RUNNING] =
		"without perf, a running process shows only where it waits; start it under advise, allow perf_event_open, or pass --trace, which may cut its system calls short",
	[UNSAMPLED_NO_SAFE_TIMER] =
		"this system offers no timer that is harmless to a program" OR_TRACE,
};

const char *unsampled_text(enum unsampled_reason reason)
{
	return texts[reason];
}
