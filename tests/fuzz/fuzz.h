/* SPDX-License-Identifier: MIT */
/* Each tests/fuzz/NAME_fuzz.c is a libFuzzer target. The other C files are linked into all. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads a file that starts with `magic` in several ways, and aborts if they do not agree. */
int fuzz_picture(const uint8_t *data, size_t size, const char *magic);

#endif
