// SPDX-License-Identifier: MIT
/* Wraps strtod_l() to accept only decimal numbers, in the C locale. */
#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *number_parse(const char *text, double *value)
{
	size_t length = strspn(text, "0123456789+-.eE");
	char decimal[400], *end;
	locale_t plain;

	length = length < sizeof(decimal) ? length : sizeof(decimal) - 1;
	memcpy(decimal, text, length);
	decimal[length] = '\0';

	plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	if (!plain)
		return NULL;
	*value = strtod_l(decimal, &end, plain);
	freelocale(plain);
	return end == decimal || !isfinite(*value) ? NULL : text + (end - decimal);
}
