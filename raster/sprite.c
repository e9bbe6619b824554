// SPDX-License-Identifier: MIT
#include "raster/sprite.h"

#include <stdlib.h>

#include "base/error.h"
#include "raster/blit.h"

/* What is blended comes in whole cache lines where it can, which the kernels like best. */
#define BLOCK (CACHE_LINE / 4)
/* Opaque pixels are worth a stretch of their own, to be copied, once they come to this. */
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
static struct stretch stretch_at(const uint32_t *row, int earliest, int x, int width)
{
	int end = x;

	if (starts_long_run(row, x, width))
		return (struct stretch){ (uint16_t)x, (uint16_t)skip(row, x, width, 255), true };
	while (end < width && !starts_long_run(row, end, width) &&
	       !kernels()->alpha_is(row + end, 0, MIN(BLOCK, width - end)))
		end += BLOCK;
	if (end > width)
		x = MAX(x - (end - width), earliest);
	return (struct stretch){ (uint16_t)x, (uint16_t)MIN(end, width), false };
}

/* Gives how many the row has, and stores them unless `found` is NULL. */
static size_t find_stretches(const uint32_t *row, int width, struct stretch *found)
{
	size_t count = 0;

	for (int done = 0, x; (x = skip(row, done, width, 0)) < width; count++) {
		struct stretch stretch = stretch_at(row, done, x, width);

		if (found)
			found[count] = stretch;
		done = stretch.end;
	}
	return count;
}

static struct outline *trace_outline(const struct scanout_canvas *sprite)
{
	int width = sprite->bounds.width, height = sprite->bounds.height;
	struct outline *outline;
	size_t count = 0;

	for (int y = 0; y < height; y++)
		count += find_stretches(canvas_at(sprite, 0, y), width, NULL);
	outline = malloc(sizeof(*outline) + ((size_t)height + 1) * sizeof(*outline->first) +
			 count * sizeof(*outline->stretches));
	if (!outline)
		return NULL;
	outline->stretches = (struct stretch *)&outline->first[height + 1];
	outline->first[0] = 0;
	for (int y = 0; y < height; y++)
		outline->first[y + 1] =
			outline->first[y] + find_stretches(canvas_at(sprite, 0, y), width,
							   outline->stretches + outline->first[y]);
	return outline;
}

bool sprite_freeze(struct scanout_canvas *canvas, struct scanout_error *error)
{
	canvas->outline = trace_outline(canvas);
	canvas->clip = (struct scanout_rect){ 0 };
	return canvas->outline || fail_memory(error);
}

struct scanout_canvas *scanout_sprite_create(const struct scanout_canvas *image,
					     const struct scanout_blit_options *options,
					     struct scanout_error *error)
{
	struct scanout_blit_options how = options ? *options : (struct scanout_blit_options){ 0 };
	struct scanout_rect crop = blit_crop(image, &how);
	struct scanout_canvas *sprite;

	/* Onto a canvas with alpha, a copy would keep the alpha that it is meant to ignore. */
	if (how.mode == SCANOUT_BLIT_COPY) {
		how.mode = SCANOUT_BLIT_CONSTANT;
		how.transparency = 0;
	}
	if (rotation_swaps_sides(how.rotation))
		crop = (struct scanout_rect){ 0, 0, crop.height, crop.width };
	sprite = scanout_canvas_create(how.width ? how.width : crop.width,
				       how.height ? how.height : crop.height,
				       SCANOUT_FORMAT_ARGB8888, error);
	if (sprite && scanout_blit(sprite, image, 0, 0, &how, error) &&
	    sprite_freeze(sprite, error))
		return sprite;
	scanout_canvas_destroy(sprite);
	return NULL;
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
		const struct stretch *last = outline->stretches + outline->first[y + row + 1];
		const uint32_t *in = canvas_at(sprite, x, y + row);
		uint32_t *out = direct ? canvas_at(canvas, area.x, area.y + row) : NULL;

		for (const struct stretch *at = outline->stretches + outline->first[y + row];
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
