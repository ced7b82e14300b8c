/* Reads a log line by line from std::cin, which is synchronised with stdio and so takes a call
 * for each byte. The fix turns that off.
 *
 * fault: stream-overhead in scan_log
 * build: g++ -O2
 * twin-size: 200
 */
#include "../workload.h"
#include <iostream>
#include <string>
#include <unistd.h>

static void pipe_log_in()
{
	FILE *log = tmpfile();
	std::string line(160, ' ');

	require(log != nullptr, "tmpfile");
	for (int i = 0; i < 3000; i++) {
		for (size_t column = 0; column < line.size(); column++)
			line[column] = char('a' + (i + column * 7) % 26);
		fprintf(log, "%s\n", line.c_str());
	}
	require(!fflush(log) && dup2(fileno(log), STDIN_FILENO) >= 0, "writing the log");
	fclose(log);
}

SEPARATE static uint64_t scan_log()
{
	std::string line;
	uint64_t total = 0;

	while (std::getline(std::cin, line)) /* guilty */
		total += digest(line.size() + line.back(), 50);
	return total;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 50);
	uint64_t total = 0;

#ifdef FIXED
	std::ios::sync_with_stdio(false);
#endif
	pipe_log_in();
	for (long pass = 0; pass < passes; pass++) {
		std::cin.clear();
		require(bool(std::cin.seekg(0)), "rewinding the log");
		total += scan_log();
	}
	std::cout << total << '\n';
}
