/* Splits files, sorted by size, into equal counts per thread. The fix deals them out in turn.
 *
 * fault: thread-imbalance in pack_files or pack_archive
 * build: clang++ -O2
 * twin-size: 3300
 */
#include "../workload.h"
#include <thread>
#include <vector>

constexpr size_t threads = 2;

struct File {
	long blocks;
	uint32_t check;
};

SEPARATE static void pack_files(std::vector<File> *files, size_t worker)
{
	size_t share = files->size() / threads;
	for (size_t i = 0; i < share; i++) {
#ifdef FIXED
		File &file = (*files)[i * threads + worker];
#else
		File &file = (*files)[worker * share + i];
#endif
		file.check = digest(file.check, file.blocks); /* guilty */
	}
}

SEPARATE static void pack_archive(std::vector<File> &files)
{
	std::vector<std::thread> workers;
	for (size_t worker = 0; worker < threads; worker++)
		workers.emplace_back(pack_files, &files, worker);
	for (auto &worker : workers)
		worker.join(); /* guilty */
}

int main(int argc, char **argv)
{
	long scale = size_argument(argc, argv, 2600);
	std::vector<File> files;
	uint64_t total = 0;

	for (long i = 0; i < 200; i++)
		files.push_back({ 1 + scale * (i * i * i * i / 1000000), uint32_t(i) });
	pack_archive(files);
	for (const File &file : files)
		total += file.check;
	printf("%lu\n", total);
}
