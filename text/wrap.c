// SPDX-License-Identifier: MIT
/* Measures clusters, and breaks lines greedily. */
#include "text/wrap.h"

#include <stdlib.h>

#include "base/error.h"
#include "text/unicode.h"

#define SOFT_HYPHEN 0xad

static void note_advances(struct character *paragraph, hb_buffer_t *buffer)
{
	unsigned count;
	const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
	const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);

	for (unsigned i = 0; i < count; i++) {
		paragraph[glyphs[i].cluster].starts_cluster = true;
		paragraph[glyphs[i].cluster].advance += positions[i].x_advance;
	}
}

static bool note_breaks(struct characters *characters, struct range paragraph, struct style style,
			struct scanout_error *error)
{
	bool *breaks = find_line_breaks(characters->codes + paragraph.start,
					(size_t)(paragraph.end - paragraph.start));

	if (!breaks)
		return fail_memory(error);
	for (int i = paragraph.start; i < paragraph.end; i++) {
		struct character *character = &characters->list[i];

		character->may_start_line = breaks[i - paragraph.start];
		if (characters->codes[i] == SOFT_HYPHEN)
			character->hyphen_advance = face_advance(character->face, '-', style);
	}
	free(breaks);
	return true;
}

bool wrap_measure(struct characters *characters, struct range paragraph, struct style style,
		  hb_buffer_t *buffer, struct scanout_error *error)
{
	for (int i = paragraph.start; i < paragraph.end; i++) {
		characters->list[i].starts_cluster = false;
		characters->list[i].advance = 0;
	}
	for (struct range run = paragraph; run.start < paragraph.end; run.start = run.end) {
		run.end = run.start + 1;
		while (run.end < paragraph.end && in_same_run(characters, run.start, run.end))
			run.end++;
		if (!shape_run(characters, run, paragraph, style, buffer, error))
			return false;
		note_advances(characters->list + paragraph.start, buffer);
	}
	return note_breaks(characters, paragraph, style, error);
}

static int64_t pen_after(const struct characters *characters, int i, int64_t pen, int64_t tab_width)
{
	return characters->codes[i] == '\t' ? next_tab_stop(pen, tab_width)
					    : pen + characters->list[i].advance;
}

/* Returns where the next line starts. */
static int find_break(const struct characters *characters, struct range rest, int64_t width,
		      int64_t tab_width)
{
	int best = -1;
	bool has_ink = false;
	int64_t pen = 0;

	for (int i = rest.start; i < rest.end; i++) {
		uint32_t code = characters->codes[i];

		if (!characters->list[i].starts_cluster)
			continue;
		if (has_ink && characters->list[i].may_start_line &&
		    (characters->codes[i - 1] != SOFT_HYPHEN ||
		     pen + characters->list[i - 1].hyphen_advance <= width))
			best = i;
		pen = pen_after(characters, i, pen, tab_width);
		if (is_breaking_space(code))
			continue;
		if (pen > width && i > rest.start)
			return best < 0 ? i : best;
		has_ink = true;
	}
	return rest.end;
}

struct range wrap_take_line(struct characters *characters, struct range *rest, int64_t width,
			    int64_t tab_width)
{
	struct range line = { rest->start, find_break(characters, *rest, width, tab_width) };

	rest->start = line.end;
	if (rest->start < rest->end && characters->codes[line.end - 1] == SOFT_HYPHEN)
		characters->codes[line.end - 1] = '-';
	while (line.end > line.start && is_breaking_space(characters->codes[line.end - 1]))
		line.end--;
	return line;
}

int64_t wrap_width(const struct characters *characters, struct range line, int64_t tab_width)
{
	int64_t pen = 0;

	for (int i = line.start; i < line.end; i++)
		pen = pen_after(characters, i, pen, tab_width);
	return pen;
}

int wrap_count_lines(const struct characters *characters, struct range rest, int64_t width,
		     int64_t tab_width, int most)
{
	int count = 0;

	while (count <= most && rest.start < rest.end) {
		struct range line = { rest.start, find_break(characters, rest, width, tab_width) };

		/* A line takes its first cluster whether or not that fits. */
		if (characters->list[line.start].advance > width ||
		    (line.end < rest.end && !characters->list[line.end].may_start_line))
			return most + 1;
		rest.start = line.end;
		count++;
	}
	return count;
}

int wrap_find_cut(const struct characters *characters, struct range line, int64_t width,
		  int64_t tab_width)
{
	const uint32_t *codes = characters->codes;
	int cut = line.start;
	int64_t pen = 0;

	for (int i = line.start; i < line.end && pen <= width; i++) {
		pen = pen_after(characters, i, pen, tab_width);
		if (pen <= width && !is_breaking_space(codes[i]) &&
		    (i + 1 == line.end || (characters->list[i + 1].starts_cluster &&
					   may_cut_between(codes[i], codes[i + 1]))))
			cut = i + 1;
	}
	return cut;
}
