// SPDX-License-Identifier: MIT
/* ASCII case folding, and suggestions by edit distance. */
#include "base/spelling.h"

#include <string.h>

#include "base/util.h"

#define MAX_WORD 24

static int lower(char letter)
{
	return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool word_starts_with(const char *text, const char *prefix)
{
	for (; *prefix; text++, prefix++)
		if (lower(*text) != lower(*prefix))
			return false;
	return true;
}

bool word_equals(const char *a, const char *b)
{
	return word_starts_with(a, b) && !a[strlen(b)];
}

/* Counts the insertions, deletions, substitutions and swaps that turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t cost[MAX_WORD + 1][MAX_WORD + 1];

	for (size_t i = 0; i <= a_length; i++)
		for (size_t j = 0; j <= b_length; j++) {
			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}
			cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
					 cost[i - 1][j - 1] + (lower(a[i - 1]) != b[j - 1]));
			if (i > 1 && j > 1 && lower(a[i - 1]) == b[j - 2] &&
			    lower(a[i - 2]) == b[j - 1])
				cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
		}
	return cost[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
	size_t typed_length = strlen(suggestion->typed), length = strlen(candidate), distance;

	if (typed_length > MAX_WORD || length > MAX_WORD)
		return;
	distance = edit_distance(suggestion->typed, typed_length, candidate, length);
	/* "rectangle" is far from "rect" in letters, but plainly means it. */
	if (length > 3 && word_starts_with(suggestion->typed, candidate))
		distance = MIN(distance, 2);
	if (distance > (MAX(length, typed_length) + 2) / 3 ||
	    (suggestion->nearest && distance >= suggestion->distance))
		return;
	suggestion->nearest = candidate;
	suggestion->distance = distance;
}
