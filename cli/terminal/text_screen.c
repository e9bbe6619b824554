// SPDX-License-Identifier: MIT
/* Puts, erases and scrolls cells, filling in a line's blank tail only when needed. */
#include "cli/terminal/text_screen.h"

#include <string.h>

#include "base/error.h"

static const struct scanout_cell *cell_at(const struct text_line *line, int column)
{
	return column < line->length ? &line->cells[column] : &line->blank;
}

/* Makes the line's own cells reach at least this far, and returns them. */
static struct scanout_cell *extend(struct text_line *line, int length)
{
	while (line->length < length)
		line->cells[line->length++] = line->blank;
	return line->cells;
}

bool text_screen_init(struct text_screen *screen, int columns, int rows,
		      const struct text_screen *old, int first_row, struct scanout_error *error)
{
	*screen = (struct text_screen){
		calloc((size_t)rows, sizeof(*screen->lines)),
		calloc((size_t)rows * (size_t)columns, sizeof(*screen->memory)), columns, rows
	};
	if (!screen->lines || !screen->memory)
		return fail_memory(error);
	for (int row = 0; row < rows; row++) {
		struct text_line *line = &screen->lines[row];

		line->cells = screen->memory + (size_t)row * (size_t)columns;
		if (first_row + row >= old->rows)
			continue;
		for (; line->length < MIN(columns, old->columns); line->length++)
			line->cells[line->length] =
				*cell_at(&old->lines[first_row + row], line->length);
	}
	return true;
}

void text_screen_finish(struct text_screen *screen)
{
	free(screen->lines);
	free(screen->memory);
}

static void break_wide_before(struct text_line *line, int column)
{
	struct scanout_cell *before;

	if (column < 1 || column > line->length)
		return;
	before = &line->cells[column - 1];
	if (before->style & SCANOUT_CELL_WIDE)
		*before = (struct scanout_cell){ .background = before->background };
}

struct scanout_cell *text_screen_put(struct text_screen *screen, int column, int row,
				     const struct scanout_cell *pen, bool is_wide)
{
	struct scanout_cell *cell;
	struct text_line *line;

	if (column < 0 || column >= screen->columns || row < 0 || row >= screen->rows)
		return NULL;
	line = &screen->lines[row];
	break_wide_before(line, column);
	cell = extend(line, column) + column;
	*cell = *pen;
	line->length = MAX(line->length, column + 1);
	if (is_wide && column + 1 < screen->columns) {
		cell->style |= SCANOUT_CELL_WIDE;
		extend(line, column + 2)[column + 1] =
			(struct scanout_cell){ .background = pen->background };
	}
	return cell;
}

static struct scanout_rect clipped(const struct text_screen *screen, struct scanout_rect area)
{
	int left = CLAMP(area.x, 0, screen->columns), top = CLAMP(area.y, 0, screen->rows);

	return (struct scanout_rect){ left, top, CLAMP(area.width, 0, screen->columns - left),
				      CLAMP(area.height, 0, screen->rows - top) };
}

void text_screen_erase(struct text_screen *screen, struct scanout_rect area,
		       const struct scanout_cell *blank)
{
	area = clipped(screen, area);
	for (int row = area.y; area.width && row < area.y + area.height; row++) {
		struct text_line *line = &screen->lines[row];
		int end = area.x + area.width;

		break_wide_before(line, area.x);
		if (end == screen->columns) {
			extend(line, area.x);
			line->length = area.x;
			line->blank = *blank;
			continue;
		}
		extend(line, end);
		for (int column = area.x; column < end; column++)
			line->cells[column] = *blank;
	}
}

/* Full-width lines trade places, and others have their cells copied. */
static void move_line(struct text_screen *screen, struct scanout_rect area, int to, int from)
{
	struct text_line *target = &screen->lines[to], *source = &screen->lines[from];
	struct text_line spare = *target;
	int end = area.x + area.width;

	if (area.width == screen->columns) {
		*target = *source;
		*source = spare;
	} else {
		memcpy(extend(target, end) + area.x, extend(source, end) + area.x,
		       (size_t)area.width * sizeof(*target->cells));
	}
}

static void scroll_up(struct text_screen *screen, struct scanout_rect area, int up,
		      const struct scanout_cell *blank)
{
	int kept = area.height - abs(up);

	for (int i = 0; i < kept; i++) {
		int row = up > 0 ? area.y + i : area.y + area.height - 1 - i;

		move_line(screen, area, row, row + up);
	}
	area.y += up > 0 ? kept : 0;
	area.height = abs(up);
	text_screen_erase(screen, area, blank);
}

static void scroll_left(struct text_screen *screen, struct scanout_rect area, int left,
			const struct scanout_cell *blank)
{
	int kept = area.width - abs(left);

	for (int row = area.y; row < area.y + area.height; row++) {
		struct scanout_cell *cells =
			extend(&screen->lines[row], area.x + area.width) + area.x;

		memmove(cells + MAX(-left, 0), cells + MAX(left, 0), (size_t)kept * sizeof(*cells));
	}
	area.x += left > 0 ? kept : 0;
	area.width = abs(left);
	text_screen_erase(screen, area, blank);
}

void text_screen_scroll(struct text_screen *screen, struct scanout_rect area, int up, int left,
			const struct scanout_cell *blank)
{
	area = clipped(screen, area);
	if (!area.width || !area.height)
		return;
	if (up)
		scroll_up(screen, area, CLAMP(up, -area.height, area.height), blank);
	if (left)
		scroll_left(screen, area, CLAMP(left, -area.width, area.width), blank);
}

void text_screen_copy(const struct text_screen *screen, struct scanout_cell *cells)
{
	for (int row = 0; row < screen->rows; row++)
		for (int column = 0; column < screen->columns; column++)
			*cells++ = *cell_at(&screen->lines[row], column);
}
