/* Each OpenMP thread has its own column of a histogram. The fix gives it its own row.
 *
 * fault: false-sharing in count_grades
 * build: gcc -O2 -fopenmp
 * twin-size: 71000
 */
#include "../workload.h"
#include <omp.h>

enum {
	THREADS = 2,
	GRADES = 32,
	ANSWERS = 16384
};

#ifdef FIXED
static _Alignas(128) uint64_t bins[THREADS][GRADES * 16];
#define BIN(thread, grade) bins[thread][grade]
#else
static _Alignas(128) uint64_t bins[GRADES][THREADS];
#define BIN(thread, grade) bins[grade][thread]
#endif

static _Alignas(128) uint16_t answers[ANSWERS];

SEPARATE static void count_grades(int thread, uint32_t key)
{
	for (int i = 0; i < ANSWERS; i++) {
		uint32_t score = (answers[i] ^ key) * 40503U % 65536;

		BIN(thread, score * GRADES / 65536)++; /* guilty */
	}
}

int main(int argc, char **argv)
{
	long exams = size_argument(argc, argv, 1500);
	uint64_t seed = 20, points = 0;

	for (int i = 0; i < ANSWERS; i++)
		answers[i] = random_next(&seed);
#pragma omp parallel for num_threads(THREADS) schedule(dynamic, 16)
	for (long exam = 0; exam < exams; exam++)
		count_grades(omp_get_thread_num(), exam);
	for (int thread = 0; thread < THREADS; thread++)
		for (int grade = 0; grade < GRADES; grade++)
			points += BIN(thread, grade) * grade;
	printf("%lu\n", points);
	return 0;
}
