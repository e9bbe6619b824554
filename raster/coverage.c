// SPDX-License-Identifier: MIT
#include "raster/coverage.h"

#include <string.h>

#include "raster/compose.h"

struct extent extent_around(const struct scanout_point *points, size_t count, double margin)
{
	struct extent extent = { INFINITY, INFINITY, -INFINITY, -INFINITY };

	for (const struct scanout_point *point = points; point < points + count; point++)
		if (isfinite(point->x) && isfinite(point->y))
			extent = (struct extent){ MIN(extent.left, point->x - margin),
						  MIN(extent.top, point->y - margin),
						  MAX(extent.right, point->x + margin),
						  MAX(extent.bottom, point->y + margin) };
	return extent;
}

static struct scanout_rect visible_part(struct extent extent, struct scanout_rect clip)
{
	int right = clip.x + clip.width, bottom = clip.y + clip.height;
	int x = floor_within(extent.left, clip.x, right),
	    y = floor_within(extent.top, clip.y, bottom);

	return (struct scanout_rect){ x, y, floor_within(ceil(extent.right), x, right) - x,
				      floor_within(ceil(extent.bottom), y, bottom) - y };
}

static int align_down(int x)
{
	return x & -TILE_ALIGN;
}

static int align_up(int x)
{
	return align_down(x + TILE_ALIGN - 1);
}

static void shade_row(struct scanout_canvas *canvas, const struct figure *figure, int x, int y,
		      const uint8_t *coverage, int count)
{
	struct composer composer = { .canvas = canvas,
				     .rule = COMPOSE_BLEND,
				     .opacity = OPACITY_FULL };
	uint32_t row[TILE_MAX_WIDTH];

	for (int i = 0; i < count; i++) {
		struct scanout_color color = { 0 };

		if (coverage[i])
			color = figure->shade(figure->shading, x + i, y);
		color.a = coverage[i];
		row[i] = scanout_color_to_argb(color);
	}
	compose_row(&composer, x, y, row, count);
}

/* Rows are widened to whole vectors, and left clear for the next tile. */
static void blend_tile(struct scanout_canvas *canvas, const struct figure *figure,
		       struct tile *tile, struct scanout_rect visible)
{
	uint32_t pixel = scanout_color_to_argb(figure->color);

	for (int row = 0; row < tile->area.height; row++) {
		int left = align_down(tile->used[row].left),
		    right = align_up(tile->used[row].right);
		int x = MAX(left, visible.x), count = MIN(right, visible.x + visible.width) - x;
		int y = tile->area.y + row;
		uint8_t *coverage;

		if (left >= right)
			continue;
		coverage = tile_span(tile, y, left, right);
		if (count > 0 && figure->shade)
			shade_row(canvas, figure, x, y, coverage + (x - left), count);
		else if (count > 0)
			compose_coverage(canvas, x, y, coverage + (x - left), pixel, count);
		memset(coverage, 0, (size_t)(right - left));
	}
}

void figure_draw(struct scanout_canvas *canvas, const struct figure *figure)
{
	struct scanout_rect visible = visible_part(figure->extent, canvas->clip);
	int left = align_down(visible.x), right = align_up(visible.x + visible.width);
	int width = MIN(right - left, TILE_MAX_WIDTH), bottom = visible.y + visible.height, rows;
	struct tile tile;

	if (rect_is_empty(visible) || !figure->color.a)
		return;
	rows = MIN(MIN(TILE_BYTES / width, TILE_MAX_ROWS), visible.height);
	tile.canvas = canvas;
	memset(tile.coverage, 0, (size_t)width * (size_t)rows);
	for (int y = visible.y; y < bottom; y += rows) {
		for (int x = left; x < right; x += width) {
			tile.area = (struct scanout_rect){ x, y, MIN(width, right - x),
							   MIN(rows, bottom - y) };
			for (int row = 0; row < rows; row++) {
				tile.used[row].left = right;
				tile.used[row].right = left;
			}
			figure->cover(figure->shape, &tile);
			blend_tile(canvas, figure, &tile, visible);
		}
	}
}
