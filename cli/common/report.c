// SPDX-License-Identifier: MIT
#include "cli/common/report.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void make_plain(char *text)
{
	for (unsigned char *at = (unsigned char *)text; *at; at++)
		if (*at < ' ' || *at == 0x7f)
			*at = '?';
		else if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) /* C1, in UTF-8 */
			at[0] = at[1] = '?';
}

bool print_name(const char *name)
{
	static bool has_warned;
	char line[PATH_MAX];

	snprintf(line, sizeof(line), "%s", name);
	if (isatty(STDOUT_FILENO))
		make_plain(line);
	if (!poll(&(struct pollfd){ STDOUT_FILENO, POLLOUT, 0 }, 1, 0)) {
		if (!has_warned)
			report("standard output is not being read, so names are dropped");
		has_warned = true;
		return true;
	}
	return dprintf(STDOUT_FILENO, "%s\n", line) >= 0 ||
	       report("standard output: %s", strerror(errno));
}

bool report(const char *format, ...)
{
	char line[2048];
	va_list arguments;
	int place = 0;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	make_plain(line);

	/* Editors find the place only if FILE:LINE: starts the line. */
	sscanf(line, "%*[^:]:%*[0-9]:%n", &place);
	fprintf(stderr, "%s%s\n", place ? "" : "scanout: ", line);
	return false;
}

bool report_error(const struct scanout_error *error)
{
	return report("%s", error->message);
}

void report_warning(void *context, const char *message)
{
	(void)context;
	report("%s", message);
}

void report_once(struct scanout_error *last, const struct scanout_error *error)
{
	if (strcmp(error->message, last->message) != 0)
		report_error(error);
	*last = *error;
}

bool refuse(struct scanout_error *error, const char *format, ...)
{
	va_list arguments;

	if (!error)
		return false;
	error->code = SCANOUT_ERROR_SYSTEM;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	return false;
}

void *allocate(size_t size, struct scanout_error *error)
{
	void *memory = calloc(1, size);

	if (!memory && error)
		*error = (struct scanout_error){ .code = SCANOUT_ERROR_MEMORY,
						 .message = "out of memory" };
	return memory;
}
