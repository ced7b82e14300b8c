/* Two threads index a book by chapters, and the first few hold nearly all the text. The fix takes
 * the next chapter on demand.
 *
 * fault: thread-imbalance in index_chapters or count_letter
 * build: gcc -O3 -march=native
 * twin-size: 1600
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	CHAPTERS = 40,
	LONGEST = 200000
};

static char text[LONGEST];
static atomic_long next_chapter, found;
static long readings;

SEPARATE static uint32_t count_letter(int length, char letter)
{
	uint32_t count = 0;

	for (int i = 0; i < length; i++)
		count += text[i] == letter; /* guilty */
	return count;
}

SEPARATE static void *index_chapters(void *index)
{
#ifdef FIXED
	for (long chapter; (chapter = next_chapter++) < CHAPTERS;) {
#else
	long first = (long)index * (CHAPTERS / 2);
	for (long chapter = first; chapter < first + CHAPTERS / 2; chapter++) { /* guilty */
#endif
		long count = 0;
		for (long n = 0; n < readings; n++)
			count +=
				count_letter(chapter < CHAPTERS / 2 ? LONGEST : 4000, 'a' + n % 26);
		found += count;
	}
	return index;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1300);
	uint64_t seed = 274, total = 0;

	readings = passes;
	random_text(text, LONGEST, seed);
	next_chapter = 0;
	run_threads(2, index_chapters);
	total = found;
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
