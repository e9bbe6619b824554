// SPDX-License-Identifier: MIT
#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>

bool report(const char *format, ...)
{
	char line[2048];
	va_list arguments;
	int place = 0;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	for (unsigned char *at = (unsigned char *)line; *at; at++)
		if (*at < ' ' || *at == 0x7f)
			*at = '?';
		else if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) /* C1, in UTF-8 */
			at[0] = at[1] = '?';

	/* Editors find the place only if FILE:LINE: starts the line. */
	sscanf(line, "%*[^:]:%*[0-9]:%n", &place);
	fprintf(stderr, "%s%s\n", place ? "" : "scanout: ", line);
	return false;
}

bool report_error(const struct scanout_error *error)
{
	return report("%s", error->message);
}
