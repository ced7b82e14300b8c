/* Starts a thread for each small request. The fix starts two threads for all of them.
 *
 * fault: thread-churn in dispatch
 * build: gcc -O2
 * twin-size: 120000
 */
#include "../workload.h"

struct batch {
	pthread_t thread;
	long first, end;
	uint64_t replies;
};

static void *handle(void *argument)
{
	struct batch *batch = argument;
	uint64_t replies = 0;

	for (long request = batch->first; request < batch->end; request++)
		replies += digest(request, 600);
	batch->replies = replies;
	return NULL;
}

/* Serves `each` requests in each of two threads. */
SEPARATE static uint64_t dispatch(long first, long each)
{
	struct batch pair[2];

	for (int i = 0; i < 2; i++) {
		pair[i].first = first + i * each;
		pair[i].end = pair[i].first + each;
		require(!pthread_create(&pair[i].thread, NULL, handle, &pair[i]),
			"thread"); /* guilty */
	}
	for (int i = 0; i < 2; i++)
		pthread_join(pair[i].thread, NULL); /* guilty */
	return pair[0].replies + pair[1].replies;
}

int main(int argc, char **argv)
{
	long pairs = size_argument(argc, argv, 7500);
	uint64_t total = 0;

#ifdef FIXED
	total += dispatch(0, pairs);
#else
	for (long pair = 0; pair < pairs; pair++)
		total += dispatch(2 * pair, 1);
#endif
	printf("%lu\n", total);
	return 0;
}
