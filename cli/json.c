// SPDX-License-Identifier: MIT
#include "cli/json.h"

/* The bytes of the valid UTF-8 character that starts a string, or 0. */
static int character_length(const unsigned char *text)
{
	int length = *text < 0x80 ? 1 : *text < 0xc2 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
	int lowest = *text == 0xe0 ? 0xa0 : *text == 0xf0 ? 0x90 : 0x80;
	int highest = *text == 0xed ? 0x9f : *text == 0xf4 ? 0x8f : 0xbf;

	if (*text > 0xf4 || (length > 1 && (text[1] < lowest || text[1] > highest)))
		return 0;
	for (int i = 2; i < length; i++)
		if ((text[i] & 0xc0) != 0x80)
			return 0;
	return length;
}

void json_print_string(FILE *file, const char *text)
{
	if (!text) {
		fputs("null", file);
		return;
	}
	putc('"', file);
	for (const unsigned char *at = (const unsigned char *)text; *at;) {
		int length = character_length(at);

		if (!length)
			fputs("\\ufffd", file);
		else if (*at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0))
			fprintf(file, "\\u%04x", at[length - 1]);
		else
			fprintf(file, "%s%.*s", *at == '"' || *at == '\\' ? "\\" : "", length, at);
		at += length ? length : 1;
	}
	putc('"', file);
}
