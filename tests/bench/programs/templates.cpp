// templates ROUNDS: indexes, sorts and evaluates made-up records through layers of templates.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

using Value = std::variant<long, double, std::string>;
using Record = std::tuple<std::string, int, Value>;

template <class... Cases> struct Overload : Cases... {
	using Cases::operator()...;
};
template <class... Cases> Overload(Cases...) -> Overload<Cases...>;

template <int Rounds> struct Mixer {
	static unsigned long mix(unsigned long x)
	{
		if constexpr (Rounds == 0)
			return x;
		else
			return Mixer<Rounds - 1>::mix((x ^ x >> 29) * 0xbf58476d1ce4e5b9UL +
						      Rounds);
	}
};

template <class Map, class Key>
[[gnu::noinline]] static Map group_by(const std::vector<Record> &records, Key key)
{
	Map groups;

	for (const Record &record : records)
		groups[key(record)].push_back(&record);
	return groups;
}

template <class Map> [[gnu::noinline]] static unsigned long digest(const Map &groups)
{
	const Overload weigh{ [](const std::string &text) {
				     return std::hash<std::string>{}(text);
			     },
			      [](auto number) { return static_cast<unsigned long>(number); } };
	unsigned long sum = 0;

	for (const auto &[key, members] : groups)
		for (const Record *record : members)
			sum += Mixer<24>::mix(std::visit(weigh, std::get<Value>(*record)));
	return sum;
}

int main(int argc, char **argv)
{
	using Members = std::vector<const Record *>;
	std::mt19937 random(1);
	std::vector<Record> records;
	unsigned long sum = 0;

	for (long i = 0; i < 20000; i++) {
		std::string name = "customer-" + std::to_string(random() % 5000);
		const Value values[] = { i, 0.5 * static_cast<double>(i), name };

		records.emplace_back(name, random() % 3000, values[i % 3]);
	}
	for (long round = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 1; round > 0; round--) {
		std::shuffle(records.begin(), records.end(), random);
		sum += digest(group_by<std::unordered_map<std::string, Members>>(
			records, [](const Record &record) { return std::get<0>(record); }));
		sum += digest(group_by<std::map<int, Members>>(
			records, [](const Record &record) { return std::get<1>(record); }));
		std::sort(records.begin(), records.end());
	}
	std::printf("%lu\n", sum);
}
