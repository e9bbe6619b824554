// SPDX-License-Identifier: MIT
/* Chooses the kernel for each rule and canvas format, and feeds it rows or tiles. */
#include "raster/compose.h"

#include "raster/dither.h"

/* This many pixels go through a buffer on the stack at a time. */
#define CHUNK 256
/* A turned picture is read in tiles, each a cache line of the source deep. */
#define TILE_WIDTH  256
#define TILE_HEIGHT 16

static void onto_xrgb(const struct composer *composer, uint32_t *out, const uint32_t *row,
		      int count)
{
	if (hides_canvas(composer))
		kernels()->copy(out, row, count);
	else if (composer->rule == COMPOSE_OPAQUE)
		kernels()->mix(out, out, row, alpha_faded(255, composer->opacity), count);
	else
		kernels()->blend(out, row, composer->opacity, count);
}

static void onto_argb(const struct composer *composer, uint32_t *out, const uint32_t *row,
		      int count)
{
	uint32_t set = composer->rule == COMPOSE_OPAQUE ? ALPHA_MASK : 0;

	if (hides_canvas(composer) || kernels()->alpha_is(out, 255, count))
		onto_xrgb(composer, out, row, count);
	else
		kernels()->over(out, row, set, composer->opacity, count);
}

static void onto_565(const struct composer *composer, int x, int y, const uint32_t *row, int count)
{
	static const uint32_t rounding[8] = { THRESHOLD_ROUND, THRESHOLD_ROUND, THRESHOLD_ROUND,
					      THRESHOLD_ROUND, THRESHOLD_ROUND, THRESHOLD_ROUND,
					      THRESHOLD_ROUND, THRESHOLD_ROUND };
	const uint32_t *thresholds = composer->dither ? dither_565_thresholds(x, y) : rounding;
	const struct kernels *kernel = kernels();
	uint16_t *out = canvas_at(composer->canvas, x, y);
	uint32_t wide[CHUNK];

	if (hides_canvas(composer)) {
		kernel->pack_565(out, row, thresholds, count);
	} else if (composer->rule == COMPOSE_BLEND) {
		kernel->blend_565(out, row, composer->opacity, thresholds, count);
	} else {
		for (int i = 0; i < count; i += CHUNK) {
			int length = MIN(CHUNK, count - i);

			kernel->unpack_565(wide, out + i, length);
			onto_xrgb(composer, wide, row + i, length);
			kernel->pack_565(out + i, wide, thresholds, length);
		}
	}
}

static void write_row(const struct composer *composer, int x, int y, const uint32_t *row, int count)
{
	const struct scanout_canvas *canvas = composer->canvas;

	if (composer->rule == COMPOSE_REPLACE)
		kernels()->move(canvas_at(canvas, x, y), row, count);
	else if (canvas->format == SCANOUT_FORMAT_XRGB8888)
		onto_xrgb(composer, canvas_at(canvas, x, y), row, count);
	else if (canvas->format == SCANOUT_FORMAT_ARGB8888)
		onto_argb(composer, canvas_at(canvas, x, y), row, count);
	else
		onto_565(composer, x, y, row, count);
}

static void write_tested(const struct composer *composer, int x, int y, const uint32_t *row,
			 int count)
{
	struct pixel_test test = *composer->test;
	uint32_t tested[CHUNK];

	if (composer->rule == COMPOSE_BLEND) {
		kernels()->drop(tested, row, &test, count);
		write_row(composer, x, y, tested, count);
		return;
	}
	/* A clear pixel that is kept must be stored, so mark the kept ones. */
	test.set_after = ALPHA_MASK;
	kernels()->drop(tested, row, &test, count);
	for (int i = 0; i < count; i++)
		if (tested[i])
			*(uint32_t *)canvas_at(composer->canvas, x + i, y) = row[i];
}

void compose_row(const struct composer *composer, int x, int y, const uint32_t *row, int count)
{
	if (!composer->test)
		write_row(composer, x, y, row, count);
	else
		for (int i = 0; i < count; i += CHUNK)
			write_tested(composer, x + i, y, row + i, MIN(CHUNK, count - i));
}

void compose_coverage(struct scanout_canvas *canvas, int x, int y, const uint8_t *coverage,
		      uint32_t pixel, int count)
{
	struct composer composer = { .canvas = canvas,
				     .rule = COMPOSE_BLEND,
				     .opacity = OPACITY_FULL };
	uint32_t row[CHUNK];

	if (canvas->format == SCANOUT_FORMAT_XRGB8888) {
		kernels()->stencil(canvas_at(canvas, x, y), coverage, pixel, count);
		return;
	}
	for (int done = 0; done < count; done += CHUNK) {
		int length = MIN(CHUNK, count - done);

		for (int i = 0; i < length; i++)
			row[i] = alpha_covered(pixel >> 24, coverage[done + i]) << 24 |
				 (pixel & RGB_MASK);
		write_row(&composer, x + done, y, row, length);
	}
}

static void compose_tiles(const struct composer *composer, struct scanout_rect area,
			  const struct pixel_grid *grid, int grid_x, int grid_y)
{
	_Alignas(CACHE_LINE) uint32_t tile[TILE_WIDTH * TILE_HEIGHT];

	for (int y = 0; y < area.height; y += TILE_HEIGHT) {
		for (int x = 0, width; x < area.width; x += width) {
			int height = MIN(TILE_HEIGHT, area.height - y);

			/* Tiles end on round columns, so no cache line is written in halves. */
			width = MIN(TILE_WIDTH - ((area.x + x) & (TILE_WIDTH - 1)), area.width - x);
			grid_read(grid,
				  (struct scanout_rect){ grid_x + x, grid_y + y, width, height },
				  tile);
			for (int i = 0; i < height; i++)
				compose_row(composer, area.x + x, area.y + y + i, tile + i * width,
					    width);
		}
	}
}

void compose_grid(const struct composer *composer, struct scanout_rect area,
		  const struct pixel_grid *grid, int grid_x, int grid_y)
{
	if (grid->step_x == -4 && composer->rule == COMPOSE_REPLACE && !composer->test) {
		for (int y = 0; y < area.height; y++)
			kernels()->reverse(canvas_at(composer->canvas, area.x, area.y + y),
					   grid_at(grid, grid_x, grid_y + y), area.width);
		return;
	}
	if (!grid_is_direct(grid)) {
		compose_tiles(composer, area, grid, grid_x, grid_y);
		return;
	}
	if (area.width <= NARROW && blends_as_it_is(composer)) {
		kernels()->blend_rows(canvas_at(composer->canvas, area.x, area.y),
				      composer->canvas->stride / 4, grid_at(grid, grid_x, grid_y),
				      grid->step_y / 4, area.width, area.height);
		return;
	}
	/* Onto other formats, where a row ends matters to the dither or to the choice of loop. */
	if (composer->canvas->format == SCANOUT_FORMAT_XRGB8888 &&
	    canvas_is_seamless(composer->canvas, area.width) &&
	    grid->step_y == composer->canvas->stride)
		area = (struct scanout_rect){ area.x, area.y, area.width * area.height, 1 };
	for (int y = 0; y < area.height; y++) {
		if (area.width <= NARROW && y + ROWS_AHEAD < area.height)
			fetch_row(canvas_at(composer->canvas, area.x, area.y + y + ROWS_AHEAD),
				  area.width * format_bytes(composer->canvas->format));
		compose_row(composer, area.x, area.y + y, grid_at(grid, grid_x, grid_y + y),
			    area.width);
	}
}
