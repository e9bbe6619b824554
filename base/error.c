// SPDX-License-Identifier: MIT
/* Formats error messages, and classifies error codes. */
#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

/* A prefix is cut to this, so that a very long path still leaves room for the cause. */
#define MAX_PLACE 400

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
	utf8_make_plain(result.message);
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

void error_append(struct scanout_error *error, const char *remark)
{
	size_t length = strlen(error->message);

	snprintf(error->message + length, sizeof(error->message) - length, "%s", remark);
}

void error_locate(struct scanout_error *error, const char *file, uint64_t line)
{
	char place[MAX_PLACE], number[24] = "";

	if (!error)
		return;
	snprintf(place, sizeof(place), "%s", file);
	utf8_make_plain(place);
	if (line)
		snprintf(number, sizeof(number), ":%" PRIu64, line);
	error_set(error, error->code, "%s%s: %s", place, number, error->message);
	error->line = (uint32_t)MIN(line, UINT32_MAX);
	error->file_length = (uint16_t)strlen(place);
	error->cause_offset = (uint16_t)(strlen(place) + strlen(number) + strlen(": "));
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
