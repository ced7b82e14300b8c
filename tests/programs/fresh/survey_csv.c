/* Reads a survey with fread for each byte, and parses each field with sscanf. The fixes read the
 * file at once and add up the digits.
 *
 * fault: stream-overhead in read_field
 * fault: text-conversion in sum_answers
 * build: gcc -O2
 * twin-size: 9700
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	FIELDS = 4000,
	WIDTH = 12
};

static char contents[FIELDS * WIDTH];

SEPARATE static const char *read_field(FILE *file, int index)
{
#ifdef FIXED
	if (!index)
		require(fread(contents, sizeof contents, 1, file) == 1, "fread");
#else
	for (int i = 0; i < WIDTH; i++)
		require(fread(&contents[index * WIDTH + i], 1, 1, file) == 1, "fread"); /* guilty */
#endif
	contents[index * WIDTH + WIDTH - 1] = 0;
	return &contents[index * WIDTH];
}

SEPARATE static uint64_t sum_answers(FILE *file)
{
	uint64_t sum = 0;
	rewind(file);
	for (int index = 0; index < FIELDS; index++) {
		const char *field = read_field(file, index);
		long answer = 0;
#ifdef FIXED
		for (int i = 0; i < WIDTH - 1; i++)
			answer = answer * 10 + field[i] - '0';
#else
		require(sscanf(field, "%ld", &answer) == 1, "a number");		/* guilty */
#endif
		sum += answer;
	}
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 600);
	uint64_t seed = 809, total = 0;

	FILE *file = tmpfile();
	require(file != NULL, "tmpfile");
	for (int i = 0; i < FIELDS; i++)
		fprintf(file, "%011u,", random_below(&seed, 1000000));
	for (long pass = 0; pass < passes; pass++)
		total += sum_answers(file);
	fclose(file);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
