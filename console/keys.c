// SPDX-License-Identifier: MIT
#include "console/keys.h"

#include <string.h>

#include <scanout/display.h>

#include "base/utf8.h"
#include "base/util.h"

/* What follows ESC [ or ESC O, on the Linux console and on terminals of the xterm family. */
static const struct {
	const char *sequence;
	enum scanout_key key;
} special_keys[] = {
	{ "A", SCANOUT_KEY_UP },	 { "B", SCANOUT_KEY_DOWN },  { "C", SCANOUT_KEY_RIGHT },
	{ "D", SCANOUT_KEY_LEFT },	 { "H", SCANOUT_KEY_HOME },  { "F", SCANOUT_KEY_END },
	{ "1~", SCANOUT_KEY_HOME },	 { "4~", SCANOUT_KEY_END },  { "5~", SCANOUT_KEY_PAGE_UP },
	{ "6~", SCANOUT_KEY_PAGE_DOWN }, { "7~", SCANOUT_KEY_HOME }, { "8~", SCANOUT_KEY_END },
};

/* An unknown sequence is swallowed whole, so that no part of it is typed. */
static size_t decode_sequence(const char *input, size_t length, uint32_t *key)
{
	size_t end = 2;

	if (input[end] == '[') /* the Linux console's F1 to F5 */
		end++;
	while (end < length && input[end] >= ' ' && input[end] < '@')
		end++;
	end = MIN(end + 1, length);
	*key = 0;
	for (size_t i = 0; i < ARRAY_SIZE(special_keys); i++)
		if (strlen(special_keys[i].sequence) == end - 2 &&
		    !memcmp(special_keys[i].sequence, input + 2, end - 2))
			*key = special_keys[i].key;
	return end;
}

size_t key_decode(const char *input, size_t length, uint32_t *key)
{
	size_t used = utf8_decode(input, length, key);

	if (*key == SCANOUT_KEY_ESCAPE && length > 2 && (input[1] == '[' || input[1] == 'O'))
		return decode_sequence(input, length, key);
	/* Alt puts an escape before its key, and the two arrive together. */
	if (*key == SCANOUT_KEY_ESCAPE && length > 1 && input[1] != SCANOUT_KEY_ESCAPE) {
		used += utf8_decode(input + 1, length - 1, key);
		*key = 0;
	} else if (*key == '\r') {
		*key = SCANOUT_KEY_ENTER;
	} else if (*key == '\b') {
		*key = SCANOUT_KEY_BACKSPACE;
	}
	return used;
}
