/* Tells the sampler in each static program which threads it has. */
#pragma once

#include "collector/capture/preload/channel.h"
#include "collector/capture/thread_table.h"

/* A zeroed one is unused. */
struct mailboxes {
	struct mailbox {
		pid_t pid;    /* 0 if it is free */
		pid_t keeper; /* the thread that reads it; 0 until that has started */
		struct id_list timed;
	} at[CHANNEL_MAILBOXES];
};

/* The index of a free one, or -1. */
int mailboxes_find_free(const struct mailboxes *mailboxes);

/* The process's thread `keeper` is ours, and has started to read its mailbox. */
void mailboxes_open(struct mailboxes *mailboxes, struct thread_table *table, pid_t pid,
		    pid_t keeper);

/* Posts the next request in each empty mailbox, and frees those whose reader has gone. */
void mailboxes_serve(struct mailboxes *mailboxes, struct channel *channel,
		     struct thread_table *table);

void mailboxes_clear(struct mailboxes *mailboxes);
