/* Adds up the postage in a file of parcel records, reading one record a call.
 * The fix reads 4,096 records a call.
 *
 * fault: small-syscalls in total_postage
 * build: gcc -O2
 * twin-size: 1000
 */
#include "../workload.h"
#include <unistd.h>

#ifdef FIXED
enum {
	PER_READ = 4096
};
#else
enum {
	PER_READ = 1
};
#endif

struct parcel {
	uint32_t id, grams, zone;
};

SEPARATE static long total_postage(int descriptor)
{
	static struct parcel batch[PER_READ];
	long total = 0;
	ssize_t got;

	require(lseek(descriptor, 0, SEEK_SET) == 0, "lseek");
	while ((got = read(descriptor, batch, sizeof(batch))) > 0) /* guilty */
		for (size_t i = 0; i < got / sizeof(*batch); i++)
			total += 300 + (batch[i].grams + 249) / 250 * batch[i].zone +
				 digest(batch[i].id, 2) % 4;
	return total;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 76), total = 0;
	FILE *file = tmpfile();
	uint64_t seed = 211;

	require(file != NULL, "tmpfile");
	for (uint32_t id = 0; id < 20000; id++) {
		struct parcel parcel = { id, random_below(&seed, 30000), 1 + id % 7 };

		require(fwrite(&parcel, sizeof(parcel), 1, file) == 1, "fwrite");
	}
	require(!fflush(file), "fflush");
	for (long pass = 0; pass < passes; pass++)
		total += total_postage(fileno(file));
	fclose(file);
	printf("%ld\n", total);
	return 0;
}
