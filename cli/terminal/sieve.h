/* SPDX-License-Identifier: MIT */
/*
 * Keeps from libvterm the bytes that it cannot be trusted with. As of 0.3.3 it writes past its
 * array for a 17th parameter, moves the cursor off the screen for a C1 control in UTF-8, and
 * garbles a character that is split between two writes. 0.1.4 also prints APC strings as text.
 * The parsing is all libvterm's.
 */
#ifndef CLI_TERMINAL_SIEVE_H
#define CLI_TERMINAL_SIEVE_H

#include <stdbool.h>
#include <stddef.h>

/* The most that one byte of input can turn into. */
#define SIEVE_GROWTH 3
/* The most that is held back from one call to the next. */
#define SIEVE_HELD 3

/* A zeroed sieve is at the start of a stream. */
struct sieve {
	bool adds_returns; /* before each line feed, as a terminal's driver does */
	enum {
		IN_TEXT,
		IN_ESCAPE,
		IN_CSI
	} state;
	int separators;		   /* in the CSI sequence so far */
	char held[SIEVE_HELD + 1]; /* the start of a UTF-8 character */
	size_t held_count;
};

struct sifted {
	size_t used, length; /* of the input, and of the output */
	/* The last byte of the output would carry out REP, which the caller may need to prevent. */
	bool ends_with_repeat;
};

/* `output` needs room for (size + SIEVE_HELD) * SIEVE_GROWTH bytes. It stops early after a REP. */
struct sifted sieve_sift(struct sieve *sieve, const char *input, size_t size, char *output);

#endif
