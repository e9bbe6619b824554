/* SPDX-License-Identifier: MIT */
/* Small macros that are used everywhere. */
#ifndef BASE_UTIL_H
#define BASE_UTIL_H

#include <stddef.h>

#define CONTAINER_OF(pointer, type, member) \
	((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#define MIN(a, b)		((a) < (b) ? (a) : (b))
#define MAX(a, b)		((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define ALWAYS_INLINE		   inline __attribute__((always_inline))
#define NEVER_INLINE		   __attribute__((noinline))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

#endif
