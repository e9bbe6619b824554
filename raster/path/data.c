// SPDX-License-Identifier: MIT
/* Parses SVG path data into a path. */
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "raster/path/steps.h"

#define BLANKS	    " \t\r\n\f"
#define MAX_NUMBERS 7
#define QUOTED	    12

static const struct command {
	char letter;
	/* A letter for each number: x and y may be relative, n is not, and f is a flag. */
	const char *numbers;
} commands[] = {
	{ 'M', "xy" },	 { 'L', "xy" },	  { 'H', "x" },	 { 'V', "y" },	     { 'C', "xyxyxy" },
	{ 'S', "xyxy" }, { 'Q', "xyxy" }, { 'T', "xy" }, { 'A', "nnnffxy" }, { 'Z', "" },
};

struct reader {
	const char *data, *at;
	struct scanout_path *path;
	char previous;		      /* the last command, as a capital */
	struct scanout_point control; /* its last control point */
	struct scanout_error *error;
};

static const struct command *find_command(char letter)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (commands[i].letter == letter || commands[i].letter == letter - ('a' - 'A'))
			return &commands[i];
	return NULL;
}

/* Everything before `at` has been parsed, and so is ASCII: bytes count as characters. */
static bool expected(const struct reader *reader, const char *what)
{
	size_t place = (size_t)(reader->at - reader->data) + 1;

	if (!*reader->at)
		return fail(reader->error, SCANOUT_ERROR_INVALID,
			    "the path data ends at character %zu, where it needs %s", place, what);
	return fail(reader->error, SCANOUT_ERROR_INVALID,
		    "the path data needs %s at character %zu, where it has \"%.*s\"", what, place,
		    QUOTED, reader->at);
}

static void skip_separator(struct reader *reader)
{
	reader->at += strspn(reader->at, BLANKS);
	if (*reader->at == ',')
		reader->at += 1 + strspn(reader->at + 1, BLANKS);
}

static bool read_number(struct reader *reader, char kind, bool relative, double *number)
{
	const char *end;

	skip_separator(reader);
	if (kind == 'f') {
		if (*reader->at != '0' && *reader->at != '1')
			return expected(reader, "an arc's flag, 0 or 1,");
		*number = *reader->at++ - '0';
		return true;
	}
	end = number_parse(reader->at, number);
	if (!end)
		return expected(reader, "a number");
	reader->at = end;
	if (relative && kind != 'n')
		*number += kind == 'x' ? reader->path->last.x : reader->path->last.y;
	return true;
}

/* The last control point, mirrored in the last point, if the last command was one of these. */
static struct scanout_point mirrored(const struct reader *reader, char full, char short_form)
{
	struct scanout_point last = reader->path->last;

	if (reader->previous != full && reader->previous != short_form)
		return last;
	return point_along(last, point_minus(last, reader->control), 1);
}

static void apply_command(struct reader *reader, char letter, const double *n)
{
	struct scanout_path *path = reader->path;
	struct scanout_point first;

	switch (letter) {
	case 'M':
		scanout_path_move(path, n[0], n[1]);
		break;
	case 'L':
		scanout_path_line(path, n[0], n[1]);
		break;
	case 'H':
		scanout_path_line(path, n[0], path->last.y);
		break;
	case 'V':
		scanout_path_line(path, path->last.x, n[0]);
		break;
	case 'C':
		scanout_path_cubic(path, n[0], n[1], n[2], n[3], n[4], n[5]);
		reader->control = point_at(n[2], n[3]);
		break;
	case 'S':
		first = mirrored(reader, 'C', 'S');
		scanout_path_cubic(path, first.x, first.y, n[0], n[1], n[2], n[3]);
		reader->control = point_at(n[0], n[1]);
		break;
	case 'Q':
		scanout_path_quadratic(path, n[0], n[1], n[2], n[3]);
		reader->control = point_at(n[0], n[1]);
		break;
	case 'T':
		reader->control = mirrored(reader, 'Q', 'T');
		scanout_path_quadratic(path, reader->control.x, reader->control.y, n[0], n[1]);
		break;
	case 'A':
		scanout_path_elliptic(path, n[0], n[1], n[2], n[3] != 0, n[4] != 0, n[5], n[6]);
		break;
	default:
		scanout_path_close(path);
	}
	reader->previous = letter;
}

static bool read_data(struct reader *reader)
{
	const struct command *command = NULL;
	bool relative = false;

	for (skip_separator(reader); *reader->at && !reader->path->failure;
	     skip_separator(reader)) {
		const struct command *named = find_command(*reader->at);
		double numbers[MAX_NUMBERS] = { 0 };

		if (!command && (!named || named->letter != 'M'))
			return expected(reader, "M or m");
		if (named) {
			command = named;
			relative = *reader->at++ != named->letter;
		} else if (command->letter == 'Z' || !strchr("0123456789+-.", *reader->at)) {
			return expected(reader, "a command, one of M L H V C S Q T A Z,");
		} else if (command->letter == 'M') {
			command = find_command('L');
		}
		for (size_t i = 0; command->numbers[i]; i++)
			if (!read_number(reader, command->numbers[i], relative, &numbers[i]))
				return false;
		apply_command(reader, command->letter, numbers);
	}
	return path_check(reader->path, reader->error);
}

struct scanout_path *scanout_path_create(const char *data, struct scanout_error *error)
{
	struct scanout_path *path = allocate(sizeof(*path), error);

	if (path && data &&
	    !read_data(
		    &(struct reader){ .data = data, .at = data, .path = path, .error = error })) {
		scanout_path_destroy(path);
		return NULL;
	}
	return path;
}
