// SPDX-License-Identifier: MIT
#include "text/unicode.h"

#include <uchar.h>

#include <fribidi.h>

#define ZERO_WIDTH_SPACE 0x200b
#define NON_JOINER	 0x200c
#define JOINER		 0x200d

static bool within(uint32_t code, uint32_t first, uint32_t last)
{
	return code >= first && code <= last;
}

static bool is_one_of(uint32_t code, const char32_t *list)
{
	while (*list && *list != code)
		list++;
	return *list;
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
		       within(code, 0x1160, 0x11ff); /* the later parts of a Hangul syllable */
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
		/* Variation selectors. */
		return within(code, 0xfe00, 0xfe0f) || within(code, 0xe0100, 0xe01ef);
	}
}

bool is_breaking_space(uint32_t code)
{
	return code == '\t' || (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
				!is_one_of(code, U"\u00a0\u2007\u202f"));
}

/* Chinese and Japanese, with their punctuation. Korean has spaces, and wraps at them. */
static bool is_written_without_spaces(uint32_t code)
{
	return within(code, 0x2e80, 0x312f) || within(code, 0x3190, 0x9fff) ||
	       within(code, 0xf900, 0xfaff) || within(code, 0xff00, 0xff9f) ||
	       within(code, 0x20000, 0x3ffff);
}

static bool may_start_line(uint32_t code)
{
	return category_of(code) != HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION &&
	       category_of(code) != HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION &&
	       !is_one_of(code, U"\u00a0\u2060!%,.:;?…、。，．：；！？％・ー〜々ゝゞヽヾ"
				U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ");
}

static bool may_end_line(uint32_t code)
{
	return category_of(code) != HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION &&
	       category_of(code) != HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION &&
	       !is_one_of(code, U"\u00a0\u2060$£¥￥");
}

static bool is_letter(uint32_t code)
{
	hb_unicode_general_category_t category = category_of(code);

	return category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
	       category <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
}

bool may_break_between(uint32_t before, uint32_t after)
{
	if (is_breaking_space(after))
		return false;
	if (is_breaking_space(before) || before == ZERO_WIDTH_SPACE)
		return true;
	if (is_one_of(before, U"-\u2010\u2013\u2014"))
		return is_letter(after);
	return (is_written_without_spaces(before) || is_written_without_spaces(after)) &&
	       may_end_line(before) && may_start_line(after);
}
