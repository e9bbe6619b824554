// SPDX-License-Identifier: MIT
/* Writes messages and tap names, and drops them rather than block while a picture is up. */
#include "cli/common/report.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"

static bool never_waits;
static unsigned long dropped_messages, dropped_names;

void report_without_waiting(void)
{
	never_waits = true;
}

/*
 * Polls, since O_NONBLOCK would affect every process that shares the descriptor. A writable pipe
 * takes a whole line.
 */
static bool has_room(int fd)
{
	return !never_waits || poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, 0) > 0;
}

static void write_count(unsigned long *count, const char *what, const char *stream)
{
	if (!*count || !has_room(STDERR_FILENO))
		return;
	dprintf(STDERR_FILENO,
		"scanout: %lu %s were dropped, since standard %s was not being read\n", *count,
		what, stream);
	*count = 0;
}

bool report_dropped(void)
{
	write_count(&dropped_messages, "messages", "error");
	if (dropped_names && has_room(STDOUT_FILENO))
		write_count(&dropped_names, "names", "output");
	return dropped_messages || dropped_names;
}

bool print_name(const char *name)
{
	char line[PIPE_BUF];

	snprintf(line, sizeof(line), "%s", name);
	if (isatty(STDOUT_FILENO))
		utf8_make_plain(line);
	if (has_room(STDOUT_FILENO))
		return dprintf(STDOUT_FILENO, "%s\n", line) >= 0 ||
		       report("standard output: %s", strerror(errno));
	if (!dropped_names++)
		report("standard output is not being read, so names are dropped");
	return true;
}

/* Editors find the place only if FILE:LINE: starts the line. */
bool report_error(const struct scanout_error *error)
{
	report_dropped();
	if (has_room(STDERR_FILENO))
		dprintf(STDERR_FILENO, "%s%s\n", error->line ? "" : "scanout: ", error->message);
	else
		dropped_messages++;
	return false;
}

bool report(const char *format, ...)
{
	struct scanout_error error = { 0 };
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(error.message, sizeof(error.message), format, arguments);
	va_end(arguments);
	utf8_make_plain(error.message);
	return report_error(&error);
}

void report_for_scene(void *context, const struct scanout_error *error)
{
	(void)context;
	report_error(error);
}
