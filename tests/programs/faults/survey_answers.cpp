/* Reads a survey's answers, of which a third are not numbers, and lets std::stoi throw on those.
 * The fix uses std::from_chars, which returns its error.
 *
 * fault: exception-churn in parse_answer or tally
 * build: g++ -O2
 * twin-size: 2000
 */
#include "../workload.h"
#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

static std::optional<int> parse_answer(const std::string &field)
{
#ifdef FIXED
	int value = 0;

	if (std::from_chars(field.data(), field.data() + field.size(), value).ec != std::errc())
		return std::nullopt;
	return value;
#else
	try {
		return std::stoi(field); /* guilty */
	} catch (const std::invalid_argument &) {
		return std::nullopt;
	}
#endif
}

SEPARATE static uint64_t tally(const std::vector<std::string> &fields, uint32_t wave)
{
	uint64_t total = 0;

	for (const std::string &field : fields)
		total += digest(parse_answer(field).value_or(0) + wave, 20);
	return total;
}

int main(int argc, char **argv)
{
	long waves = size_argument(argc, argv, 450);
	std::vector<std::string> fields;
	uint64_t seed = 207, total = 0;

	for (int i = 0; i < 1500; i++)
		fields.push_back(i % 3 ? std::to_string(10 + random_below(&seed, 90)) : "n/a");
	for (long wave = 0; wave < waves; wave++)
		total += tally(fields, wave);
	printf("%lu\n", total);
}
