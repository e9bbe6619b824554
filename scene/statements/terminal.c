// SPDX-License-Identifier: MIT
/* The `terminal` statement shows the player's cells in a box. */
#include "scene/statements/terminal.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "raster/canvas.h"
#include "raster/pixel.h"
#include "scene/damage.h"
#include "scene/terminal/cell_font.h"

#define USUAL_FONT  "monospace"
#define USUAL_COLOR scanout_rgb(229, 229, 229)
/* The usual size shrinks to leave room for 80 columns, but not below what can be read. */
#define USUAL_EMS_ACROSS 51
#define LEAST_USUAL_SIZE 10

/* A cell as it is painted. It stays inside its own pixels, so it can be repainted alone. */
struct painted_cell {
	struct cell_glyph *glyph; /* NULL for a blank */
	struct scanout_color color, background;
};

struct terminal_box {
	struct asset *fonts, *font;
	struct grid_size size;
	int cell_width, cell_height;
	struct scanout_color color;
	struct scanout_rect shown;  /* the columns and rows that are not clipped away */
	struct painted_cell *cells; /* of those, row by row */
};

struct grid_size terminal_size(const struct item *item)
{
	const struct terminal_box *box = item->kind == &terminal_kind ? item->data : NULL;

	return box ? box->size : (struct grid_size){ 0 };
}

static int luma(struct scanout_color color)
{
	return (int)pixel_gray(scanout_color_to_argb(color));
}

static struct scanout_color white_if(bool is_white)
{
	return is_white ? scanout_rgb(255, 255, 255) : scanout_rgb(0, 0, 0);
}

/* Dithered letters cannot be read, so the lighter of the two colours becomes white. */
static void make_mono(struct painted_cell *cell, struct scanout_color usual)
{
	int lighter_by = luma(cell->color) - luma(cell->background);

	if (!cell->background.a) {
		cell->color = white_if(luma(usual) >= 128);
	} else if (lighter_by) {
		cell->color = white_if(lighter_by > 0);
		cell->background = white_if(lighter_by < 0);
	} else {
		cell->color = cell->background = white_if(luma(cell->color) >= 128);
	}
}

static struct painted_cell choose_colors(const struct scanout_cell *cell,
					 struct scanout_color usual, bool mono)
{
	struct painted_cell painted = { NULL, cell->color.a ? cell->color : usual,
					cell->background };

	if (mono)
		make_mono(&painted, usual);
	if (!(cell->style & SCANOUT_CELL_INVERSE))
		return painted;
	return (struct painted_cell){ NULL,
				      painted.background.a ? painted.background
							   : white_if(luma(usual) < 128),
				      painted.color };
}

static bool covers_next(const struct cell_grid *grid, int column, int row)
{
	return cell_grid_at(grid, column, row)->style & SCANOUT_CELL_WIDE &&
	       column + 1 < grid->size.columns && !cell_grid_at(grid, column + 1, row)->codes[0];
}

static bool lay_out_cell(struct painted_cell *painted, const struct args *args,
			 const struct terminal_box *box, const struct typeface *typeface,
			 int column, int row)
{
	const struct cell_grid *grid = args->assets->cells;
	bool is_right_half = covers_next(grid, column - 1, row);
	const struct scanout_cell *cell = cell_grid_at(grid, column - is_right_half, row);
	uint32_t rules = cell->style & (SCANOUT_CELL_UNDERLINE | SCANOUT_CELL_STRIKE);
	struct cell_key key = { .style = rules | (cell->style & SCANOUT_CELL_BOLD) };

	*painted = choose_colors(cell, box->color, args->mono);
	if ((!cell->codes[0] || cell->codes[0] == ' ') && !cell->codes[1] && !rules) {
		painted->color = (struct scanout_color){ 0 };
		return true;
	}
	memcpy(key.codes, cell->codes, sizeof(key.codes));
	if (is_right_half || covers_next(grid, column, row))
		key.style |= SCANOUT_CELL_WIDE | (is_right_half ? CELL_RIGHT_HALF : 0);
	return (painted->glyph =
			cell_font_use_glyph(box->font->object, &key, typeface, args->error));
}

