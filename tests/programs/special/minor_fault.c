/* A list walk takes about 15% of a 3-second run that is otherwise healthy.
 * The fix walks the pool in order.
 *
 * fault: pointer-chase in expire_leases
 * build: gcc -O2
 * twin-size: 16
 * least-gain: 1.05
 */
#include "../workload.h"

enum {
	LEASES = 1 << 18
};

struct lease {
	struct lease *next;
	uint64_t ends;
};

static struct lease pool[LEASES];
static uint32_t order[LEASES];

SEPARATE static uint64_t expire_leases(uint64_t now)
{
	uint64_t expired = 0;

#ifdef FIXED
	for (const struct lease *lease = pool; lease < pool + LEASES; lease++)
#else
	for (const struct lease *lease = &pool[order[0]]; lease; lease = lease->next) /* guilty */
#endif
		expired += lease->ends < now;
	return expired;
}

SEPARATE static uint32_t sign_replies(uint32_t key)
{
	return digest(key, 4300000);
}

int main(int argc, char **argv)
{
	long ticks = size_argument(argc, argv, 140);
	uint64_t total = 0;

	random_order(order, LEASES, 74);
	for (size_t i = 0; i < LEASES; i++)
		pool[order[i]] =
			(struct lease){ i + 1 < LEASES ? &pool[order[i + 1]] : NULL, i % 500 };
	for (long tick = 0; tick < ticks; tick++)
		total += sign_replies(tick) + expire_leases(tick);
	printf("%lu\n", total);
	return 0;
}
