/* Hands readings from one stage to the next as text, in a property bag.
 * The fix keeps them as numbers.
 *
 * fault: text-conversion in put or get or relay
 * build: g++ -O2
 * twin-size: 2000000
 */
#include "../workload.h"
#include <sstream>
#include <string>

class Property
{
#ifdef FIXED
	double number = 0;

      public:
	void put(double value)
	{
		number = value;
	}

	double get()
	{
		return number;
	}
#else
	std::stringstream text;

      public:
	void put(double value)
	{
		text.clear();
		text.str("");
		text.precision(17);
		text << value; /* guilty */
	}

	double get()
	{
		double value = 0;

		text >> value; /* guilty */
		return value;
	}
#endif
};

SEPARATE static uint32_t relay(Property &pressure, double reading)
{
	pressure.put(reading * 1.013);
	return digest(uint32_t(pressure.get() * 100), 30);
}

int main(int argc, char **argv)
{
	long readings = size_argument(argc, argv, 500000);
	Property pressure;
	uint64_t seed = 210, total = 0;

	for (long i = 0; i < readings; i++)
		total += relay(pressure, 900 + random_below(&seed, 200000) * 1e-3);
	printf("%lu\n", total);
}
