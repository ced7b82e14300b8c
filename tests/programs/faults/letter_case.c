/* Turns articles to upper case, measuring the text again for each letter.
 * The fix measures it once.
 *
 * fault: repeated-work in shout
 * build: gcc -O3
 * twin-size: 90000
 */
#include "../workload.h"

enum {
	LENGTH = 12000
};

SEPARATE static void shout(char *loud, const char *text)
{
#ifdef FIXED
	for (size_t i = 0, length = strlen(text); i < length; i++)
#else
	for (size_t i = 0; i < strlen(text); i++) /* guilty */
#endif
		loud[i] = (char)(text[i] - (text[i] >= 'a' && text[i] <= 'z') * ('a' - 'A'));
}

int main(int argc, char **argv)
{
	long articles = size_argument(argc, argv, 450);
	static char text[LENGTH + 1], loud[LENGTH + 1];
	uint64_t seed = 204, total = 0;

	random_text(text, LENGTH, seed);
	for (long article = 0; article < articles; article++) {
		text[random_below(&seed, LENGTH)] = (char)('a' + article % 26);
		shout(loud, text);
		total += digest((uint32_t)loud[random_below(&seed, LENGTH)], 400);
	}
	printf("%lu\n", total);
}