/* The columns and rows that meet a part of the screen. */
static struct scanout_rect cells_within(const struct item *item, struct scanout_rect part)
{
	const struct terminal_box *box = item->data;
	struct scanout_rect pixels = rect_intersect(part, item->bounds), cells = { 0 };

	if (rect_is_empty(pixels))
		return cells;
	cells.x = (pixels.x - item->box.x) / box->cell_width;
	cells.y = (pixels.y - item->box.y) / box->cell_height;
	cells.width = (pixels.x + pixels.width - 1 - item->box.x) / box->cell_width + 1 - cells.x;
	cells.height =
		(pixels.y + pixels.height - 1 - item->box.y) / box->cell_height + 1 - cells.y;
	return cells;
}

static struct scanout_rect pixels_of_run(const struct item *item, int column, int row, int count)
{
	const struct terminal_box *box = item->data;

	return (struct scanout_rect){ item->box.x + column * box->cell_width,
				      item->box.y + row * box->cell_height, count * box->cell_width,
				      box->cell_height };
}

static struct painted_cell *painted_at(const struct terminal_box *box, int column, int row)
{
	return &box->cells[(row - box->shown.y) * box->shown.width + column - box->shown.x];
}

static bool lay_out_cells(struct args *args, struct item *item, const struct typeface *typeface)
{
	struct terminal_box *box = item->data;
	struct scanout_rect shown;

	item->bounds = pixels_of_run(item, 0, 0, box->size.columns);
	item->bounds.height *= box->size.rows;
	item->bounds = rect_intersect(item->bounds, item->box);
	shown = cells_within(item, args->place.clip);
	if (!(box->cells =
		      allocate(((size_t)rect_area(shown) + 1) * sizeof(*box->cells), args->error)))
		return false;
	box->shown = shown;
	for (int row = shown.y; row < rect_bottom(shown); row++)
		for (int column = shown.x; column < rect_right(shown); column++)
			if (!lay_out_cell(painted_at(box, column, row), args, box, typeface, column,
					  row))
				return false;
	return true;
}

static int cell_side(int length, int count)
{
	return count ? CLAMP(length / count, 1, MAX_CELL_SIDE) : 0;
}

static int cell_count(int length, int side, int asked)
{
	return asked ? asked : CLAMP(length / side, 1, SCANOUT_MAX_CELLS_A_SIDE);
}

/* An empty variable leaves an option out, so that one scene can offer them all. */
static const struct word *given_option(const struct args *args, const char *name)
{
	return is_given(option(args, name)) ? option(args, name) : NULL;
}

static int read_count(struct args *args, const char *name)
{
	return (int)read_integer(args, given_option(args, name), 1, SCANOUT_MAX_CELLS_A_SIDE, 0);
}

static struct cell_request read_request(struct args *args, struct item *item)
{
	struct terminal_box *box = item->data;
	struct grid_size *asked = &box->size;
	double usual = MIN(USUAL_SIZE_SHARE * MIN(args->screen.width, args->screen.height),
			   (double)item->box.width / USUAL_EMS_ACROSS);
	double size = read_length(args, given_option(args, "size"), AXIS_SHORTER,
				  MAX(floor(usual), LEAST_USUAL_SIZE));

	*asked = (struct grid_size){ read_count(args, "columns"), read_count(args, "rows") };
	if (size > MAX_CELL_SIDE)
		args_reject(args, option(args, "size"), "is over the limit of %d pixels",
			    MAX_CELL_SIDE);
	if (given_option(args, "size") || (!asked->columns && !asked->rows))
		size = CLAMP(round(size), 1, MAX_CELL_SIDE);
	else
		size = 0;
	return (struct cell_request){ cell_side(item->box.width, asked->columns),
				      cell_side(item->box.height, asked->rows), (int)size,
				      !read_smooth(args, !args->mono) };
}

/* With no monospaced font installed, the built-in one is fitted to the cells. */
static bool find_font(struct args *args, struct item *item, struct cell_request request,
		      struct typeface *typeface)
{
	const struct word *font = given_option(args, "font");
	struct terminal_box *box = item->data;
	bool is_found = typeface_find(typeface, args, item, font ? font->text : NULL);

	box->fonts = typeface->fonts;
	if (is_found && !font) {
		typeface->name = USUAL_FONT;
		if ((box->font = cell_font_use(args->assets, typeface, request, NULL)))
			return true;
		typeface->name = NULL;
	}
	return is_found &&
	       (box->font = cell_font_use(args->assets, typeface, request, args->error));
}

