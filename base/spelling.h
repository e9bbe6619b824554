/* SPDX-License-Identifier: MIT */
/* Matching the words that people type, and guessing what a wrong one was meant to be. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Ignores ASCII case in any locale. In a Turkish one, strcasecmp() would not match I with i. */
bool word_equals(const char *a, const char *b);
bool word_starts_with(const char *text, const char *prefix);

/* Set `typed`, then offer every candidate. `nearest` stays NULL unless one is near enough. */
struct suggestion {
	const char *typed;
	const char *nearest;
	size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
