#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "driver.h"

static pcre2_code *compile(void)
{
	int error;
	PCRE2_SIZE offset;

	return pcre2_compile((PCRE2_SPTR) "\\b(t[aeiou]+\\w*)\\s+(\\w+[st])\\b|[a-e]{4,}",
			     PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
}

/* Matches the text in pieces of `length` bytes. */
static void search(size_t length, int jit, int recompile, int reallocate)
{
	pcre2_code *code = compile();
	pcre2_match_data *match = pcre2_match_data_create(4, NULL);

	if (jit)
		pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	REPEAT(1)
		for (size_t at = 0; at + length <= text_size; at += length) {
			if (recompile) {
				pcre2_code_free(code);
				code = compile();
			}
			if (reallocate) {
				pcre2_match_data_free(match);
				match = pcre2_match_data_create(4, NULL);
			}
			sink += pcre2_match(code, (PCRE2_SPTR)text + at, length, 0, 0, match, NULL);
		}
}

static void compiled(void)
{
	search(200, 1, 0, 0);
}

static void recompiled(void)
{
	search(24, 0, setting, 0);
}

static void reallocated(void)
{
	search(40, 0, 0, setting);
}

MAIN(JOB(compiled), JOB(recompiled), JOB(reallocated))
