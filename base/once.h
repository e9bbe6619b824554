/* SPDX-License-Identifier: MIT */
/* Says a thing once, however often it comes up. What stays away for a minute is news again. */
#ifndef BASE_ONCE_H
#define BASE_ONCE_H

#include <stdbool.h>
#include <stdint.h>

/* All zero has said nothing. */
struct once {
	struct said {
		uint64_t hash;
		int64_t expires;
	} said[32];
};

/* The number keeps equal texts apart, as for two lines with the same mistake. */
bool once_is_news(struct once *once, const char *text, uint64_t number);

#endif
