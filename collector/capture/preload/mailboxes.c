#include "collector/capture/preload/mailboxes.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EACH_MAILBOX(box, mailboxes)                                                               \
	for (struct mailbox *box = (mailboxes)->at; /* NOLINT(bugprone-macro-parentheses) */       \
	     (box) < (mailboxes)->at + CHANNEL_MAILBOXES; (box)++)

int mailboxes_find_free(const struct mailboxes *mailboxes)
{
	for (int i = 0; i < CHANNEL_MAILBOXES; i++)
		if (!mailboxes->at[i].pid)
			return i;
	return -1;
}

void mailboxes_open(struct mailboxes *mailboxes, struct thread_table *table, pid_t pid,
		    pid_t keeper)
{
	EACH_MAILBOX(box, mailboxes)
	if (box->pid == pid && !box->keeper)
		box->keeper = keeper;
	g_hash_table_add(table->hidden, GINT_TO_POINTER(keeper));
	thread_table_ended(table, keeper, 0);
}

static pid_t next_request(struct mailbox *box, const struct thread_table *table)
{
	for (size_t i = 0; i < table->threads->len; i++) {
		struct thread *thread = table->threads->pdata[i];

		if (thread->public.pid == box->pid && !thread->announced) {
			thread->announced = true;
			return *ARRAY_ADD(box->timed) = thread->public.tid;
		}
	}
	ARRAY_EACH(tid, box->timed)
		if (!thread_table_find(table, *tid)) {
			pid_t ended = *tid;

			*tid = box->timed.at[--box->timed.n];
			return -ended;
		}
	return 0;
}

void mailboxes_serve(struct mailboxes *mailboxes, struct channel *channel,
		     struct thread_table *table)
{
	EACH_MAILBOX(box, mailboxes)
	{
		if (!box->pid)
			continue;
		_Atomic int32_t *word = &channel->mailboxes[box - mailboxes->at];

		if (tgkill(box->pid, box->keeper ? box->keeper : box->pid, 0)) {
			g_hash_table_remove(table->hidden, GINT_TO_POINTER(box->keeper));
			ARRAY_FREE(box->timed);
			*box = (struct mailbox){ 0 };
			*word = 0;
		} else if (box->keeper && !*word) {
			pid_t request = next_request(box, table);

			*word = request;
			if (request)
				syscall(SYS_futex, word, FUTEX_WAKE, 1, NULL, NULL, 0);
		}
	}
}

void mailboxes_clear(struct mailboxes *mailboxes)
{
	EACH_MAILBOX(box, mailboxes)
	ARRAY_FREE(box->timed);
}