static void lay_out_terminal(struct args *args, struct item *item)
{
	struct terminal_box *box = item_allocate(item, args, sizeof(*box));
	const struct word *color = given_option(args, "color");
	const struct cell_font *font;
	struct cell_request request;
	struct typeface typeface;

	if (!box)
		return;
	item->box = read_box(args, args->words);
	request = read_request(args, item);
	box->color = color ? read_color(args, color) : USUAL_COLOR;
	if (!WITH_TEXT || args->failed || args_only_checking(args))
		return;
	item->frame = cell_grid_revision(args->assets->cells);
	if ((args->failed = !find_font(args, item, request, &typeface)))
		return;
	font = box->font->object;
	box->cell_width = font->metrics.width;
	box->cell_height = font->metrics.height;
	box->size.columns = cell_count(item->box.width, box->cell_width, box->size.columns);
	box->size.rows = cell_count(item->box.height, box->cell_height, box->size.rows);
	args->failed = !lay_out_cells(args, item, &typeface);
}

static bool have_one_background(const struct painted_cell *a, const struct painted_cell *b)
{
	return !memcmp(&a->background, &b->background, sizeof(a->background));
}

static void paint_row(const struct item *item, const struct painter *painter, int first, int row,
		      int count)
{
	const struct painted_cell *cells = painted_at(item->data, first, row);

	for (int start = 0, end; start < count; start = end) {
		end = start + 1;
		while (end < count && have_one_background(&cells[start], &cells[end]))
			end++;
		if (cells[start].background.a)
			scanout_fill_rect(painter->canvas,
					  pixels_of_run(item, first + start, row, end - start),
					  painter_color(painter, cells[start].background));
	}
	for (int i = 0; i < count; i++) {
		struct scanout_rect place = pixels_of_run(item, first + i, row, 1);

		if (cells[i].glyph)
			cell_glyph_draw(cells[i].glyph, painter->canvas, place.x, place.y,
					painter_color(painter, cells[i].color));
	}
}

static bool paint_terminal(const struct item *item, const struct painter *painter)
{
	struct scanout_rect cells = cells_within(item, painter->canvas->clip);

	for (int row = cells.y; WITH_TEXT && row < rect_bottom(cells); row++)
		paint_row(item, painter, cells.x, row, cells.width);
	return true;
}

static bool paint_alike(const struct painted_cell *a, const struct painted_cell *b)
{
	return a->glyph == b->glyph && !memcmp(&a->color, &b->color, sizeof(a->color)) &&
	       have_one_background(a, b);
}

/* Each row's damage runs from its first changed cell to its last. */
static bool terminal_difference(const struct item *a, const struct item *b,
				struct scanout_damage *parts)
{
	const struct terminal_box *one = a->data, *other = b->data;
	struct scanout_rect shown = one->shown;

	if (one->font != other->font || !rect_equal(a->box, b->box) ||
	    !rect_equal(shown, other->shown))
		return false;
	for (int row = shown.y; row < rect_bottom(shown); row++) {
		const struct painted_cell *old = painted_at(one, shown.x, row);
		const struct painted_cell *new = painted_at(other, shown.x, row);
		int start = 0, end = shown.width;

		while (start < end && paint_alike(&old[start], &new[start]))
			start++;
		while (start < end && paint_alike(&old[end - 1], &new[end - 1]))
			end--;
		damage_add(parts, pixels_of_run(a, shown.x + start, row, end - start));
	}
	return true;
}

static void release_terminal(void *data)
{
	struct terminal_box *box = data;

	for (int64_t i = 0; i < rect_area(box->shown); i++)
		cell_glyph_release(box->cells[i].glyph);
	free(box->cells);
	asset_release(box->font);
	asset_release(box->fonts);
}

const struct kind terminal_kind = {
	.name = "terminal",
	.usage = "X Y W H",
	.arguments = 4,
	.options = { "size", "columns", "rows", "font", "color", "anchor", "smooth" },
	.lay_out = lay_out_terminal,
	.paint = paint_terminal,
	.difference = terminal_difference,
	.release = release_terminal,
};
