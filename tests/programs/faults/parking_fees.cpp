/* Bills parking tickets through a virtual tariff, in order of arrival.
 * The fix groups the tickets by tariff.
 *
 * fault: indirect-branch in takings or fee
 * build: g++ -O2
 * twin-size: 1800
 */
#include "../workload.h"
#include <vector>

struct Tariff {
	virtual ~Tariff() = default;
	virtual uint32_t fee(uint32_t minutes) const = 0;
};

template <uint32_t Base, uint32_t Period> struct Metered : Tariff {
	uint32_t fee(uint32_t minutes) const override
	{
		return Base + minutes / Period * 40;
	}
};

struct Ticket {
	uint16_t tariff, minutes;
};

SEPARATE static uint64_t takings(const std::vector<Ticket> &tickets, const Tariff *const *tariffs)
{
	uint64_t total = 0;
	for (const Ticket &ticket : tickets)
		total += tariffs[ticket.tariff]->fee(ticket.minutes); /* guilty */
	return total;
}

int main(int argc, char **argv)
{
	long reports = size_argument(argc, argv, 550);
	const Metered<100, 15> visitor;
	const Metered<0, 60> resident;
	const Metered<250, 10> lorry;
	const Metered<50, 30> motorbike;
	const Tariff *tariffs[] = { &visitor, &resident, &lorry, &motorbike };
	std::vector<Ticket> tickets, groups[4];
	uint64_t seed = 102, total = 0;

	for (int i = 0; i < 120000; i++) {
		Ticket ticket{ uint16_t(random_below(&seed, 4)),
			       uint16_t(random_below(&seed, 600)) };
#ifdef FIXED
		groups[ticket.tariff].push_back(ticket);
#else
		groups[0].push_back(ticket);
#endif
	}
	for (const auto &group : groups)
		tickets.insert(tickets.end(), group.begin(), group.end());
	for (long report = 0; report < reports; report++)
		total += takings(tickets, tariffs);
	printf("%lu\n", total);
}
