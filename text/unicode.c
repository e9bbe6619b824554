// SPDX-License-Identifier: MIT
/* Character properties from HarfBuzz and FriBidi, and line breaks from libunibreak. */
#include "text/unicode.h"

#include <pthread.h>
#include <stdlib.h>
#include <uchar.h>

#include <fribidi.h>
#include <linebreak.h>

#define NON_JOINER 0x200c
/* Tags spell out the flag of a region. */
#define FIRST_TAG 0xe0020
#define LAST_TAG  0xe007f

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
		return code == NON_JOINER || code == JOINER || is_skin_tone(code) ||
		       within(code, FIRST_TAG, LAST_TAG) ||
		       within(code, 0x1160, 0x11ff); /* Hangul vowels and finals */
	}
}

bool is_skin_tone(uint32_t code)
{
	return within(code, 0x1f3fb, 0x1f3ff);
}

/* Tests Unicode's Emoji_Presentation. The large blocks of pictographs are taken whole. */
static bool is_emoji_by_default(uint32_t code)
{
	static const char32_t single[] = U"⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕🀄🃏🆎";

	for (size_t i = 0; code >= single[0] && single[i]; i++)
		if (code == single[i])
			return true;
	return within(code, 0x2648, 0x2653) || within(code, 0x1f191, 0x1f19a) ||
	       within(code, 0x1f1e6, 0x1faff);
}

bool wants_color(const uint32_t *codes, size_t count)
{
	if (count > 1 && (codes[1] == TEXT_SELECTOR || codes[1] == EMOJI_SELECTOR))
		return codes[1] == EMOJI_SELECTOR;
	return is_emoji_by_default(*codes) || (count > 1 && is_skin_tone(codes[1]));
}

bool may_cut_between(uint32_t before, uint32_t after)
{
	return !extends_cluster(after) && before != JOINER &&
	       hb_unicode_combining_class(hb_unicode_funcs_get_default(), before) !=
		       HB_UNICODE_COMBINING_CLASS_VIRAMA;
}

bool is_space(uint32_t code)
{
	return category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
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
		/* The ranges are those of the variation selectors. */
		return is_skin_tone(code) || within(code, 0xfe00, 0xfe0f) ||
		       within(code, 0xe0100, 0xe01ef);
	}
}

bool is_breaking_space(uint32_t code)
{
	return code == '\t' || (is_space(code) && code != 0xa0 && code != 0x2007 && code != 0x202f);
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
