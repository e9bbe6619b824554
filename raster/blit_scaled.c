// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "raster/blit.h"
#include "raster/resampler.h"

static int nearest(int i, int from, int to)
{
	return (int)((int64_t)i * from / to);
}

bool blit_nearest(const struct blit *blit)
{
	const struct view *view = &blit->view;
	struct scanout_rect window = blit->window;
	int first = nearest(window.x, view->width, blit->width);
	int count = nearest(window.x + window.width - 1, view->width, blit->width) - first + 1;
	int *columns = malloc((size_t)window.width * sizeof(*columns));
	uint32_t *row = malloc((size_t)(window.width + count) * sizeof(*row));
	bool allocated = columns && row;

	for (int x = 0; allocated && x < window.width; x++)
		columns[x] = nearest(window.x + x, view->width, blit->width) - first;
	for (int y = 0, held = -1; allocated && y < window.height; y++) {
		int wanted = nearest(window.y + y, view->height, blit->height);

		if (wanted != held)
			kernels()->gather(row,
					  view_row(view, first, wanted, count, row + window.width),
					  columns, window.width);
		held = wanted;
		compose_row(&blit->composer, blit->area.x, blit->area.y + y, row, window.width);
	}
	free(columns);
	free(row);
	return allocated;
}

/* A view, sifted and then smoothly scaled. */
struct stream {
	const struct view *view;
	const struct sieve *sieve;
	struct resampler *resampler;
	int first, count; /* source columns */
	uint32_t *in, *out;
};

static bool stream_open(struct stream *stream, const struct blit *blit, const struct sieve *sieve)
{
	struct resampling job = { blit->view.width, blit->view.height,
				  blit->width,	    blit->height,
				  blit->window,	    blit->composer.rule != COMPOSE_OPAQUE };

	*stream = (struct stream){ .view = &blit->view,
				   .sieve = sieve,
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

	if (view_is_direct(stream->view) && !stream->sieve) {
		resampler_pull_from(stream->resampler, view_at(stream->view, stream->first, 0),
				    stream->view->step_y / 4, out);
		return out;
	}
	while ((y = resampler_wanted(stream->resampler)) != RESAMPLER_READY) {
		const uint32_t *row =
			view_row(stream->view, stream->first, y, stream->count, stream->in);

		if (stream->sieve)
			kernels()->sift(stream->in, row, stream->sieve, stream->count);
		resampler_push(stream->resampler, stream->sieve ? stream->in : row);
	}
	resampler_pull(stream->resampler, out);
	return out;
}

/*
 * A copy that keeps alpha and drops pixels too. How much of the canvas it replaces is not its
 * alpha, so that coverage is scaled beside the picture.
 */
static bool replace_covered(const struct blit *blit, struct stream *picture)
{
	struct sieve sieve = *picture->sieve;
	struct stream coverage;
	bool opened;

	sieve.set_after = ALPHA_MASK;
	opened = stream_open(&coverage, blit, &sieve);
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

	composer.sieve = NULL;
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
	bool drawn = stream_open(&picture, blit, blit->composer.sieve);

	if (drawn && picture.sieve && blit->composer.rule == COMPOSE_REPLACE)
		drawn = replace_covered(blit, &picture);
	else if (drawn)
		compose_stream(blit, &picture);
	stream_close(&picture);
	return drawn;
}
