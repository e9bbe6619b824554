/* SPDX-License-Identifier: MIT */
/* What a terminal sends for each key. */
#ifndef CONSOLE_KEYS_H
#define CONSOLE_KEYS_H

#include <stddef.h>
#include <stdint.h>

/* Gives the bytes used, of length > 0. The key is 0 for one that has no enum scanout_key. */
size_t key_decode(const char *input, size_t length, uint32_t *key);

#endif
