/* Takes commands off the front of a script by assigning it its own rest. The fix does so with a
 * view.
 *
 * fault: redundant-copy in run_script
 * build: clang++ -O2
 * twin-size: 21000
 */
#include "../workload.h"
#include <string>
#include <string_view>

SEPARATE static uint64_t run_script(const std::string &script)
{
#ifdef FIXED
	std::string_view rest = script;
#else
	std::string rest = script;
#endif
	uint64_t state = 0;

	for (size_t end; (end = rest.find(';')) != rest.npos;) {
		state += end * rest[0];
		rest = rest.substr(end + 1); /* guilty */
	}
	return state;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 280);
	uint64_t seed = 741, total = 0;

	std::string script;
	for (int i = 0; i < 3000; i++)
		script += std::string(16 + i % 4, char('a' + random_below(&seed, 26))) + ";";
	for (long pass = 0; pass < passes; pass++) {
		script[0] = char('a' + pass % 26);
		total += run_script(script);
	}
	printf("%llu\n", (unsigned long long)total);
}
