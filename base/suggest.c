#include "base/suggest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
	LONGEST_WORD = 48,
	SHORTEST_PART = 4,
};

/* Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, const char *b)
{
	unsigned cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = { 0 };
	size_t m = strlen(a), n = strlen(b);

	for (size_t i = 0; i <= m; i++)
		for (size_t j = 0; j <= n; j++) {
			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}

			unsigned best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;

			best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	return cost[m][n];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
	g_autofree char *word = g_ascii_strdown(suggestion->word, -1);
	size_t length = strlen(word);

	if (!*candidate || length > LONGEST_WORD || strlen(candidate) > LONGEST_WORD)
		return;

	size_t distance = edit_distance(word, candidate);
	bool near = distance <= MAX(length / 3, 1) ||
		    (length >= SHORTEST_PART && strstr(candidate, word));

	if (near && (!suggestion->best || distance < suggestion->distance)) {
		suggestion->best = candidate;
		suggestion->distance = distance;
	}
}
