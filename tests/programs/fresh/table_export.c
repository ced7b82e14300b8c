/* Exports a table with a write for each row, and finds the widest cell anew for each. The fixes
 * are one write and one search.
 *
 * fault: small-syscalls in export_rows
 * fault: repeated-work in widest or pad_cells
 * build: gcc -O2
 * twin-size: 58000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <fcntl.h>
#include <unistd.h>

enum {
	ROWS = 2400,
	WIDTH = 32
};

static int lengths[ROWS];
static char rows[ROWS][WIDTH];

SEPARATE static int widest(void)
{
	int most = 0;

	for (int i = 0; i < ROWS; i++)
		most = lengths[i] > most ? lengths[i] : most; /* guilty */
	return most;
}

SEPARATE static void pad_cells(void)
{
#ifdef FIXED
	int width = widest();
	for (int i = 0; i < ROWS; i++)
		rows[i][0] = width - lengths[i];
#else
	for (int i = 0; i < ROWS; i++)
		rows[i][0] = widest() - lengths[i]; /* guilty */
#endif
}

SEPARATE static void export_rows(int file)
{
#ifdef FIXED
	require(pwrite(file, rows, sizeof rows, 0) == sizeof rows, "pwrite");
#else
	for (int i = 0; i < ROWS; i++)
		require(pwrite(file, rows[i], WIDTH, (off_t)i * WIDTH) == WIDTH,
			"pwrite"); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 140);
	uint64_t seed = 283, total = 0;

	int file = open("table.txt", O_WRONLY | O_CREAT, 0600);
	require(file >= 0 && !unlink("table.txt"), "making table.txt");
	for (int i = 0; i < ROWS; i++)
		lengths[i] = random_below(&seed, WIDTH);
	for (long pass = 0; pass < passes; pass++) {
		pad_cells();
		export_rows(file);
		total += rows[pass % ROWS][0];
	}
	close(file);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
