// SPDX-License-Identifier: MIT
/* Box-drawing, block, scan-line and Braille characters, built from rectangles and arcs. */
#include "scene/terminal/box_drawing.h"

#include <scanout/draw.h>

#include "base/util.h"
#include "raster/canvas.h"

enum arm {
	UP,
	RIGHT,
	DOWN,
	LEFT,
	ARMS
};

enum weight {
	NONE,
	LIGHT,
	HEAVY,
	DOUBLE
};

/* The weights of the four arms of each character from U+2500 to U+257F. */
static const char arm_weights[] =
	"0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220 "
	"0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120 "
	"2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212 "
	"0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212 "
	"2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020 "
	"0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130 "
	"3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001 "
	"1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010";

struct pen {
	struct scanout_canvas *cell;
	int width, height;
	int light;
	bool hard_edges;
	enum weight weights[ARMS];
};

int box_line_thickness(int width, int height)
{
	return MAX((MIN(width, height / 2) + 4) / 9, 1);
}

/* Each weight adds as much on either side of a light line, so that all share one middle. */
static int thickness(const struct pen *pen, enum weight weight)
{
	if (weight == HEAVY)
		return pen->light + (pen->light + 1) / 2 * 2;
	return pen->light * (weight == DOUBLE ? 3 : 1);
}

/* Where a line of that thickness starts, across a side of that length. */
static int centred(const struct pen *pen, int side, int thick)
{
	return (side - pen->light) / 2 - (thick - pen->light) / 2;
}

static void set_rect(const struct pen *pen, struct scanout_rect rect, uint8_t alpha)
{
	scanout_canvas_set_clip(pen->cell, &rect);
	scanout_canvas_clear(pen->cell, (struct scanout_color){ .a = alpha });
	scanout_canvas_set_clip(pen->cell, NULL);
}

/* An arm runs from its edge to the far side of a crossing line that is `crossing` thick. */
static struct scanout_rect arm_rect(const struct pen *pen, enum arm arm, int thick, int crossing)
{
	bool is_upright = arm == UP || arm == DOWN;
	int along = is_upright ? pen->height : pen->width;
	int side = centred(pen, is_upright ? pen->width : pen->height, thick);
	int near = centred(pen, along, crossing);
	int start = arm == UP || arm == LEFT ? 0 : near;
	int length = arm == UP || arm == LEFT ? near + crossing : along - near;

	return is_upright ? (struct scanout_rect){ side, start, thick, length }
			  : (struct scanout_rect){ start, side, length, thick };
}

static int crossing_of(const struct pen *pen, enum arm arm)
{
	return thickness(pen, MAX(pen->weights[(arm + 1) % ARMS], pen->weights[(arm + 3) % ARMS]));
}

/* A single line that ends on an unbroken double one stops at the nearer of the two. */
static bool ends_on_double(const struct pen *pen, enum arm arm)
{
	return pen->weights[(arm + 1) % ARMS] == DOUBLE &&
	       pen->weights[(arm + 3) % ARMS] == DOUBLE && !pen->weights[(arm + 2) % ARMS];
}

/* A double line is a band whose middle is cleared, which also opens its corners and junctions. */
static void draw_arms(const struct pen *pen)
{
	for (enum arm arm = UP; arm < ARMS; arm++)
		if (pen->weights[arm] == DOUBLE)
			set_rect(pen, arm_rect(pen, arm, 3 * pen->light, crossing_of(pen, arm)),
				 255);
	for (enum arm arm = UP; arm < ARMS; arm++)
		if (pen->weights[arm] == DOUBLE)
			set_rect(pen, arm_rect(pen, arm, pen->light, pen->light), 0);
	for (enum arm arm = UP; arm < ARMS; arm++) {
		int crossing = ends_on_double(pen, arm) ? -pen->light : crossing_of(pen, arm);

		if (pen->weights[arm] == LIGHT || pen->weights[arm] == HEAVY)
			set_rect(pen,
				 arm_rect(pen, arm, thickness(pen, pen->weights[arm]), crossing),
				 255);
	}
}

static void cut_dashes(const struct pen *pen, int count)
{
	int along = pen->weights[UP] ? pen->height : pen->width, gap = MAX(along / count / 3, 1);

	for (int i = 1; i <= count; i++) {
		int start = along * i / count - gap;

		set_rect(pen,
			 pen->weights[UP] ? (struct scanout_rect){ 0, start, pen->width, gap }
					  : (struct scanout_rect){ start, 0, gap, pen->height },
			 0);
	}
}

/* The corner is a quarter of a ring, between two arms that stop short of the middle. */
static void draw_round_corner(const struct pen *pen)
{
	int across = pen->weights[RIGHT] ? 1 : -1, down = pen->weights[DOWN] ? 1 : -1;
	int left = centred(pen, pen->width, pen->light),
	    top = centred(pen, pen->height, pen->light);
	int radius = MIN(left, top) + pen->light;
	int x = across > 0 ? left + radius : left + pen->light - radius;
	int y = down > 0 ? top + radius : top + pen->light - radius;
	struct scanout_rect quarter = { across > 0 ? x - radius : x, down > 0 ? y - radius : y,
					radius, radius };

	draw_arms(pen);
	set_rect(pen, quarter, 0);
	scanout_canvas_set_clip(pen->cell, &quarter);
	scanout_draw_circle(pen->cell, x, y, radius, INK,
			    &(struct scanout_shape_options){ .stroke = pen->light,
							     .hard_edges = pen->hard_edges });
	scanout_canvas_set_clip(pen->cell, NULL);
}

