// SPDX-License-Identifier: MIT
#include "raster/outline.h"

#include <stdlib.h>

struct pixel_run {
	uint16_t start, end;
	bool opaque;
};

struct outline {
	struct pixel_run *runs;
	size_t first[]; /* Row y has the runs from first[y] up to first[y + 1]. */
};

/* What is blended comes in whole cache lines where it can, which the kernels like best. */
#define BLOCK (CACHE_LINE / 4)
/* Opaque pixels are worth a run of their own, to be copied, once they come to this. */
#define LONG_RUN (4 * BLOCK)

static int skip(const uint32_t *row, int x, int width, uint32_t alpha)
{
	while (x < width && row[x] >> 24 == alpha)
		x++;
	return x;
}

static bool starts_long_run(const uint32_t *row, int x, int width)
{
	return x + LONG_RUN <= width && kernels()->alpha_is(row + x, 255, LONG_RUN);
}

/* Pixel x shows, and those from `earliest` up to it are clear. */
static struct pixel_run run_at(const uint32_t *row, int earliest, int x, int width)
{
	int end = x;

	if (starts_long_run(row, x, width))
		return (struct pixel_run){ (uint16_t)x, (uint16_t)skip(row, x, width, 255), true };
	while (end < width && !starts_long_run(row, end, width) &&
	       !kernels()->alpha_is(row + end, 0, MIN(BLOCK, width - end)))
		end += BLOCK;
	if (end > width)
		x = MAX(x - (end - width), earliest);
	return (struct pixel_run){ (uint16_t)x, (uint16_t)MIN(end, width), false };
}

/* This gives how many the row has, and stores them unless `found` is NULL. */
static size_t find_runs(const uint32_t *row, int width, struct pixel_run *found)
{
	size_t count = 0;

	for (int done = 0, x; (x = skip(row, done, width, 0)) < width; count++) {
		struct pixel_run run = run_at(row, done, x, width);

		if (found)
			found[count] = run;
		done = run.end;
	}
	return count;
}

struct outline *outline_create(const struct scanout_canvas *sprite)
{
	int width = sprite->bounds.width, height = sprite->bounds.height;
	struct outline *outline;
	size_t count = 0;

	for (int y = 0; y < height; y++)
		count += find_runs(canvas_at(sprite, 0, y), width, NULL);
	outline = malloc(sizeof(*outline) + ((size_t)height + 1) * sizeof(*outline->first) +
			 count * sizeof(*outline->runs));
	if (!outline)
		return NULL;
	outline->runs = (struct pixel_run *)&outline->first[height + 1];
	outline->first[0] = 0;
	for (int y = 0; y < height; y++)
		outline->first[y + 1] =
			outline->first[y] + find_runs(canvas_at(sprite, 0, y), width,
						      outline->runs + outline->first[y]);
	return outline;
}

void compose_sprite(const struct composer *composer, struct scanout_rect area,
		    const struct scanout_canvas *sprite, int x, int y)
{
	const struct scanout_canvas *canvas = composer->canvas;
	const struct outline *outline = sprite->outline;
	bool direct =
		canvas->format == SCANOUT_FORMAT_XRGB8888 && composer->opacity == OPACITY_FULL;
	const struct kernels *kernel = kernels();

	for (int row = 0; row < area.height; row++) {
		const struct pixel_run *last = outline->runs + outline->first[y + row + 1];
		const uint32_t *in = canvas_at(sprite, x, y + row);
		uint32_t *out = direct ? canvas_at(canvas, area.x, area.y + row) : NULL;

		for (const struct pixel_run *at = outline->runs + outline->first[y + row];
		     at < last; at++) {
			int start = MAX(at->start - x, 0),
			    count = MIN(at->end - x, area.width) - start;

			if (count <= 0)
				continue;
			if (!direct)
				compose_row(composer, area.x + start, area.y + row, in + start,
					    count);
			else if (at->opaque)
				kernel->move(out + start, in + start, count);
			else
				kernel->blend(out + start, in + start, OPACITY_FULL, count);
		}
	}
}
