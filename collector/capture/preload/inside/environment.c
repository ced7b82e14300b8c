/* Two entries go behind the program's own: a mark, and the list that the loader uses, since it
 * takes the last of a name. Both are called LD_PRELOAD, which the loader itself removes for a
 * privileged program. */
#include "collector/capture/preload/inside/environment.h"

#include <elf.h>

#include "collector/capture/preload/channel.h"
#include "collector/capture/preload/inside/bytes.h"

#define VARIABLE "LD_PRELOAD="
#define MARK VARIABLE SAMPLER_NAME

size_t environment_survey(char *const *environment, const char **preloaded)
{
	size_t n = 0;

	*preloaded = NULL;
	for (; environment && environment[n]; n++)
		if (TEXT_STARTS(environment[n], VARIABLE))
			*preloaded = environment[n] + sizeof(VARIABLE) - 1;
	return n;
}

bool environment_shows_libraries(char *const *environment)
{
	for (; environment && *environment; environment++)
		if (TEXT_STARTS(*environment, "LD_TRACE_LOADED_OBJECTS=") ||
		    TEXT_STARTS(*environment, "LD_DEBUG="))
			return true;
	return false;
}

size_t environment_text_size(const char *first, const char *path)
{
	return sizeof(VARIABLE ":") + (first ? text_length(first) : 0) + text_length(path);
}

void environment_extend(char **extended, char *const *environment, size_t n, char *text,
			const char *first, const char *path)
{
	char *end = bytes_copy(text, VARIABLE, sizeof(VARIABLE) - 1);

	end = bytes_copy(end, first, first ? text_length(first) : 0);
	*end++ = ':';
	bytes_copy(end, path, text_length(path) + 1);
	for (size_t i = 0; i < n; i++)
		extended[i] = environment[i];
	extended[n] = MARK;
	extended[n + 1] = text;
	extended[n + 2] = NULL;
}

static void wipe(char *text)
{
	while (*text)
		*text++ = '\0';
}

bool environment_restore(char **environment, char *path, size_t size)
{
	const char *list;
	size_t n = environment_survey(environment, &list);

	if (n < 2 || !list || !bytes_equal(environment[n - 2], MARK, sizeof(MARK)))
		return false;
	const char *last = list;

	for (; *list; list++)
		if (*list == ':')
			last = list + 1;
	if (text_length(last) >= size)
		return false;
	bytes_copy(path, last, text_length(last) + 1);
	wipe(environment[n - 2]); /* for /proc/PID/environ */
	wipe(environment[n - 1]);
	/* Runtimes find the auxiliary vector behind the list's end. The two words that are left
	 * over become an entry of it that means nothing. */
	environment[n - 2] = NULL;
	environment[n - 1] = (char *)AT_IGNORE;
	return true;
}
