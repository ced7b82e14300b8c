/* Imports tickets. A missing seat is an exception, and each price is read with sscanf. The fixes
 * are a plain result and whole-number parsing.
 *
 * fault: exception-churn in seat_of or import_tickets
 * fault: text-conversion in price_of
 * build: g++ -O2
 * twin-size: 140000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

struct Ticket {
	int seat;
	std::string price;
};

SEPARATE static int seat_of(const Ticket &ticket)
{
#ifndef FIXED
	if (ticket.seat < 0)
		throw std::runtime_error("standing"); /* guilty */
#endif
	return std::max(ticket.seat, 0);
}

SEPARATE static long price_of(const Ticket &ticket)
{
#ifdef FIXED
	long cents = 0;
	for (char digit : ticket.price)
		if (digit != '.')
			cents = cents * 10 + digit - '0';
	return cents;
#else
	double price = 0;
	sscanf(ticket.price.c_str(), "%lf", &price); /* guilty */
	return long(price * 100 + 0.5);
#endif
}

SEPARATE static long import_tickets(const std::vector<Ticket> &tickets)
{
	long sum = 0;

	for (const auto &ticket : tickets) {
		sum += price_of(ticket);
		try {
			sum += seat_of(ticket);
		} catch (const std::runtime_error &) {
			continue;
		}
	}
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 4100);
	uint64_t seed = 826, total = 0;

	std::vector<Ticket> tickets;
	for (int i = 0; i < 600; i++)
		tickets.push_back(
			{ i % 14 ? i : -1, std::to_string(10 + random_below(&seed, 90)) + "." +
						   std::to_string(10 + random_below(&seed, 90)) });
	for (long pass = 0; pass < passes; pass++)
		total += import_tickets(tickets);
	printf("%llu\n", (unsigned long long)total);
}
