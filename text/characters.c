// SPDX-License-Identifier: MIT
/* Decodes a string, finds its bidi levels, scripts and faces, and shapes its runs. */
#include "text/characters.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"
#include "text/unicode.h"

/* The most marks on one letter, as in Unicode's stream-safe format. More would only waste time. */
#define MAX_MARKS 30

#define LINE_SEPARATOR	    0x2028
#define PARAGRAPH_SEPARATOR 0x2029

/* Returns the number of code points. If `codes` is NULL, only counts them. */
static int decode(const char *string, uint32_t *codes)
{
	int count = 0, marks = 0;

	for (size_t left = strlen(string), used; left; string += used, left -= used) {
		uint32_t code;

		used = utf8_decode(string, left, &code);
		marks = extends_cluster(code) ? marks + 1 : 0;
		if (marks > MAX_MARKS || (code == '\r' && string[1] == '\n'))
			continue;
		if (code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR) {
			code = '\n';
		} else if (code >= 0x80 && code < 0xa0) {
			code = UTF8_INVALID;
		} else if ((code < ' ' && code != '\n' && code != '\t') || code == 0x7f) {
			/* Caret notation, as a terminal echoes it, which any font can show. */
			if (codes)
				codes[count] = '^';
			count++;
			code ^= 0x40;
		}
		if (codes)
			codes[count] = code;
		count++;
	}
	if (codes)
		codes[count] = '\n';
	return count + 1;
}

struct range range_until(const struct characters *characters, struct range range, uint32_t code)
{
	int end = range.start;

	while (end < range.end && characters->codes[end] != code)
		end++;
	return (struct range){ range.start, end };
}

static bool find_levels(struct characters *characters, struct range paragraph)
{
	int start = paragraph.start, length = paragraph.end - start;
	FriBidiBracketType *brackets = calloc((size_t)length + 1, sizeof(*brackets));
	FriBidiCharType *types = characters->types + start;
	FriBidiParType direction = FRIBIDI_PAR_ON;
	bool done;

	if (!brackets)
		return false;
	fribidi_get_bidi_types(characters->codes + start, length, types);
	fribidi_get_bracket_types(characters->codes + start, length, types, brackets);
	done = fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction,
						   characters->levels + start);
	free(brackets);
	for (int i = start; i <= paragraph.end; i++)
		characters->list[i].from_right = FRIBIDI_IS_RTL(direction);
	return done;
}

/* Spaces, digits and marks go with the script before them, or at the start with the first. */
static void find_scripts(struct characters *characters, struct range paragraph)
{
	hb_script_t current = HB_SCRIPT_COMMON;

	for (int i = paragraph.start; i < paragraph.end; i++) {
		hb_script_t own = script_of(characters->codes[i]);

		if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED &&
		    own != HB_SCRIPT_UNKNOWN) {
			for (int j = paragraph.start; current == HB_SCRIPT_COMMON && j < i; j++)
				characters->list[j].script = own;
			current = own;
		}
		characters->list[i].script = current;
	}
}

static void find_faces(struct characters *characters, struct range paragraph,
		       struct scanout_fonts *fonts, struct face *wanted, struct style style)
{
	struct face *fallback = wanted;

	for (int start = paragraph.start, end; start < paragraph.end; start = end) {
		uint32_t *codes = characters->codes + start;
		bool is_joined = start > paragraph.start && codes[-1] == JOINER &&
				 characters->list[start - 1].face->has_pictures;
		struct face *face;

		for (end = start + 1; extends_cluster(characters->codes[end]);)
			end++;
		face = fonts_cover(
			fonts, wanted, fallback, codes, (size_t)(end - start),
			is_joined || (!style.hard && wants_color(codes, (size_t)(end - start))),
			style.bold);
		if (face != wanted)
			fallback = face;
		for (int i = start; i < end; i++) {
			characters->list[i].face = face;
			/* The selector shows as nothing. */
			if (is_skin_tone(characters->codes[i]) && !face->has_pictures)
				characters->codes[i] = EMOJI_SELECTOR;
		}
	}
}

bool characters_read(struct characters *characters, const char *string, struct scanout_fonts *fonts,
		     struct face *face, struct style style, struct scanout_error *error)
{
	struct range rest = { 0, decode(string, NULL) };
	size_t count = (size_t)rest.end;

	characters->list = calloc(count, sizeof(*characters->list));
	characters->codes = calloc(count, sizeof(*characters->codes));
	characters->types = calloc(count, sizeof(*characters->types));
	characters->levels = calloc(count, sizeof(*characters->levels));
	characters->order = calloc(count, sizeof(*characters->order));
	if (!characters->list || !characters->codes || !characters->types || !characters->levels ||
	    !characters->order)
		return fail_memory(error);
	characters->count = decode(string, characters->codes);

	while (rest.start < rest.end) {
		struct range paragraph = range_until(characters, rest, '\n');

		if (!find_levels(characters, paragraph))
			return fail_memory(error);
		find_scripts(characters, paragraph);
		find_faces(characters, paragraph, fonts, face, style);
		rest.start = paragraph.end + 1;
	}
	return true;
}

void characters_finish(struct characters *characters)
{
	free(characters->list);
	free(characters->codes);
	free(characters->types);
	free(characters->levels);
	free(characters->order);
}

bool in_same_run(const struct characters *characters, int a, int b)
{
	const struct character *list = characters->list;

	return list[a].face == list[b].face && list[a].script == list[b].script &&
	       characters->levels[a] == characters->levels[b];
}

/* Kerning is rounded to whole pixels, so that a pair of letters looks the same wherever it is. */
static void round_advances(hb_buffer_t *buffer)
{
	unsigned count;
	hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, &count);

	for (unsigned i = 0; i < count; i++)
		positions[i].x_advance = (positions[i].x_advance + SUBPIXELS / 2) & -SUBPIXELS;
}

static void widen_advances(hb_buffer_t *buffer, int more)
{
	unsigned count;
	hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, &count);

	for (unsigned i = 0; more && i < count; i++)
		if (positions[i].x_advance)
			positions[i].x_advance += more;
}

/* A glyph's cluster is the place of its first character in `line`. */
bool shape_run(const struct characters *characters, struct range run, struct range line,
	       struct style style, hb_buffer_t *buffer, struct scanout_error *error)
{
	const struct character *first = &characters->list[run.start];
	bool from_right = FRIBIDI_LEVEL_IS_RTL(characters->levels[run.start]);

	hb_buffer_clear_contents(buffer);
	hb_buffer_set_direction(buffer, from_right ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
	hb_buffer_set_script(buffer, first->script);
	hb_buffer_add_codepoints(buffer, characters->codes + line.start, line.end - line.start,
				 (unsigned)(run.start - line.start), run.end - run.start);
	hb_shape(face_shaper(first->face, style), buffer, NULL, 0);
	widen_advances(buffer, face_thickening(first->face, style));
	if (style.hard)
		round_advances(buffer);
	return hb_buffer_allocation_successful(buffer) || fail_memory(error);
}
