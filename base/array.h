/* SPDX-License-Identifier: MIT */
/* Growable arrays. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdlib.h>

#include "base/error.h"

/* Returns `array` with room for `count` elements, or NULL, which leaves it unchanged. */
static inline void *array_reserve(void *array, size_t *capacity, size_t count, size_t element_size,
				  struct scanout_error *error)
{
	size_t larger = MAX(count, *capacity * 2 + 16);

	if (array && count <= *capacity)
		return array;
	array = reallocarray(array, larger, element_size);
	if (array)
		*capacity = larger;
	else
		fail_memory(error);
	return array;
}

#endif
