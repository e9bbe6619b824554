// SPDX-License-Identifier: MIT
/* Remembers recent messages by their hashes, and evicts the least recently seen. */
#include "base/once.h"

#include <stddef.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/util.h"

/* Longer than any retry_time() delay, so that a retried failure is reported only once. */
#define EXPIRY_TIME (60 * SECOND)

bool once_is_new(struct once *once, const char *text, uint64_t number)
{
	uint64_t hash = hash_text(number, text);
	struct once_entry *slot = once->entries;
	int64_t now = clock_now();
	bool is_news;

	for (size_t i = 1; slot->hash != hash && i < ARRAY_SIZE(once->entries); i++)
		if (once->entries[i].hash == hash || once->entries[i].expires < slot->expires)
			slot = &once->entries[i];
	is_news = slot->hash != hash || slot->expires <= now;
	*slot = (struct once_entry){ hash, now + EXPIRY_TIME };
	return is_news;
}
