// SPDX-License-Identifier: MIT
/* Splits a sprite's rows into opaque and blended runs, and draws from them. */
#include "raster/outline.h"

#include <stdlib.h>
#include <string.h>

struct pixel_run {
	uint16_t start, end;
	bool opaque;
};

/* The number of runs, and of their pixels, before some point. */
struct run_offset {
	size_t run, pixel;
};

struct outline {
	struct pixel_run *runs;
	uint32_t *packed;	   /* optional: the pixels of all the runs, with no gaps */
	struct run_offset first[]; /* Row y has the runs from first[y] up to first[y + 1]. */
};

/* Blended runs are whole vectors where possible, which is fastest for the kernels. */
#define BLOCK 8
/* Opaque pixels are worth a run of their own, to be copied, once they come to this. */
#define LONG_RUN (8 * BLOCK)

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

/* Moves `next` past the row's runs, and stores them if the outline has been allocated. */
static void add_runs(struct outline *outline, struct run_offset *next, const uint32_t *row,
		     int width)
{
	for (int done = 0, x; (x = skip(row, done, width, 0)) < width; next->run++) {
		struct pixel_run run = run_at(row, done, x, width);
		size_t count = (size_t)(run.end - run.start);

		if (outline)
			outline->runs[next->run] = run;
		if (outline && outline->packed)
			memcpy(outline->packed + next->pixel, row + run.start,
			       count * sizeof(*row));
		next->pixel += count;
		done = run.end;
	}
}

struct outline *outline_create(const struct scanout_canvas *sprite, bool packs)
{
	int width = sprite->bounds.width, height = sprite->bounds.height;
	struct run_offset all = { 0 };
	struct outline *outline;

	for (int y = 0; y < height; y++)
		add_runs(NULL, &all, canvas_at(sprite, 0, y), width);
	outline = malloc(sizeof(*outline) + ((size_t)height + 1) * sizeof(*outline->first) +
			 all.run * sizeof(*outline->runs) + packs * all.pixel * sizeof(uint32_t));
	if (!outline)
		return NULL;
	outline->packed = (uint32_t *)&outline->first[height + 1];
	outline->runs = (struct pixel_run *)(outline->packed + packs * all.pixel);
	if (!packs)
		outline->packed = NULL;
	outline->first[0] = (struct run_offset){ 0 };
	for (int y = 0; y < height; y++) {
		outline->first[y + 1] = outline->first[y];
		add_runs(outline, &outline->first[y + 1], canvas_at(sprite, 0, y), width);
	}
	return outline;
}

void compose_sprite(const struct composer *composer, struct scanout_rect area,
		    const struct scanout_canvas *sprite, int x, int y)
{
	const struct outline *outline = sprite->outline;
	const struct kernels *kernel = kernels();
	bool direct = blends_as_it_is(composer);

	for (int row = 0; row < area.height; row++) {
		const struct run_offset *first = &outline->first[y + row];
		const uint32_t *whole = canvas_at(sprite, 0, y + row);
		uint32_t *out = canvas_at(composer->canvas, area.x, area.y + row);
		size_t pixel = first->pixel;

		for (size_t i = first[0].run; i < first[1].run; i++) {
			struct pixel_run run = outline->runs[i];
			int from = MAX(run.start, x), count = MIN(run.end, x + area.width) - from;
			const uint32_t *in =
				outline->packed ? outline->packed + pixel : whole + run.start;

			pixel += (size_t)(run.end - run.start);
			if (count <= 0)
				continue;
			in += from - run.start;
			/* A later row probably has an edge here too, and reads the canvas. */
			if (direct && !run.opaque && row + 2 < area.height)
				__builtin_prefetch(out + composer->canvas->stride / 2 + (from - x));
			if (!direct)
				compose_row(composer, area.x + from - x, area.y + row, in, count);
			else if (run.opaque)
				kernel->move(out + (from - x), in, count);
			else
				kernel->blend(out + (from - x), in, OPACITY_FULL, count);
		}
	}
}
