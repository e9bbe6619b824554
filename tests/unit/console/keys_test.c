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
		uint32_t key;
	} cases[] = {
		{ "ab", 1, 'a' },
		{ "\r", 1, SCANOUT_KEY_ENTER },
		{ "\xc3\xa9", 2, 0xe9 },
		{ "\033", 1, SCANOUT_KEY_ESCAPE },
		{ "\033\033", 1, SCANOUT_KEY_ESCAPE },
		{ "\033[Ax", 3, SCANOUT_KEY_UP },
		{ "\033[[Ax", 4, 0 },
		/* Alt and a letter. */
		{ "\033qx", 2, 0 },
		{ "\033\xc3\xa9", 3, 0 },
		{ "\033O", 2, 0 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		uint32_t key;
		size_t used = key_decode(cases[i].input, strlen(cases[i].input), &key);

		CHECK(used == cases[i].used && key == cases[i].key, "case %zu: %zu bytes, key %x",
		      i, used, key);
	}
}

const CU_TestInfo tests[] = {
	TEST(each_key_is_decoded_whole),
	CU_TEST_INFO_NULL,
};
