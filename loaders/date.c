// SPDX-License-Identifier: MIT
/* Validates a date, and searches an XMP packet for one without parsing its XML. */
#include "loaders/date.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

#define WINDOW 8192
/* A property and its value fit in this, so one window or the next has it whole. */
#define OVERLAP 128

/* A camera whose clock was never set writes zeroes or blanks. */
bool date_parse(const char *text, char date[DATE_SIZE])
{
	char day[DATE_SIZE] = "";

	memcpy(day, text, strnlen(text, DATE_SIZE - 1));
	if (fnmatch("[12][0-9][0-9][0-9][!0-9][01][0-9][!0-9][0-3][0-9]", day, 0) != 0)
		return false;
	day[4] = day[7] = '-';
	if (!strtol(day + 5, NULL, 10) || !strtol(day + 8, NULL, 10))
		return false;
	memcpy(date, day, DATE_SIZE);
	return true;
}

/* A property is an element or an attribute. The text has a NUL after it, and may have more. */
static bool find_property(const char *text, size_t size, const char *name, char date[DATE_SIZE])
{
	const char *end = text + size;

	while ((text = memmem(text, (size_t)(end - text), name, strlen(name)))) {
		text += strlen(name);
		if (date_parse(text + strspn(text, ">=\"' \t\r\n"), date))
			return true;
	}
	return false;
}

bool date_read_xmp(FILE *file, struct file_range packet, char date[DATE_SIZE])
{
	/* In order of preference. */
	static const char names[][24] = { "exif:DateTimeOriginal", "photoshop:DateCreated",
					  "exif:DateTimeDigitized", "xmp:CreateDate",
					  "xap:CreateDate" };
	size_t best = ARRAY_SIZE(names);
	char text[WINDOW + 1];

	for (off_t at = 0; at < MIN(packet.size, MAX_XMP_SIZE); at += WINDOW - OVERLAP) {
		size_t size = (size_t)MIN(packet.size - at, WINDOW);

		if (!read_at(file, packet.start + at, text, size))
			break;
		text[size] = '\0';
		for (size_t i = 0; i < best; i++)
			if (find_property(text, size, names[i], date))
				best = i;
	}
	return best < ARRAY_SIZE(names);
}
