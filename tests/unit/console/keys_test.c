// SPDX-License-Identifier: MIT
#include <string.h>

#include <scanout/display.h>

#include "console/keys.h"
#include "tests/unit/support/test.h"

static void each_key_is_decoded_whole(void)
{
	static const struct {
		const char *input;
		size_t used;
		struct keystroke stroke;
	} cases[] = {
		{ "ab", 1, { 'a', 0 } },
		{ "\r", 1, { SCANOUT_KEY_ENTER, 0 } },
		{ "\xc3\xa9", 2, { 0xe9, 0 } },
		{ "\033", 1, { SCANOUT_KEY_ESCAPE, 0 } },
		{ "\033\033", 1, { SCANOUT_KEY_ESCAPE, 0 } },
		{ "\033[Ax", 3, { SCANOUT_KEY_UP, 0 } },
		{ "\033[[Ax", 4, { SCANOUT_KEY_F1, 0 } },
		{ "\033OS", 3, { SCANOUT_KEY_F1 + 3, 0 } },
		{ "\033[24~", 5, { SCANOUT_KEY_F12, 0 } },
		{ "\033[99~x", 5, { 0, 0 } },
		{ "\033[1", 3, { 0, 0 } },
		{ "\033[1;5C", 6, { SCANOUT_KEY_RIGHT, SCANOUT_MODIFIER_CTRL } },
		{ "\033[3;2~", 6, { SCANOUT_KEY_DELETE, SCANOUT_MODIFIER_SHIFT } },
		{ "\033qx", 2, { 'q', SCANOUT_MODIFIER_ALT } },
		{ "\033\xc3\xa9", 3, { 0xe9, SCANOUT_MODIFIER_ALT } },
		{ "\033O", 2, { 'O', SCANOUT_MODIFIER_ALT } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct keystroke got;
		size_t used = key_decode(cases[i].input, strlen(cases[i].input), &got);

		CHECK(used == cases[i].used && got.key == cases[i].stroke.key &&
			      got.modifiers == cases[i].stroke.modifiers,
		      "case %zu: %zu bytes, key %x, modifiers %u", i, used, got.key, got.modifiers);
	}
}

const CU_TestInfo tests[] = {
	TEST(each_key_is_decoded_whole),
	CU_TEST_INFO_NULL,
};
