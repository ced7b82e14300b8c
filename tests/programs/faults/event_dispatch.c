/* Applies market events through a table of handlers. The fix takes one type at a time.
 *
 * fault: indirect-branch in apply_events or on_*
 * build: clang -O2
 * twin-size: 1200
 */
#include "../workload.h"

enum {
	EVENTS = 120000,
	TYPES = 6
};

struct event {
	uint32_t type, price, quantity;
};

#define HANDLER(name, fee, lot)                                                                    \
	static uint64_t name(const struct event *event, uint64_t rate)                             \
	{                                                                                          \
		uint64_t value =                                                                   \
			(uint64_t)event->price * (event->quantity / (lot)) * rate / 10000;         \
		return value + value * (fee) / 1000 + (value + event->price) % 97;                 \
	}
HANDLER(on_order, 3, 10)
HANDLER(on_cancel, 1, 25)
HANDLER(on_trade, 7, 100)
HANDLER(on_quote, 2, 5)
HANDLER(on_amend, 5, 50)
HANDLER(on_expiry, 9, 20)

static uint64_t (*const handlers[TYPES])(const struct event *, uint64_t) = { on_order, on_cancel,
									     on_trade, on_quote,
									     on_amend, on_expiry };
static struct event events[EVENTS];

SEPARATE static uint64_t apply_events(uint64_t rate)
{
	uint64_t exposure = 0;

	for (const struct event *event = events; event < events + EVENTS; event++)
		exposure += handlers[event->type](event, rate); /* guilty */
	return exposure;
}

int main(int argc, char **argv)
{
	long scenarios = size_argument(argc, argv, 510);
	static uint32_t place[EVENTS];
	uint64_t seed = 14, total = 0;

	random_order(place, EVENTS, seed);
	for (uint32_t i = 0; i < EVENTS; i++) {
#ifdef FIXED
		place[i] = i;
#endif
		events[place[i]].type = i / (EVENTS / TYPES);
		events[place[i]].price = random_below(&seed, 50000);
		events[place[i]].quantity = random_below(&seed, 9000);
	}
	for (long scenario = 0; scenario < scenarios; scenario++)
		total += apply_events(9000 + scenario % 2000);
	printf("%lu\n", total);
	return 0;
}
