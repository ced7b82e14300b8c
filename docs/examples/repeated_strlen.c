/* A pathology of one's own: cc -O2 -shared -fPIC repeated_strlen.c -o mine.so -lm */
#include <string.h>

#include <advise/kernel.h>

struct line {
	char *text, *copy;
};

static void *setup(const struct kernel_params *params)
{
	size_t length = kernel_between(500, 4000, params->size);
	struct line *line = params->allocate(params, sizeof(*line));

	line->text = memset(params->allocate(params, length + 1), 'a', length);
	line->copy = params->allocate(params, length + 1);
	return line;
}

/* Defines a kernel and its counter-case, which measures the string once. */
#define PAIR(name, step)                                                                           \
	KERNEL_FUNCTION void name##_slow(void *state, uint64_t n)                                  \
	{                                                                                          \
		struct line *line = state;                                                         \
		while (n--)                                                                        \
			for (size_t i = 0; i < strlen(line->text); i++) {                          \
				step;                                                              \
				KERNEL_KEEP(i);                                                    \
			}                                                                          \
	}                                                                                          \
	KERNEL_FUNCTION void name##_fast(void *state, uint64_t n)                                  \
	{                                                                                          \
		struct line *line = state;                                                         \
		while (n--)                                                                        \
			for (size_t i = 0, length = strlen(line->text); i < length; i++) {         \
				step;                                                              \
				KERNEL_KEEP(i);                                                    \
			}                                                                          \
	}

PAIR(upper, line->copy[i] = (char)(line->text[i] & ~32))
PAIR(count, line->copy[(unsigned char)line->text[i]]++)
PAIR(shift, line->copy[i] = (char)('a' + (line->text[i] + 13) % 26))
PAIR(pairs, line->copy[i] = (char)(line->text[i] == line->text[i + 1]))

static const struct kernel_family families[] = {
	{ .name = "upper", .setup = setup, .slow = upper_slow, .fast = upper_fast },
	{ .name = "count", .setup = setup, .slow = count_slow, .fast = count_fast },
	{ .name = "shift", .setup = setup, .slow = shift_slow, .fast = shift_fast },
	{ .name = "pairs", .setup = setup, .slow = pairs_slow, .fast = pairs_fast },
};

static const struct pathology repeated_strlen = {
	.name = "repeated-strlen",
	.headline = "a loop measures the same string on every iteration",
	.help = "call `strlen` once, before the loop",
};
KERNEL_REGISTER(repeated_strlen, families);
