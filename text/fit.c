// SPDX-License-Identifier: MIT
/* Searches for the largest size that fits, and truncates lines with an ellipsis. */
#include "text/fit.h"

#include "base/util.h"
#include "text/unicode.h"
#include "text/wrap.h"

#define TAB_SPACES    8
#define SMALLEST_SIZE (4 * SUBPIXELS)
#define SIZE_STEP     (SUBPIXELS / 8)

int64_t setting_tab_width(const struct setting *setting)
{
	return MAX((int64_t)TAB_SPACES * face_advance(setting->face, ' ', setting->style),
		   SUBPIXELS);
}

static bool check_fit(struct characters *characters, const struct setting *setting, bool *fits,
		      struct scanout_error *error)
{
	struct range rest = { 0, characters->count };
	int left = setting->lines;

	for (struct range paragraph; left >= 0 && rest.start < rest.end;
	     rest.start = paragraph.end + 1) {
		paragraph = range_until(characters, rest, '\n');
		if (paragraph.start == paragraph.end) {
			left -= paragraph.end + 1 < rest.end;
			continue;
		}
		if (!wrap_measure(characters, paragraph, setting->style, setting->fonts->buffer,
				  error))
			return false;
		left -= wrap_count_lines(characters, paragraph, setting->width,
					 setting_tab_width(setting), left);
	}
	*fits = left >= 0;
	return true;
}

/* Shrinking cannot remove a paragraph, so each is allowed a line. */
static int count_paragraphs(const struct characters *characters)
{
	int count = 0;

	for (int i = 0; i < characters->count; i++)
		count += characters->codes[i] == '\n' &&
			 (i + 1 < characters->count || !i || characters->codes[i - 1] != '\n');
	return count;
}

bool fit_by_shrinking(struct characters *characters, struct setting *setting,
		      struct scanout_error *error)
{
	struct setting trial = *setting;
	struct style wanted = setting->style;
	int low = MIN(SMALLEST_SIZE, wanted.size), high = wanted.size;
	bool fits;

	trial.lines = MAX(setting->lines, count_paragraphs(characters));
	if (!check_fit(characters, &trial, &fits, error))
		return false;
	if (fits)
		return true;
	while (high - low > SIZE_STEP) {
		wanted.size = (low + high) / 2;
		trial.style = face_style(setting->face, wanted);
		if (!check_fit(characters, &trial, &fits, error))
			return false;
		*(fits ? &low : &high) = wanted.size;
	}
	wanted.size = low;
	setting->style = face_style(setting->face, wanted);
	return true;
}

/* The ellipsis takes its paragraph's direction, so it is at the left in right-to-left text. */
static void put_ellipsis(struct characters *characters, int at, struct face *face)
{
	characters->codes[at] = ELLIPSIS;
	characters->types[at] = FRIBIDI_TYPE_ON;
	characters->levels[at] = (FriBidiLevel)characters->list[at].from_right;
	characters->list[at].face = face;
	characters->list[at].script = HB_SCRIPT_COMMON;
}

bool fit_with_ellipsis(struct characters *characters, struct range *line,
		       const struct setting *setting, struct scanout_error *error)
{
	struct face *face = fonts_cover(setting->fonts, setting->face, setting->face,
					&(uint32_t){ ELLIPSIS }, 1, false, setting->style.bold);
	int64_t width = setting->width ? setting->width : INT64_MAX,
		tab_width = setting_tab_width(setting);
	int64_t room = width - face_advance(face, ELLIPSIS, setting->style) -
		       face_thickening(face, setting->style);
	hb_buffer_t *buffer = setting->fonts->buffer;

	if (line->start < line->end &&
	    !wrap_measure(characters, *line, setting->style, buffer, error))
		return false;
	/* The last letter may take a wider final form, so the line is measured again. */
	for (;;) {
		line->end = wrap_find_cut(characters, *line, room, tab_width);
		put_ellipsis(characters, line->end++, face);
		if (!wrap_measure(characters, *line, setting->style, buffer, error))
			return false;
		if (line->end - 1 == line->start ||
		    wrap_width(characters, *line, tab_width) <= width)
			return true;
		line->end--;
		room = MIN(room, wrap_width(characters, *line, tab_width) - 1);
	}
}
