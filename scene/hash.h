/* SPDX-License-Identifier: MIT */
/* FNV-1a, to tell whether something has changed without keeping a copy of it. */
#ifndef SCENE_HASH_H
#define SCENE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START 0xcbf29ce484222325

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
	for (size_t i = 0; i < size; i++)
		hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
	return hash;
}

static inline uint64_t hash_numbers(uint64_t hash, const int64_t *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		for (int shift = 0; shift < 64; shift += 8)
			hash = hash_bytes(hash, &(uint8_t){ (uint8_t)(numbers[i] >> shift) }, 1);
	return hash;
}

#endif
