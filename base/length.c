// SPDX-License-Identifier: MIT
/* Parses lengths, term by term. */
#include "base/length.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/spelling.h"

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, " \t\r\n");
}

const char *length_parse(const char *text, double whole, bool allows_gaps, struct length *length)
{
	*length = (struct length){ 0 };
	for (double sign = 1;; sign = *text++ == '-' ? -1 : 1) {
		double term;
		const char *end = number_parse(skip_blanks(text), &term);

		if (!end && !allows_gaps)
			return NULL;
		term = end ? sign * term : 0;
		text = skip_blanks(end ? end : text);
		if (*text == '%') {
			length->percent += term;
			term = term * whole / 100;
			text = skip_blanks(text + 1);
		} else if (word_starts_with(text, "px")) {
			text = skip_blanks(text + 2);
		}
		length->pixels += term;
		if (*text != '+' && *text != '-')
			break;
	}
	if (isfinite(length->pixels))
		return text;
	*length = (struct length){ 0 };
	return NULL;
}
