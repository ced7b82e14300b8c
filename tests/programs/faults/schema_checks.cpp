/* Validates each record against 128 schemas, each stamped out by a template with 64 checks.
 * The fix takes a whole batch of records through one schema at a time.
 *
 * fault: code-footprint in validate or *check_schema*
 * build: clang++ -O2 -std=c++17
 * twin-size: 2500
 */
#include "../workload.h"
#include <utility>

constexpr unsigned SCHEMAS = 128, FIELDS = 64, BATCH = 48;

static uint64_t records[BATCH][FIELDS];

template <unsigned Schema> SEPARATE static unsigned check_schema(const uint64_t *record)
{
#pragma unroll
	for (unsigned field = 0; field < FIELDS; field++) {
		uint64_t reserved = (Schema * FIELDS + field + 1) * 0x9e3779b97f4a7c15U;

		if (record[field] == reserved) /* guilty */
			return field;
	}
	return FIELDS;
}

template <unsigned... Schema>
SEPARATE static uint64_t validate(std::integer_sequence<unsigned, Schema...>)
{
	static unsigned (*const checks[])(const uint64_t *) = { check_schema<Schema>... };
	uint64_t passed = 0;
#ifdef FIXED
	for (auto check : checks)
		for (const auto &record : records)
			passed += check(record);
#else
	for (const auto &record : records)
		for (auto check : checks)
			passed += check(record); /* guilty */
#endif
	return passed;
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 2300);
	uint64_t seed = 9, total = 0;

	for (long i = 0; i < batches; i++) {
		records[i % BATCH][i % FIELDS] = random_next(&seed);
		total += validate(std::make_integer_sequence<unsigned, SCHEMAS>());
	}
	printf("%lu\n", total);
	return 0;
}
