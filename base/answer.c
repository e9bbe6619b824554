// SPDX-License-Identifier: MIT
/* Parses a boolean from the usual pairs of words. */
#include "base/answer.h"

#include "base/spelling.h"
#include "base/util.h"

bool answer_parse(const char *text, bool *is_yes)
{
	static const char *const words[][2] = {
		{ "no", "yes" }, { "false", "true" }, { "off", "on" },
		{ "n", "y" },	 { "f", "t" },	      { "0", "1" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (word_equals(text, words[i][false]) || word_equals(text, words[i][true])) {
			*is_yes = word_equals(text, words[i][true]);
			return true;
		}
	}
	return false;
}