/* The line runs on past both corners, so that its square ends are cut off by the cell. */
static void draw_diagonal(const struct pen *pen, bool rises)
{
	double width = pen->width, height = pen->height;

	scanout_draw_line(
		pen->cell, -width, rises ? 2 * height : -height, 2 * width,
		rises ? -height : 2 * height, INK,
		&(struct scanout_line_options){ .smooth = !pen->hard_edges, .width = pen->light });
}

static void draw_lines(struct pen *pen, uint32_t code)
{
	for (enum arm arm = UP; arm < ARMS; arm++)
		pen->weights[arm] = (enum weight)(arm_weights[(code - 0x2500) * 5 + arm] - '0');
	if (code >= 0x256d && code <= 0x2570)
		draw_round_corner(pen);
	else
		draw_arms(pen);
	if (code >= 0x2504 && code <= 0x250b)
		cut_dashes(pen, code < 0x2508 ? 3 : 4);
	if (code >= 0x254c && code <= 0x254f)
		cut_dashes(pen, 2);
	if (code == 0x2571 || code == 0x2573)
		draw_diagonal(pen, true);
	if (code == 0x2572 || code == 0x2573)
		draw_diagonal(pen, false);
}

/* The sides are in eighths of the cell, and round alike so that complementary blocks meet. */
static void fill_eighths(const struct pen *pen, int left, int top, int right, int bottom)
{
	int x = (pen->width * left + 4) / 8, y = (pen->height * top + 4) / 8;

	set_rect(pen,
		 (struct scanout_rect){ x, y, (pen->width * right + 4) / 8 - x,
					(pen->height * bottom + 4) / 8 - y },
		 255);
}

static void draw_block(const struct pen *pen, int index)
{
	/* From U+2596 on. The bits are the upper left, upper right, lower left and lower right. */
	static const uint8_t quadrants[] = { 4, 8, 1, 13, 9, 7, 11, 2, 6, 14 };

	if (index == 0x00 || index == 0x14)
		fill_eighths(pen, 0, 0, 8, index ? 1 : 4);
	else if (index <= 0x08)
		fill_eighths(pen, 0, 8 - index, 8, 8);
	else if (index <= 0x0f)
		fill_eighths(pen, 0, 0, 0x10 - index, 8);
	else if (index == 0x10 || index == 0x15)
		fill_eighths(pen, index == 0x10 ? 4 : 7, 0, 8, 8);
	else if (index <= 0x13)
		set_rect(pen, pen->cell->bounds, (uint8_t)((index - 0x10) * 64));
	for (int i = 0; index >= 0x16 && i < 4; i++)
		if (quadrants[index - 0x16] >> i & 1)
			fill_eighths(pen, i % 2 * 4, i / 2 * 4, i % 2 * 4 + 4, i / 2 * 4 + 4);
}

/* Unicode numbers the dots down the first three rows of each column, and the fourth row last. */
static void draw_braille(const struct pen *pen, uint32_t dots)
{
	int side = MAX(MIN(pen->width / 2, pen->height / 4) * 2 / 3, 1);

	for (int dot = 0; dot < 8; dot++) {
		int column = dot < 6 ? dot / 3 : dot - 6, row = dot < 6 ? dot % 3 : 3;

		if (dots >> dot & 1)
			set_rect(pen,
				 (struct scanout_rect){
					 (pen->width * (2 * column + 1) / 2 - side) / 2,
					 (pen->height * (2 * row + 1) / 4 - side) / 2, side, side },
				 255);
	}
}

/* The middle one of the five is U+2500. */
static void draw_scan_line(const struct pen *pen, int index)
{
	int top = (pen->height - pen->light) * (index < 2 ? index : index + 1) / 4;

	set_rect(pen, (struct scanout_rect){ 0, top, pen->width, pen->light }, 255);
}

bool box_draw(struct scanout_canvas *cell, uint32_t code, bool hard_edges)
{
	int width = cell->bounds.width, height = cell->bounds.height;
	struct pen pen = { cell, width, height, box_line_thickness(width, height),
			   .hard_edges = hard_edges };

	if (code >= 0x2500 && code <= 0x257f)
		draw_lines(&pen, code);
	else if (code >= 0x2580 && code <= 0x259f)
		draw_block(&pen, (int)code - 0x2580);
	else if (code >= 0x2800 && code <= 0x28ff)
		draw_braille(&pen, code - 0x2800);
	else if (code >= 0x23ba && code <= 0x23bd)
		draw_scan_line(&pen, (int)code - 0x23ba);
	else
		return false;
	return true;
}
