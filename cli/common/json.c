// SPDX-License-Identifier: MIT
/* Escapes strings for the JSON of `info --json` and `ctl status`. */
#include "cli/common/json.h"

#include <string.h>

#include "base/utf8.h"

void json_print_string(FILE *file, const char *text)
{
	if (!text) {
		fputs("null", file);
		return;
	}
	putc('"', file);
	for (size_t left = strlen(text), length; left; text += length, left -= length) {
		uint32_t character;

		length = utf8_decode(text, left, &character);
		if (character < ' ' || (character >= 0x7f && character < 0xa0) ||
		    character == 0xfffd)
			fprintf(file, "\\u%04x", character);
		else
			fprintf(file, "%s%.*s", strchr("\"\\", *text) ? "\\" : "", (int)length,
				text);
	}
	putc('"', file);
}
