// SPDX-License-Identifier: MIT
/*
 * Each side adds, with the sign of its direction, the area to its right. The sums are whole
 * numbers, so it makes no difference at which column they start.
 */
#include <stdlib.h>
#include <string.h>

#include "raster/coverage.h"

#define WHOLE 4096

/*
 * This adds to `steps` how much more of each pixel in row y is right of the side than of the last.
 */
static void add_side(int64_t *steps, struct scanout_rect area, int y, struct scanout_point from,
		     struct scanout_point to)
{
	double enter = CLAMP(from.y, y, y + 1), leave = CLAMP(to.y, y, y + 1);
	double slope = (to.x - from.x) / (to.y - from.y);
	double middle = from.x + ((enter + leave) / 2 - from.y) * slope;
	double run = fabs((leave - enter) * slope);
	int height = (int)((leave - y) * WHOLE) - (int)((enter - y) * WHOLE), before = 0;
	int right = area.x + area.width, x = floor_within(middle - run / 2, area.x, right);

	for (; x < right && before != height; x++) {
		int share = (int)(height * edge_coverage(x + 0.5 - middle, 1, run));

		steps[x - area.x] += share - before;
		before = share;
	}
}

/* A side is always followed downwards, so that two polygons agree on one that they share. */
static void add_hard_side(int64_t *steps, struct scanout_rect area, int y,
			  struct scanout_point from, struct scanout_point to)
{
	struct scanout_point top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
	double crossing = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
	int x = floor_within(ceil(crossing - 0.5), area.x, area.x + area.width);

	if (top.y <= y + 0.5 && y + 0.5 < bottom.y && x < area.x + area.width)
		steps[x - area.x] += from.y < to.y ? WHOLE : -WHOLE;
}

static struct scanout_point corner(const struct path *path, size_t i)
{
	return (struct scanout_point){ kept_near(path->points[i].x), kept_near(path->points[i].y) };
}

static void cover_polygon(const void *shape, struct tile *tile)
{
	const struct path *path = shape;
	struct scanout_rect area = tile->area;
	int64_t steps[TILE_MAX_WIDTH];

	for (int y = area.y; y < area.y + area.height; y++) {
		uint8_t *coverage = tile_span(tile, y, area.x, area.x + area.width);
		int64_t sum = 0;

		memset(steps, 0, (size_t)area.width * sizeof(*steps));
		for (size_t i = 0, last = path->count - 1; i < path->count; last = i++) {
			double from = path->points[last].y, to = path->points[i].y;

			if (MIN(from, to) < y + 1 && MAX(from, to) > y && from != to)
				(path->hard ? add_hard_side : add_side)(
					steps, area, y, corner(path, last), corner(path, i));
		}
		for (int i = 0; i < area.width; i++) {
			sum += steps[i];
			coverage[i] = (uint8_t)((MIN(llabs(sum), WHOLE) * 255 + WHOLE / 2) / WHOLE);
		}
	}
}

struct figure polygon_figure(const struct path *path, struct scanout_color color)
{
	return (struct figure){ .extent = extent_around(path->points, path->count, 0),
				.shape = path,
				.cover = cover_polygon,
				.color = color };
}

void scanout_draw_polygon(struct scanout_canvas *canvas, const struct scanout_point *points,
			  size_t count, struct scanout_color color,
			  const struct scanout_shape_options *options)
{
	struct path path = { points, count, options && options->hard_edges };
	struct figure figure = polygon_figure(&path, color);

	for (size_t i = 0; i < count; i++)
		if (!isfinite(points[i].x) || !isfinite(points[i].y))
			return;
	figure_draw(canvas, &figure);
}

void scanout_fill_polygon(struct scanout_canvas *canvas, const struct scanout_point *points,
			  size_t count, struct scanout_color color)
{
	scanout_draw_polygon(canvas, points, count, color, NULL);
}
