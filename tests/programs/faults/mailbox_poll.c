/* Polls the counters of many mailboxes, each at the head of its own large, mostly empty buffer.
 * The fix asks for huge pages.
 *
 * fault: tlb-pressure in unread_messages
 * build: gcc -O2
 * twin-size: 36000
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	MAILBOXES = 10000,
	HUGE_PAGE = 2 << 20,
	ARENA_BYTES = 20 * HUGE_PAGE
};

struct mailbox {
	uint32_t written, read;
	char text[4024];
};

static uint32_t subscribers[MAILBOXES];

SEPARATE static uint64_t unread_messages(const struct mailbox *boxes)
{
	uint64_t unread = 0;

	for (int i = 0; i < MAILBOXES; i++) {
		const struct mailbox *box = &boxes[subscribers[i]];

		unread += box->written - box->read; /* guilty */
	}
	return unread;
}

int main(int argc, char **argv)
{
	long polls = size_argument(argc, argv, 18000);
	struct mailbox *boxes = aligned_alloc(HUGE_PAGE, ARENA_BYTES);
	uint64_t seed = 111, total = 0;

	require(boxes != NULL, "aligned_alloc");
#ifdef FIXED
	require(!madvise(boxes, ARENA_BYTES, MADV_HUGEPAGE), "madvise");
#endif
	random_order(subscribers, MAILBOXES, seed);
	for (int i = 0; i < MAILBOXES; i++)
		boxes[i].written = boxes[i].read = 0;
	for (long poll = 0; poll < polls; poll++) {
		boxes[random_below(&seed, MAILBOXES)].written++;
		total += unread_messages(boxes);
	}
	printf("%lu\n", total);
	free(boxes);
	return 0;
}
