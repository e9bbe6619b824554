// SPDX-License-Identifier: MIT
/* Parses and formats the numbers of `animate` and `map`. */
#include "scene/timed.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define LARGEST 1e12
/* A value is written to this many parts of 1. */
#define PARTS 10000

bool is_in_percent(const struct word *word)
{
	return word && strchr(word->text, '%');
}

double timed_read_value(struct args *args, const struct word *word)
{
	double value = read_amount(args, word, 100, 0);

	return CLAMP(value, -LARGEST, LARGEST);
}

/* Prints integers, because %f would write a comma in some locales. */
void timed_write_value(struct timed *timed, double value, bool in_percent)
{
	int64_t parts = llround(value * PARTS);
	char *end = timed->text;

	end += sprintf(end, "%s%" PRId64 ".%04" PRId64, parts < 0 ? "-" : "",
		       imaxabs(parts) / PARTS, imaxabs(parts) % PARTS);
	while (end[-1] == '0')
		end--;
	end -= end[-1] == '.';
	sprintf(end, "%s", in_percent ? "%" : "");
}
