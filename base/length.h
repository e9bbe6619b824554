/* SPDX-License-Identifier: MIT */
/* A length is a sum of pixels and per cents, such as 12, 4px or 100%-20. */
#ifndef BASE_LENGTH_H
#define BASE_LENGTH_H

#include <stdbool.h>

struct length {
	double pixels;	/* all of it, with the per cents taken of `whole` */
	double percent; /* the per cents alone */
};

/*
 * Reads the length that starts `text`, and returns what follows it, or NULL if there is none. With
 * `allows_gaps` a missing number is 0, as where an empty variable stood.
 */
const char *length_parse(const char *text, double whole, bool allows_gaps, struct length *length);

#endif
