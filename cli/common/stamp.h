/* SPDX-License-Identifier: MIT */
#ifndef CLI_COMMON_STAMP_H
#define CLI_COMMON_STAMP_H

#include <stdint.h>

/* A number that changes when the file does; 0 if there is no such file. It is not for the loop. */
uint64_t file_stamp(const char *path);

uint64_t hash_mix(uint64_t hash, uint64_t value);

#endif
