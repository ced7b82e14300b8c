/* A circuit simulator expands every stage of its netlist in line. The fix loops over the stages.
 *
 * fault: code-footprint in clock_cycle or block or stage or gate
 * build: g++ -O1
 * twin-size: 26000
 */
#include "../workload.h"
#include <utility>

#define EXPANDED inline __attribute__((always_inline))

constexpr uint64_t blocks = 200, stages_per_block = 64, step = 0x9e3779b97f4a7c15U;

struct Wires {
	uint64_t a, b, c, d;
};

static EXPANDED uint64_t gate(uint64_t wire, uint64_t mask, uint64_t offset)
{
	return (wire ^ (mask + offset)) + (mask + 2 * offset); /* guilty */
}

static EXPANDED Wires stage(Wires wires, uint64_t mask)
{
	return { gate(wires.b, mask, 1000), gate(wires.c, mask, 3000), gate(wires.d, mask, 5000),
		 gate(wires.a, mask, 7000) }; /* guilty */
}

template <uint64_t Block, uint64_t... Stage>
SEPARATE static void block(Wires &state, std::integer_sequence<uint64_t, Stage...>)
{
	Wires wires = state;
	((wires = stage(wires, (Block * stages_per_block + Stage) * step)), ...); /* guilty */
	state = wires;
}

template <uint64_t... Block>
SEPARATE static Wires clock_cycle(Wires wires, std::integer_sequence<uint64_t, Block...>)
{
#ifdef FIXED
	for (uint64_t mask = 0; mask != blocks * stages_per_block * step; mask += step)
		wires = stage(wires, mask);
#else
	(block<Block>(wires, std::make_integer_sequence<uint64_t, stages_per_block>()), ...);
#endif
	return wires;
}

int main(int argc, char **argv)
{
	long cycles = size_argument(argc, argv, 15000);
	Wires wires{ 1, 2, 3, 4 };

	for (long cycle = 0; cycle < cycles; cycle++)
		wires = clock_cycle(wires, std::make_integer_sequence<uint64_t, blocks>());
	printf("%lx\n", wires.a ^ wires.b ^ wires.c ^ wires.d);
}
