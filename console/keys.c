// SPDX-License-Identifier: MIT
/* The escape sequences of the Linux console and of xterm. */
#include "console/keys.h"

#include <string.h>

#include <scanout/display.h>

#include "base/utf8.h"
#include "base/util.h"

#define F(number) (SCANOUT_KEY_F1 - 1 + (number))

/* What follows ESC [ or ESC O, on the Linux console and on terminals of the xterm family. */
/* clang-format off */
static const struct {
	char sequence[4];
	uint32_t key;
} special_keys[] = {
	{ "A", SCANOUT_KEY_UP }, { "B", SCANOUT_KEY_DOWN },
	{ "C", SCANOUT_KEY_RIGHT }, { "D", SCANOUT_KEY_LEFT },
	{ "H", SCANOUT_KEY_HOME }, { "1~", SCANOUT_KEY_HOME }, { "7~", SCANOUT_KEY_HOME },
	{ "F", SCANOUT_KEY_END }, { "4~", SCANOUT_KEY_END }, { "8~", SCANOUT_KEY_END },
	{ "2~", SCANOUT_KEY_INSERT }, { "3~", SCANOUT_KEY_DELETE },
	{ "5~", SCANOUT_KEY_PAGE_UP }, { "6~", SCANOUT_KEY_PAGE_DOWN },
	{ "Z", SCANOUT_KEY_BACK_TAB },
	{ "P", F(1) }, { "Q", F(2) }, { "R", F(3) }, { "S", F(4) },
	{ "[A", F(1) }, { "[B", F(2) }, { "[C", F(3) }, { "[D", F(4) }, { "[E", F(5) },
	{ "11~", F(1) }, { "12~", F(2) }, { "13~", F(3) }, { "14~", F(4) },
	{ "15~", F(5) }, { "17~", F(6) }, { "18~", F(7) }, { "19~", F(8) },
	{ "20~", F(9) }, { "21~", F(10) }, { "23~", F(11) }, { "24~", F(12) },
};
/* clang-format on */

static uint32_t find_key(const char *start, size_t length, char last)
{
	for (size_t i = 0; i < ARRAY_SIZE(special_keys); i++) {
		const char *sequence = special_keys[i].sequence;

		if (strlen(sequence) == length + 1 && !memcmp(sequence, start, length) &&
		    sequence[length] == last)
			return special_keys[i].key;
	}
	return 0;
}

/* An unknown sequence is swallowed whole, so that no part of it is typed. */
static size_t decode_sequence(const char *input, size_t length, struct keystroke *stroke)
{
	size_t last = input[2] == '[' ? 3 : 2, end;

	while (last < length && input[last] >= ' ' && input[last] < '@')
		last++;
	stroke->key = 0;
	if (last == length)
		return length;
	end = last;
	/* xterm adds ";N" for the modifiers, after a 1 where the key has no number of its own. */
	if (end >= 5 && input[end - 2] == ';' && input[end - 1] > '1' && input[end - 1] <= '8') {
		stroke->modifiers = (unsigned)(input[end - 1] - '1');
		end -= input[last] == '~' ? 2 : 3;
	}
	stroke->key = find_key(input + 2, end - 2, input[last]);
	return last + 1;
}

size_t key_decode(const char *input, size_t length, struct keystroke *stroke)
{
	size_t used = utf8_decode(input, length, &stroke->key);
	bool is_escaped = stroke->key == SCANOUT_KEY_ESCAPE && length > 1;

	stroke->modifiers = 0;
	if (is_escaped && length > 2 && (input[1] == '[' || input[1] == 'O'))
		return decode_sequence(input, length, stroke);
	/* Alt puts an escape before its key, and the two arrive together. */
	if (is_escaped && input[1] != SCANOUT_KEY_ESCAPE) {
		used += utf8_decode(input + 1, length - 1, &stroke->key);
		stroke->modifiers = SCANOUT_MODIFIER_ALT;
	}
	if (stroke->key == '\r')
		stroke->key = SCANOUT_KEY_ENTER;
	else if (stroke->key == '\b')
		stroke->key = SCANOUT_KEY_BACKSPACE;
	return used;
}
