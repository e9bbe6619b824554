// SPDX-License-Identifier: MIT
/* Converts between UTF-8 and code points, rejecting overlong forms and surrogates. */
#include "base/utf8.h"

#include <string.h>

#include <scanout/base.h>

size_t utf8_decode(const char *text, size_t size, uint32_t *character)
{
	static const uint32_t smallest[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	const uint8_t *bytes = (const uint8_t *)text;
	size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	uint32_t value = bytes[0] & (0x7fU >> length);

	*character = bytes[0] < 0x80 ? bytes[0] : UTF8_INVALID;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size)
		return 1;
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 1;
		value = value << 6 | (bytes[i] & 0x3f);
	}
	if (value < smallest[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
		return 1;
	*character = value;
	return length;
}

void utf8_make_plain(char *text)
{
	char *end = text;

	for (size_t left = strlen(text), size; left; text += size, left -= size) {
		uint32_t character;

		size = utf8_decode(text, left, &character);
		if (character < ' ' || (character >= 0x7f && character < 0xa0) ||
		    character == 0x2028 || character == 0x2029 ||
		    (character == UTF8_INVALID && size == 1))
			*end++ = '?';
		else
			end = (char *)memmove(end, text, size) + size;
	}
	*end = '\0';
}

size_t utf8_encode(uint32_t character, char text[4])
{
	size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;

	for (size_t i = length; --i; character >>= 6)
		text[i] = (char)(0x80 | (character & 0x3f));
	text[0] = (char)(length > 1 ? 0xff00U >> length | character : character);
	return length;
}
