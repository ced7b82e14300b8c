/* The memory that advise shares with the sampler inside each process of the program. It lies in one
 * file, behind the sampler's own image. The program can write anything here: trust nothing. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "collector/capture/reasons.h"

/* Where the channel starts in the file: past the image, and on a page of any size. */
#define CHANNEL_OFFSET (256 << 10)
#define SAMPLER_NAME "pmu-advise-sampler"

enum {
	CHANNEL_MESSAGES = 4096,
	CHANNEL_SLOTS = 64, /* a bit each in `taken_slots` */
	CHANNEL_MAILBOXES = 64,
	CHANNEL_DEBUGGED = 16,
	SLOT_STACK_SIZE = 12288,
	SLOT_VECTORS_SIZE = 2688, /* an XSAVE area up to the end of AVX-512 */
};

enum message_kind {
	MESSAGE_SAMPLE = 1,    /* `value` is its slot */
	MESSAGE_STARTED,       /* `value` is the thread that started it */
	MESSAGE_EXECUTED,      /* the process runs a new program, with the sampler in it */
	MESSAGE_THREAD_ENDED,  /* this thread alone */
	MESSAGE_PROCESS_ENDED, /* every thread */
	MESSAGE_UNSAMPLED,     /* `value` is an enum unsampled_reason, for the program `name` */
	MESSAGE_STATIC_EXEC,   /* `value` is an enum static_exec, which both sides change */
	MESSAGE_TIMER_KEEPER,  /* `value` is the thread that serves the mailbox of this process */
};

/* A thread is about to run a static program, which advise has to put the sampler in. */
enum static_exec {
	STATIC_ASKED,
	STATIC_ANSWERING,
	STATIC_SEIZED,
	STATIC_FAILED, /* the exec returned */
	STATIC_OVER,
};

struct message {
	_Atomic uint64_t stamp; /* its ticket plus one, once it is whole */
	uint64_t nanoseconds;	/* on CLOCK_MONOTONIC */
	int32_t pid, tid;
	uint32_t kind;
	_Atomic uint32_t value;
	char name[16];
};

struct slot {
	uint64_t ticks; /* that it stands for */
	uint64_t pc, flags, thread_pointer;
	uint64_t registers[32]; /* by DWARF number */
	uint32_t vectors_size, stack_size;
	uint8_t vectors[SLOT_VECTORS_SIZE]; /* as the kernel saved them */
	uint8_t stack[SLOT_STACK_SIZE];
};

struct channel {
	/* Fixed by advise before the program starts. */
	char path[48]; /* of this file */
	uint64_t loader_device, loader_inode, pid_namespace;
	uint32_t tick_nanoseconds;

	_Atomic uint32_t closed;	   /* advise has gone: samplers remove their timers */
	_Atomic uint32_t ticks_per_sample; /* 0 for no samples yet */
	_Atomic uint32_t churning;	   /* nearly all new processes do no more than start */
	_Atomic uint32_t bell;		   /* a futex: it rises when advise has work */
	_Atomic uint32_t dropped;	   /* samples that found no room */
	_Atomic int32_t execs_under_way;   /* that are yet to open `path` */
	_Atomic uint64_t ticks;		   /* of all threads */
	_Atomic uint64_t head, tail;	   /* tickets: the next to give out, the oldest in use */
	_Atomic uint64_t taken_slots;
	/* Processes that a debugger in the program has attached to, the latest few. */
	_Atomic uint32_t n_debugged;
	_Atomic int32_t debugged[CHANNEL_DEBUGGED];
	/* Futexes, one per static process with threads: a thread to give a timer to, its negative
	 * to take that away, or 0 once it is done. */
	_Atomic int32_t mailboxes[CHANNEL_MAILBOXES];

	struct message messages[CHANNEL_MESSAGES];
	struct slot slots[CHANNEL_SLOTS];
};

/* What advise tells the sampler that it puts in a static program. */
enum {
	STATIC_MAILBOX_MASK = 0xff, /* its mailbox plus one, or 0 if it has no threads */
	STATIC_IS_GO = 0x100,
};
