// SPDX-License-Identifier: MIT
/* The characters that a variable's name may contain. */
#include "base/name.h"

#include <stdint.h>
#include <string.h>

#include "base/utf8.h"

static bool is_in_names(uint32_t c)
{
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
	       c == '_' || c == '-' || c == '.';
}

size_t name_length(const char *text)
{
	size_t length = 0;

	while (is_in_names((unsigned char)text[length]))
		length++;
	return length;
}

bool name_append(char name[MAX_NAME + 1], const char *text)
{
	const char *end = strchr(text, '\0');
	size_t length = strlen(name);

	for (uint32_t character; text < end && length < MAX_NAME; length++) {
		text += utf8_decode(text, (size_t)(end - text), &character);
		name[length] = (char)(is_in_names(character) ? character : '_');
	}
	name[length] = '\0';
	return text == end;
}
