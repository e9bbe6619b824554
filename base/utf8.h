/* SPDX-License-Identifier: MIT */
/* UTF-8 decoding, encoding and sanitising. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define UTF8_INVALID 0xfffd

/*
 * Reads the character that starts `text`, of which size > 0 bytes remain, and returns the bytes
 * used. A byte that starts no valid character gives UTF8_INVALID and 1. The C library's decoder
 * is no use here: it follows the program's locale, and an initramfs has none.
 */
size_t utf8_decode(const char *text, size_t size, uint32_t *character);

/* Writes a character of up to 21 bits, and returns how many of the four bytes it took. */
size_t utf8_encode(uint32_t character, char text[4]);

/*
 * Replaces each control character, line separator and invalid byte with '?', so that the text stays
 * on one line and cannot drive a terminal.
 */
void utf8_make_plain(char *text);

#endif
