/* Counts unread messages in a list whose nodes came from a well-used pool. The fix takes the nodes
 * in order.
 *
 * fault: pointer-chase in unread_messages
 * build: gcc -O2
 * twin-size: 1000
 */
#include "../workload.h"

enum {
	MESSAGES = 1 << 18
};

static struct message {
	struct message *next;
	uint32_t received, bytes;
} pool[MESSAGES];

static uint32_t slots[MESSAGES];

SEPARATE static uint64_t unread_messages(const struct message *inbox, uint32_t since)
{
	uint64_t count = 0;

	for (const struct message *message = inbox; message; message = message->next) /* guilty */
		count += message->received > since;
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 120);
	uint64_t seed = 982, total = 0;

	struct message *inbox = NULL;
#ifdef FIXED
	for (int i = 0; i < MESSAGES; i++)
		slots[i] = i;
#else
	random_order(slots, MESSAGES, 3);
#endif
	for (int i = 0; i < MESSAGES; i++) {
		pool[slots[i]] = (struct message){ inbox, random_below(&seed, 1000), 80 };
		inbox = &pool[slots[i]];
	}
	for (long pass = 0; pass < passes; pass++)
		total += unread_messages(inbox, pass % 1000);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
