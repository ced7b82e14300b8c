/* Words and decimal numbers, written and read without the C library. */
#pragma once

#include "kernels/support/data.h"

/* Returns the end of the digits, which are not terminated. */
DATA_INLINE char *text_put_number(char *out, uint32_t value)
{
	char *end = out + 1;

	for (uint64_t limit = 10; limit <= value; limit *= 10)
		end++;
	for (char *digit = end; digit > out; value /= 10)
		*--digit = (char)('0' + value % 10);
	return end;
}

/* Moves `*text` past the digits and the one separator behind them. */
DATA_INLINE uint32_t text_take_number(const char **text)
{
	const char *at = *text;
	uint32_t value = 0;

	for (; *at >= '0' && *at <= '9'; at++)
		value = value * 10 + (uint32_t)(*at - '0');
	*text = at + 1;
	return value;
}

enum {
	TEXT_NUMBER = 8, /* bytes of each of text_numbers(), with its separator */
};

/* A string of `n` numbers. They are equally long, so that reading them mispredicts no branch. */
static inline char *text_numbers(const struct kernel_params *p, struct data *d, size_t n)
{
	char *text = p->allocate(p, n * TEXT_NUMBER + 1), *at = text;

	for (size_t i = 0; i < n; i++) {
		at = text_put_number(at, 1000000 + data_below(d, 9000000));
		*at++ = i % 8 == 7 ? '\n' : ' ';
	}
	return text;
}

/* A string of `bytes` letters and spaces, in lines of `line` bytes. */
static inline char *text_lines(const struct kernel_params *p, struct data *d, size_t bytes,
			       size_t line)
{
	char *text = p->allocate(p, bytes + 1);
	size_t period = 256 * line < bytes ? 256 * line : bytes;

	for (size_t i = 0; i < period; i++) {
		size_t letter = data_below(d, 32);

		text[i] = (char)(i % line == line - 1 ? '\n' : letter < 26 ? 'a' + letter : ' ');
	}
	return data_repeat(text, period, bytes);
}

DATA_INLINE uint32_t text_hash(const char *text, size_t length)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < length; i++)
		sum = sum * 33 + (unsigned char)text[i];
	return data_hash(sum);
}
