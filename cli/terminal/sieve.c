// SPDX-License-Identifier: MIT
/* Tracks escape sequences and UTF-8 just far enough to filter libvterm's input. */
#include "cli/terminal/sieve.h"

#include "base/utf8.h"

#define MAX_PARAMETERS 16
#define ESC	       0x1b
#define OSC	       ']'
#define CAN	       0x18
#define SUB	       0x1a

/* DCS, SOS, PM and APC. None of them draws, so each can pass as an OSC string, which is ignored. */
static bool starts_other_string(unsigned char byte)
{
	return byte == 'P' || byte == 'X' || byte == '^' || byte == '_';
}

/* Returns whether to pass the byte on. Past the limit, further parameters are left out. */
static bool follow_sequence(struct sieve *sieve, unsigned char byte)
{
	bool is_parameter = byte >= '0' && byte <= ';';

	if (byte == CAN || byte == SUB || (sieve->state == IN_CSI && byte >= '@' && byte <= '~')) {
		sieve->state = IN_TEXT;
	} else if (sieve->state == IN_ESCAPE) {
		sieve->separators = 0;
		if (byte >= '0' && byte <= '~')
			sieve->state = byte == '[' ? IN_CSI : IN_TEXT;
	} else if (is_parameter) {
		sieve->separators += byte > '9' && sieve->separators < MAX_PARAMETERS;
		return sieve->separators < MAX_PARAMETERS;
	}
	return true;
}

/* Writes what is held as one character, which is U+FFFD if it is cut short or otherwise wrong. */
static char *release_held(struct sieve *sieve, char *output)
{
	uint32_t character;

	utf8_decode(sieve->held, sieve->held_count, &character);
	sieve->held_count = 0;
	return character < 0xa0 ? output : output + utf8_encode(character, output);
}

static char *hold(struct sieve *sieve, unsigned char byte, char *output)
{
	unsigned char first;

	if (sieve->held_count && byte >= 0xc0)
		output = release_held(sieve, output);
	sieve->held[sieve->held_count++] = (char)byte;
	first = (unsigned char)sieve->held[0];
	if (sieve->held_count == 1U + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0))
		output = release_held(sieve, output);
	return output;
}

struct sifted sieve_sift(struct sieve *sieve, const char *input, size_t size, char *output)
{
	struct sifted sifted = { 0 };
	char *end = output;

	while (sifted.used < size && !sifted.ends_with_repeat) {
		unsigned char byte = (unsigned char)input[sifted.used++];

		if (byte >= 0x80) {
			end = hold(sieve, byte, end);
			continue;
		}
		if (sieve->held_count)
			end = release_held(sieve, end);
		if (byte == '\n' && sieve->adds_returns)
			*end++ = '\r';
		if (byte == ESC) {
			sieve->state = IN_ESCAPE;
		} else if (sieve->state != IN_TEXT) {
			sifted.ends_with_repeat = sieve->state == IN_CSI && byte == 'b';
			if (sieve->state == IN_ESCAPE && starts_other_string(byte))
				byte = OSC;
			if (!follow_sequence(sieve, byte))
				continue;
		}
		*end++ = (char)byte;
	}
	sifted.length = (size_t)(end - output);
	return sifted;
}
