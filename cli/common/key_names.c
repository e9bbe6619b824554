// SPDX-License-Identifier: MIT
/* Converts between key codes and their names. */
#include "cli/common/key_names.h"

#include <stdio.h>
#include <string.h>

#include <scanout/display.h>

#include "base/list.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "cli/common/report.h"

#define LETTERS 26

static const struct {
	uint32_t key;
	const char *name;
} words[] = {
	{ ' ', "space" },
	{ SCANOUT_KEY_ENTER, "enter" },
	{ SCANOUT_KEY_ESCAPE, "esc" },
	{ '\t', "tab" },
	{ SCANOUT_KEY_BACKSPACE, "backspace" },
	{ SCANOUT_KEY_UP, "up" },
	{ SCANOUT_KEY_DOWN, "down" },
	{ SCANOUT_KEY_LEFT, "left" },
	{ SCANOUT_KEY_RIGHT, "right" },
	{ SCANOUT_KEY_PAGE_UP, "page-up" },
	{ SCANOUT_KEY_PAGE_DOWN, "page-down" },
	{ SCANOUT_KEY_HOME, "home" },
	{ SCANOUT_KEY_END, "end" },
	{ SCANOUT_KEY_INSERT, "insert" },
	{ SCANOUT_KEY_DELETE, "delete" },
	{ SCANOUT_KEY_BACK_TAB, "back-tab" },
};

bool key_name(uint32_t key, char name[KEY_NAME_SIZE])
{
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (key == words[i].key)
			return snprintf(name, KEY_NAME_SIZE, "%s", words[i].name);
	if (key >= 1 && key <= LETTERS)
		return snprintf(name, KEY_NAME_SIZE, "ctrl-%c", 'a' + key - 1);
	if (key >= SCANOUT_KEY_F1 && key <= SCANOUT_KEY_F12)
		return snprintf(name, KEY_NAME_SIZE, "f%u", key - SCANOUT_KEY_F1 + 1);
	if (!key || key >= SCANOUT_KEY_UP)
		return false;
	name[utf8_encode(key, name)] = '\0';
	utf8_make_plain(name);
	return key == '?' || *name != '?';
}

bool key_parse(const char *name, uint32_t *key, struct scanout_error *error)
{
	size_t length = strlen(name);
	char known[KEY_NAME_SIZE];
	struct list all = { 0 };

	if (length && utf8_decode(name, length, key) == length && *key != UTF8_INVALID)
		return true;
	for (*key = 1; *key <= LETTERS; ++*key) {
		snprintf(known, sizeof(known), "ctrl-%c", 'a' + *key - 1);
		if (word_equals(name, known))
			return true;
	}
	for (*key = SCANOUT_KEY_F1; *key <= SCANOUT_KEY_F12; ++*key)
		if (key_name(*key, known) && word_equals(name, known))
			return true;
	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		*key = words[i].key;
		if (word_equals(name, words[i].name))
			return true;
		list_add(&all, "%s", words[i].name);
	}
	return refuse(error,
		      "'%.80s' is not a key; "
		      "give one character, a name such as ctrl-a or f1, or one of: %s",
		      name, all.text);
}
