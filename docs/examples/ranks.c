/* An MPI job in which only the odd ranks divide by a number that the compiler cannot see.
 * docs/many-machines.md runs it. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>

enum {
	KEYS = 4096,
	ROUNDS = 40000,
};

static uint64_t keys[KEYS];

__attribute__((noinline)) static uint64_t sum_of_remainders(uint64_t divisor)
{
	uint64_t sum = 0;

	for (int i = 0; i < KEYS; i++)
		sum += keys[i] % divisor;
	return sum;
}

int main(int argc, char **argv)
{
	uint64_t sum = 0, total = 0;
	int rank;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	for (uint64_t i = 0; i < KEYS; i++)
		keys[i] = (i + rank) * 0x9e3779b97f4a7c15U;
	for (int round = 0; round < ROUNDS && rank % 2; round++)
		sum += sum_of_remainders(1000 + round);
	MPI_Reduce(&sum, &total, 1, MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
	if (rank == 0)
		printf("%llu\n", (unsigned long long)total);
	MPI_Finalize();
	return 0;
}
