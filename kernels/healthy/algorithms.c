/* Everyday integer code on data that the caches hold. */
#include "kernels/healthy/corpus.h"

HEALTHY_KERNEL(byte_histogram)
{
	uint32_t counts[256] = { 0 };

	for (size_t i = at; i < at + CHUNK; i++)
		counts[corpus->bytes[i]]++;
	KERNEL_KEEP(counts);
}

HEALTHY_KERNEL(radix_pass)
{
	uint32_t starts[257] = { 0 }, *sorted = (uint32_t *)corpus->out;

	for (size_t i = at; i < at + CHUNK; i++)
		starts[(corpus->words[i] & 255) + 1]++;
	for (size_t i = 1; i < 256; i++)
		starts[i] += starts[i - 1];
	for (size_t i = at; i < at + CHUNK; i++)
		sorted[starts[corpus->words[i] & 255]++] = corpus->words[i];
}

HEALTHY_KERNEL(prefix_sums)
{
	uint64_t *sums = (uint64_t *)corpus->out, sum = 0;

	for (size_t i = at; i < at + CHUNK; i++)
		sums[i] = sum += corpus->words[i];
}

HEALTHY_KERNEL(branchless_filter)
{
	uint32_t *kept = (uint32_t *)corpus->out + at, limit = corpus->rate << 27;

	for (size_t i = at; i < at + CHUNK; i++) {
		*kept = corpus->words[i];
		kept += corpus->words[i] < limit;
	}
	KERNEL_KEEP(kept);
}

HEALTHY_KERNEL(edit_distance)
{
	uint32_t *row = (uint32_t *)corpus->out;

	for (size_t i = 0; i < 16; i++) {
		uint32_t diagonal = row[0], left = row[0] = (uint32_t)i;

		for (size_t j = 1; j < 512; j++) {
			uint32_t above = row[j], best = (above < left ? above : left) + 1;

			diagonal += corpus->text[at + i] != corpus->text[j];
			row[j] = left = diagonal < best ? diagonal : best;
			diagonal = above;
		}
	}
}

HEALTHY_KERNEL(small_sieve)
{
	memset(corpus->out, 1, 8 * CHUNK);
	for (size_t p = 2; p * p < 8 * CHUNK; p++)
		for (size_t multiple = p * p; corpus->out[p] && multiple < 8 * CHUNK; multiple += p)
			corpus->out[multiple] = 0;
	KERNEL_KEEP(corpus->out[at]);
}

HEALTHY_KERNEL(bit_sets)
{
	unsigned common = 0;

	for (size_t i = at; i < at + CHUNK; i++) {
		uint32_t x = corpus->words[i] & corpus->words[i - at];

		x -= x >> 1 & 0x55555555;
		x = (x & 0x33333333) + (x >> 2 & 0x33333333);
		common += ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
	}
	KERNEL_KEEP(common);
}

HEALTHY_KERNEL(word_count)
{
	unsigned words = 0, lines = 0, in_word = 0;

	for (size_t i = at; i < at + CHUNK; i++) {
		unsigned letter = corpus->text[i] > ' ';

		words += letter & !in_word;
		lines += corpus->text[i] == '\n';
		in_word = letter;
	}
	KERNEL_KEEP(words + lines);
}

HEALTHY_KERNEL(table_driven_lexer)
{
	unsigned state = 0, tokens = 0;

	for (size_t i = at; i < at + CHUNK; i++) {
		state = corpus->table[(state << 4 | (corpus->text[i] & 15)) & 255] & 15;
		tokens += state == 3;
	}
	KERNEL_KEEP(tokens);
}

HEALTHY_KERNEL(fixed_width_fields)
{
	for (size_t i = at; i < at + CHUNK; i += 8) {
		uint32_t value = corpus->words[i], parsed = 0;

		for (size_t digit = 8; digit--; value /= 10)
			corpus->out[i + digit] = (unsigned char)('0' + value % 10);
		for (size_t digit = 0; digit < 8; digit++)
			parsed = parsed * 10 + (corpus->bytes[i + digit] & 7);
		KERNEL_KEEP(parsed);
	}
}

HEALTHY_KERNEL(small_hash_table)
{
	uint32_t *slots = (uint32_t *)corpus->out;

	for (size_t i = at; i < at + CHUNK; i++) {
		uint32_t key = corpus->bytes[i] + 1U, slot = key * 0x9e3779b1U >> 21;

		while (slots[2 * slot] && slots[2 * slot] != key)
			slot = (slot + 1) & 2047;
		slots[2 * slot] = key;
		slots[2 * slot + 1]++;
	}
}

HEALTHY_KERNEL(life_step)
{
	const unsigned char *cells = corpus->bytes + at + 65;

	for (long i = 0; i < CHUNK; i++) {
		unsigned around = (cells[i - 65] & 1) + (cells[i - 64] & 1) + (cells[i - 63] & 1) +
				  (cells[i - 1] & 1) + (cells[i + 1] & 1) + (cells[i + 63] & 1) +
				  (cells[i + 64] & 1) + (cells[i + 65] & 1);

		corpus->out[at + i] = (around | (cells[i] & 1)) == 3;
	}
}

HEALTHY_KERNEL(threaded_code)
{
	static const unsigned char program[] = { 0, 1, 2, 0, 3, 1, 4, 2, 5, 0, 6, 3, 1, 5, 4, 6 };
	uint32_t *registers = corpus->table;

	for (size_t i = at; i < at + CHUNK; i++) {
		uint32_t a = registers[i % 8], b = corpus->words[i],
			 *target = &registers[(i + 5) % 8];

		switch (program[i % 16]) {
		case 0:
			*target = a + b;
			break;
		case 1:
			*target = a ^ b >> 3;
			break;
		case 2:
			*target = a * 3 - b;
			break;
		case 3:
			*target = a < b ? a : b;
			break;
		case 4:
			corpus->out[i] = (unsigned char)a;
			break;
		case 5:
			*target = corpus->bytes[a % CHUNK];
			break;
		default:
			*target = ~b;
		}
	}
}

static const struct kernel_family families[] = {
	HEALTHY_FAMILY(byte_histogram, NULL),	  HEALTHY_FAMILY(radix_pass, NULL),
	HEALTHY_FAMILY(prefix_sums, NULL),	  HEALTHY_FAMILY(branchless_filter, NULL),
	HEALTHY_FAMILY(edit_distance, NULL),	  HEALTHY_FAMILY(small_sieve, NULL),
	HEALTHY_FAMILY(bit_sets, NULL),		  HEALTHY_FAMILY(word_count, NULL),
	HEALTHY_FAMILY(table_driven_lexer, NULL), HEALTHY_FAMILY(fixed_width_fields, NULL),
	HEALTHY_FAMILY(small_hash_table, NULL),	  HEALTHY_FAMILY(life_step, "scalar-loop"),
	HEALTHY_FAMILY(threaded_code, NULL),
};
HEALTHY_REGISTER(families);
