// SPDX-License-Identifier: MIT
#include "text/unicode.h"

#include <pthread.h>
#include <stdlib.h>
#include <uchar.h>

#include <fribidi.h>
#include <linebreak.h>

#define NON_JOINER 0x200c
#define JOINER	   0x200d

static bool within(uint32_t code, uint32_t first, uint32_t last)
{
	return code >= first && code <= last;
}

static hb_unicode_general_category_t category_of(uint32_t code)
{
	return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

hb_script_t script_of(uint32_t code)
{
	return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

bool extends_cluster(uint32_t code)
{
	switch (category_of(code)) {
	case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
	case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
	case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
		return true;
	default:
		return code == NON_JOINER || code == JOINER ||
		       within(code, 0x1160, 0x11ff); /* These end a Hangul syllable. */
	}
}

bool is_skin_tone(uint32_t code)
{
	return within(code, 0x1f3fb, 0x1f3ff);
}

bool needs_no_glyph(uint32_t code)
{
	switch (category_of(code)) {
	case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
	case HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR:
		return true;
	case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
		/* The signs that span Arabic numbers are the ones that show. */
		return fribidi_get_bidi_type(code) != FRIBIDI_TYPE_AN;
	default:
		/* These are the variation selectors. */
		return within(code, 0xfe00, 0xfe0f) || within(code, 0xe0100, 0xe01ef);
	}
}

bool is_breaking_space(uint32_t code)
{
	return code == '\t' || (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
				code != 0xa0 && code != 0x2007 && code != 0x202f);
}

/* UAX #14 leaves these choices open, and libunibreak makes them differently in each version. */
static utf32_t tailor(uint32_t code)
{
	static const char32_t small_kana[] = U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶー";

	if (is_breaking_space(code))
		return ' ';
	/* Small kana never start a line, like the mark of repetition. */
	for (size_t i = 0; code >= U'ぁ' && small_kana[i]; i++)
		if (code == small_kana[i])
			return U'々';
	/* Korean wraps at its spaces, like Latin. */
	return script_of(code) == HB_SCRIPT_HANGUL ? 'a' : code;
}

bool *find_line_breaks(const uint32_t *codes, size_t count)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	utf32_t *tailored = calloc(count, sizeof(*tailored));
	char *after = malloc(count);
	bool *before = tailored && after ? calloc(count, sizeof(*before)) : NULL;

	if (before) {
		pthread_once(&once, init_linebreak);
		for (size_t i = 0; i < count; i++)
			tailored[i] = tailor(codes[i]);
		set_linebreaks_utf32(tailored, count, NULL, after);
		for (size_t i = 1; i < count; i++)
			before[i] = after[i - 1] == LINEBREAK_ALLOWBREAK;
	}
	free(tailored);
	free(after);
	return before;
}
