/* Counts the long identifiers of a listing. It makes a vector of strings for each line and scans
 * the vocabulary for each word. The fixes are views and a hash table.
 *
 * fault: malloc-churn in tally_lines
 * fault: linear-search in slot_of
 * build: g++ -O2
 * twin-size: 140000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

static std::vector<std::string> vocabulary;
static std::unordered_map<std::string_view, int> slots;
constexpr size_t word_length = 18;

SEPARATE static int slot_of(std::string_view word)
{
#ifdef FIXED
	return slots.at(word);
#else
	return std::find(vocabulary.begin(), vocabulary.end(), word) -
	       vocabulary.begin(); /* guilty */
#endif
}

SEPARATE static void tally_lines(const std::vector<std::string> &lines, std::vector<long> &counts)
{
	for (const auto &line : lines) {
#ifdef FIXED
		for (size_t at = 0; at < line.size(); at += word_length)
			counts[slot_of(std::string_view(line).substr(at, word_length))]++;
#else
		std::vector<std::string> words;
		for (size_t at = 0; at < line.size(); at += word_length)
			words.push_back(line.substr(at, word_length)); /* guilty */
		for (const auto &word : words)
			counts[slot_of(word)]++;
#endif
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 21000);
	uint64_t seed = 454, total = 0;

	std::vector<std::string> lines(60);
	std::vector<long> counts(48);
	for (int i = 0; i < 48; i++)
		vocabulary.push_back("registered_key_" + std::to_string(100 + i));
	for (int i = 0; i < 48; i++)
		slots[vocabulary[i]] = i;
	for (auto &line : lines)
		for (int i = 0; i < 3; i++)
			line += vocabulary[random_below(&seed, 48)];
	for (long pass = 0; pass < passes; pass++) {
		tally_lines(lines, counts);
		total += counts[pass % 48];
	}
	printf("%llu\n", (unsigned long long)total);
}
