#include "tests/support/draw.h"

#include <math.h>

unsigned draw_below(GRand *random, unsigned limit)
{
	return g_rand_int(random) % limit;
}

uint64_t draw_bits(GRand *random)
{
	return (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
}

uint64_t draw_word(GRand *random)
{
	static const double reals[] = { 0,     -0.0, 1,	    -1.5,     2.5, 1e-310,
					3e-41, 3e9,  -1e19, INFINITY, NAN };
	double real = draw_below(random, 2) ? reals[draw_below(random, G_N_ELEMENTS(reals))]
					    : g_rand_double_range(random, -300, 300);
	float singles[] = { (float)real, (float)draw_below(random, 99) / 4 };

	switch (draw_below(random, 8)) {
	case 0:
		return draw_below(random, 70);
	case 1:
		return -(uint64_t)draw_below(random, 3);
	case 2:
		return (1ULL << (8 * draw_below(random, 8) + 7)) - draw_below(random, 2);
	case 3:
		return word_get((uint8_t *)&real, 8);
	case 4:
		return word_get((uint8_t *)singles, 8);
	case 5:
		return draw_bits(random) & 0x0303030303030303;
	default:
		return draw_bits(random);
	}
}

void draw_words(GRand *random, void *bytes, size_t size)
{
	for (size_t at = 0; at < size; at += 8)
		word_put((uint8_t *)bytes + at, draw_word(random), 8);
}

struct value draw_hidden(GRand *random, struct value value)
{
	if (draw_below(random, 4))
		return value;
	value.unknown = draw_below(random, 2) ? draw_word(random) : 1ULL << draw_below(random, 64);
	value.bits ^= value.unknown & draw_bits(random);
	return value;
}
