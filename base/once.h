/* SPDX-License-Identifier: MIT */
/* Suppresses repeated messages. A message is reported again after a minute without it. */
#ifndef BASE_ONCE_H
#define BASE_ONCE_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed struct has seen no message. */
struct once {
	struct once_entry {
		uint64_t hash;
		int64_t expires;
	} entries[32];
};

/*
 * Returns whether to report the message. `number` distinguishes equal texts, such as the same
 * mistake on two lines.
 */
bool once_is_new(struct once *once, const char *text, uint64_t number);

#endif
