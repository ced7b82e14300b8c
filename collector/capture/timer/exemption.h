/* Programs that would not work as usual under a tracer. */
#pragma once

#include <sys/types.h>

enum exemption {
	EXEMPT_NOT,
	EXEMPT_USES_PTRACE, /* a debugger, strace, or LeakSanitizer, which traces its own process */
	EXEMPT_PRIVILEGED,  /* set-ID bits and file capabilities, which a traced exec withholds */
	EXEMPT_FOREIGN,	    /* a 32-bit program */
	EXEMPT_UNREADABLE,
	EXEMPT_SANDBOXED, /* its own seccomp filter might kill it for a timer call */
};

/* Judges the process by its executable. */
enum exemption exemption_of(pid_t pid);

/* "'NAME' was not sampled, because ...". The caller g_free()s it. */
char *exemption_note(pid_t pid, enum exemption exemption);
