/* SPDX-License-Identifier: MIT */
/* Locale-independent number parsing. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

/*
 * Reads the finite decimal number that starts `text`, in any locale, and returns what follows it,
 * or NULL if there is none. There is no hexadecimal, so the size "0x10" is two numbers.
 */
const char *number_parse(const char *text, double *value);

#endif
