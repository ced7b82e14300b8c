/* Enciphers a stream with get and put for each character. The fix reads and writes blocks.
 *
 * fault: stream-overhead in encipher
 * build: g++ -O3 -march=native
 * twin-size: 74000
 */
#include "../workload.h"
#include <sstream>
#include <string>

SEPARATE static void encipher(std::istream &in, std::ostream &out, char key)
{
#ifdef FIXED
	char block[4096];
	while (in.read(block, sizeof block).gcount()) {
		const int count = in.gcount();
		for (int i = 0; i < count; i++)
			block[i] ^= key;
		out.write(block, count);
	}
#else
	for (char letter; in.get(letter);) /* guilty */
		out.put(letter ^ key);	   /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 480);
	uint64_t seed = 511, total = 0;

	std::string text(100000, ' ');
	random_text(text.data(), text.size(), seed);
	std::istringstream in(text);
	std::stringstream out;
	for (long pass = 0; pass < passes; pass++) {
		in.clear();
		in.seekg(0);
		out.seekp(0);
		encipher(in, out, 1 + pass % 15);
		out.seekg(pass % 1000);
		total += out.get();
	}
	printf("%llu\n", (unsigned long long)total);
}
