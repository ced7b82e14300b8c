/* Lists of shell patterns, in which a star also matches slashes. */
#pragma once

#include <fnmatch.h>
#include <stdbool.h>
#include <stddef.h>

#define PATTERNS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* False if either is NULL. No pattern starts with "?" or "[". */
static inline bool patterns_match(const char *const *patterns, const char *text)
{
	for (; text && patterns && *patterns; patterns++)
		if ((**patterns == *text || **patterns == '*' || **patterns == '\\') &&
		    !fnmatch(*patterns, text, 0))
			return true;
	return false;
}
