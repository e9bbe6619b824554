/* SPDX-License-Identifier: MIT */
/* Keys as words, for --events and for `ctl key`. */
#ifndef CLI_COMMON_KEY_NAMES_H
#define CLI_COMMON_KEY_NAMES_H

#include <scanout/base.h>

#define KEY_NAME_SIZE 16

/* Writes the key's character, or a name such as "enter". Returns false if it has neither. */
bool key_name(uint32_t key, char name[KEY_NAME_SIZE]);

bool key_parse(const char *name, uint32_t *key, struct scanout_error *error);

#endif
