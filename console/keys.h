/* SPDX-License-Identifier: MIT */
/* Decodes what a terminal sends for each key. */
#ifndef CONSOLE_KEYS_H
#define CONSOLE_KEYS_H

#include <stddef.h>
#include <stdint.h>

struct keystroke {
	uint32_t key; /* 0 for a key that has no enum scanout_key */
	unsigned modifiers;
};

/* Returns the number of bytes used. `length` must not be 0. */
size_t key_decode(const char *input, size_t length, struct keystroke *stroke);

#endif
