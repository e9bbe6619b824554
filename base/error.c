// SPDX-License-Identifier: MIT
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

/* A place is cut to this, so that a very long path still leaves room for the cause. */
#define MAX_PLACE 400

static void make_printable(char *text)
{
	size_t left = strlen(text);

	while (left) {
		uint32_t character;
		size_t used = utf8_decode(text, left, &character);

		if (character < ' ' || (character >= 0x7f && character < 0xa0) ||
		    (character == UTF8_INVALID && used == 1))
			memset(text, '?', used);
		text += used;
		left -= used;
	}
}

void error_set(struct scanout_error *error, enum scanout_error_code code, const char *format, ...)
{
	/* Formatted aside, because an argument may be the old message. */
	struct scanout_error result = { .code = code };
	va_list arguments;

	if (!error)
		return;
	va_start(arguments, format);
	vsnprintf(result.message, sizeof(result.message), format, arguments);
	va_end(arguments);
	make_printable(result.message);
	*error = result;
}

void error_set_errno(struct scanout_error *error, int errno_value, const char *format, ...)
{
	char place[MAX_PLACE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(place, sizeof(place), format, arguments);
	va_end(arguments);
	error_set(error, errno_value == ENOMEM ? SCANOUT_ERROR_MEMORY : SCANOUT_ERROR_SYSTEM,
		  "%s: %s", place, strerror(errno_value));
}

void error_prefix(struct scanout_error *error, const char *format, ...)
{
	char place[MAX_PLACE];
	va_list arguments;

	if (!error)
		return;
	va_start(arguments, format);
	vsnprintf(place, sizeof(place), format, arguments);
	va_end(arguments);
	error_set(error, error->code, "%s: %s", place, error->message);
}

enum scanout_blame scanout_error_blame(const struct scanout_error *error)
{
	switch (error->code) {
	case SCANOUT_ERROR_MEMORY:
	case SCANOUT_ERROR_SYSTEM:
	case SCANOUT_ERROR_NO_DISPLAY:
	case SCANOUT_ERROR_PERMISSION:
	case SCANOUT_ERROR_BUSY:
		return SCANOUT_BLAME_MACHINE;
	case SCANOUT_ERROR_UNSUPPORTED:
		return SCANOUT_BLAME_BUILD;
	default:
		return SCANOUT_BLAME_INPUT;
	}
}
