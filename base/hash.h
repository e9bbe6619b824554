/* SPDX-License-Identifier: MIT */
/* A fast, non-cryptographic hash for detecting changes. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1;
	return hash ^ hash >> 29;
}

static inline uint64_t hash_text(uint64_t seed, const char *text)
{
	uint64_t hash = hash_mix(0, seed);

	while (*text)
		hash = hash_mix(hash, (unsigned char)*text++);
	return hash;
}

#endif
