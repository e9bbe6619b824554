// SPDX-License-Identifier: MIT
/* Scaled blits, with the nearest and the smooth filter. */
#include <stdlib.h>

#include "raster/blit.h"
#include "raster/resampler.h"

bool blit_nearest(const struct blit *blit)
{
	const struct pixel_grid *grid = &blit->grid;
	struct scanout_rect window = blit->window;
	int first = nearest_source(window.x, grid->width, blit->width);
	int count =
		nearest_source(window.x + window.width - 1, grid->width, blit->width) - first + 1;
	int *columns = malloc((size_t)window.width * sizeof(*columns));
	uint32_t *row = malloc((size_t)(window.width + count) * sizeof(*row));
	bool allocated = columns && row;

	for (int x = 0; allocated && x < window.width; x++)
		columns[x] = nearest_source(window.x + x, grid->width, blit->width) - first;
	for (int y = 0, held = -1; allocated && y < window.height; y++) {
		int wanted = nearest_source(window.y + y, grid->height, blit->height);

		if (wanted != held)
			kernels()->gather(row,
					  grid_row(grid, first, wanted, count, row + window.width),
					  columns, window.width);
		held = wanted;
		compose_row(&blit->composer, blit->area.x, blit->area.y + y, row, window.width);
	}
	free(columns);
	free(row);
	return allocated;
}

/* A stream tests the rows of a grid and then scales them smoothly. */
struct stream {
	const struct pixel_grid *grid;
	const struct pixel_test *test;
	struct resampler *resampler;
	int first, count; /* the source columns that are read */
	uint32_t *in, *out;
};

static bool stream_open(struct stream *stream, const struct blit *blit,
			const struct pixel_test *test)
{
	struct resampling job = { blit->grid.width, blit->grid.height,
				  blit->width,	    blit->height,
				  blit->window,	    blit->composer.rule != COMPOSE_OPAQUE };

	*stream = (struct stream){ .grid = &blit->grid,
				   .test = test,
				   .resampler = resampler_create(&job) };
	if (!stream->resampler)
		return false;
	resampler_columns(stream->resampler, &stream->first, &stream->count);
	stream->in = malloc((size_t)stream->count * sizeof(uint32_t));
	stream->out = malloc((size_t)blit->window.width * sizeof(uint32_t));
	return stream->in && stream->out;
}

static void stream_close(struct stream *stream)
{
	resampler_destroy(stream->resampler);
	free(stream->in);
	free(stream->out);
}

static const uint32_t *stream_read(struct stream *stream, uint32_t *out)
{
	int y;

	if (grid_is_direct(stream->grid) && !stream->test) {
		resampler_pull_from(stream->resampler, grid_at(stream->grid, stream->first, 0),
				    stream->grid->step_y / 4, out);
		return out;
	}
	while ((y = resampler_wanted(stream->resampler)) != RESAMPLER_READY) {
		const uint32_t *row =
			grid_row(stream->grid, stream->first, y, stream->count, stream->in);

		if (stream->test)
			kernels()->drop(stream->in, row, stream->test, stream->count);
		resampler_push(stream->resampler, stream->test ? stream->in : row);
	}
	resampler_pull(stream->resampler, out);
	return out;
}

/*
 * A copy that keeps alpha and also drops pixels. The share of the canvas that it replaces differs
 * from its alpha, so that coverage is scaled separately.
 */
static bool replace_covered(const struct blit *blit, struct stream *picture)
{
	struct pixel_test test = *picture->test;
	struct stream coverage;
	bool opened;

	test.set_after = ALPHA_MASK;
	opened = stream_open(&coverage, blit, &test);
	for (int y = 0; opened && y < blit->area.height; y++) {
		const uint32_t *row = stream_read(picture, picture->out);
		const uint32_t *covered = stream_read(&coverage, coverage.out);
		uint32_t *out = canvas_at(blit->composer.canvas, blit->area.x, blit->area.y + y);

		for (int x = 0; x < blit->area.width; x++) {
			float left = (float)((out[x] >> 24) * (255 - (covered[x] >> 24))) / 255;

			if (covered[x] >> 24)
				out[x] = pixel_weigh(row[x], (float)(row[x] >> 24), out[x], left);
		}
	}
	stream_close(&coverage);
	return opened;
}

static void compose_stream(const struct blit *blit, struct stream *picture)
{
	struct composer composer = blit->composer;
	struct scanout_rect area = blit->area;
	bool stores = composer.rule != COMPOSE_BLEND && composer.opacity == OPACITY_FULL &&
		      composer.canvas->format != SCANOUT_FORMAT_RGB565;

	composer.test = NULL;
	for (int y = area.y; y < area.y + area.height; y++)
		if (stores)
			stream_read(picture, canvas_at(composer.canvas, area.x, y));
		else
			compose_row(&composer, area.x, y, stream_read(picture, picture->out),
				    area.width);
}

bool blit_smooth(const struct blit *blit)
{
	struct stream picture;
	bool drawn = stream_open(&picture, blit, blit->composer.test);

	if (drawn && picture.test && blit->composer.rule == COMPOSE_REPLACE)
		drawn = replace_covered(blit, &picture);
	else if (drawn)
		compose_stream(blit, &picture);
	stream_close(&picture);
	return drawn;
}
