/* Sends each ticket through a pipe to a signing thread and waits for the answer.
 * The fix sends a thousand at a time.
 *
 * fault: context-switches in submit or sign_tickets
 * build: clang -O2
 * twin-size: 360
 */
#include "../workload.h"
#include <unistd.h>

#ifdef FIXED
enum {
	BATCH = 1000
};
#else
enum {
	BATCH = 1
};
#endif

static int requests[2], replies[2];

static void *sign_tickets(void *unused)
{
	uint32_t batch[BATCH];

	while (read(requests[0], batch, sizeof(batch)) > 0) { /* guilty */
		for (int i = 0; i < BATCH; i++)
			batch[i] = digest(batch[i], 250);
		require(write(replies[1], batch, sizeof(batch)) > 0, "write"); /* guilty */
	}
	return unused;
}

SEPARATE static uint32_t submit(long first)
{
	uint32_t batch[BATCH], total = 0;

	for (int i = 0; i < BATCH; i++)
		batch[i] = first + i;
	require(write(requests[1], batch, sizeof(batch)) > 0, "write"); /* guilty */
	require(read(replies[0], batch, sizeof(batch)) > 0, "read");	/* guilty */
	for (int i = 0; i < BATCH; i++)
		total += batch[i];
	return total;
}

int main(int argc, char **argv)
{
	long tickets = size_argument(argc, argv, 15) * 1000;
	uint32_t total = 0;
	pthread_t signer;

	require(!pipe(requests) && !pipe(replies), "pipe");
	require(!pthread_create(&signer, NULL, sign_tickets, NULL), "pthread_create");
	for (long first = 0; first < tickets; first += BATCH)
		total += submit(first);
	close(requests[1]);
	pthread_join(signer, NULL);
	printf("%u\n", total);
	return 0;
}
