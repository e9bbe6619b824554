// SPDX-License-Identifier: MIT
/*
 * Paints a view. Items are composed in a band that stays in the CPU's cache, and each band goes to
 * the canvas in one write, which also rotates and converts it. Scanout memory is never read.
 */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/blit.h>

#include "base/error.h"
#include "base/thread.h"
#include "raster/canvas.h"
#include "raster/transfer.h"
#include "scene/damage.h"
#include "scene/difference.h"

/* A band's 256 KiB are half of a small board's second-level cache, and hold the widest row. */
#define BAND_PIXELS 65536
/* Bands for each thread: one to compose in, one for the other view of a fade, and a spare. */
#define BANDS 3
/* A power of two would map all the rows of a rotated band to a few cache sets. */
#define TURNED_WIDTH 272
/* With less than this to do, a thread costs more to start than it saves. */
#define PIXELS_A_THREAD (2 * BAND_PIXELS)

/* Painting only reads the view, so threads can share one part of the canvas. */
struct job {
	const struct scanout_view *view;
	struct scanout_canvas *canvas;
	const struct scanout_paint_options *how;
	const struct scanout_damage *mixed; /* where the two views of a fade differ */
	struct scanout_rect area;
	atomic_int next_row;
};

struct share {
	struct job *job;
	uint32_t *pixels; /* room for BANDS bands */
	pthread_t thread;
	struct scanout_error error;
};

struct scanout_color painter_color(const struct painter *painter, struct scanout_color color)
{
	uint16_t pixel;
	struct scanout_canvas one = canvas_over(&pixel, (struct scanout_rect){ 0, 0, 1, 1 },
						sizeof(pixel), SCANOUT_FORMAT_RGB565);

	/* Dithering leaves alone a colour that the format can hold. */
	if (!painter->for_rgb565 || color.a != 255)
		return color;
	scanout_canvas_set_pixel(&one, 0, 0, color);
	return scanout_canvas_get_pixel(&one, 0, 0);
}

static bool hides(const struct item *item, struct scanout_rect rect)
{
	return item->opaque && rect_equal(rect_intersect(item->bounds, rect), rect);
}

/* The item is painted in full and then mixed with what was there, so its parts fade as one. */
static bool paint_faded(const struct item *item, const struct painter *painter)
{
	struct scanout_canvas *band = painter->canvas;
	struct scanout_rect part = band->clip;
	struct scanout_canvas under = canvas_over(
		painter->spare, part, part.width * (ptrdiff_t)sizeof(uint32_t), band->format);
	struct scanout_blit_options back = { .mode = SCANOUT_BLIT_CONSTANT,
					     .transparency = item->opacity };
	struct painter exact = *painter;

	/* Rounding to RGB565 is pointless here, since the blend would undo it. */
	exact.for_rgb565 = false;
	for (int y = part.y; y < rect_bottom(part); y++)
		memcpy(canvas_at(&under, part.x, y), canvas_at(band, part.x, y),
		       (size_t)under.stride);
	return item->kind->paint(item, &exact) &&
	       scanout_blit(band, &under, part.x, part.y, &back, painter->error);
}

static bool paint_item(const struct item *item, const struct painter *painter)
{
	return item->opacity < 1 ? paint_faded(item, painter) : item->kind->paint(item, painter);
}

static bool compose(const struct scanout_view *view, const struct painter *painter)
{
	struct scanout_canvas *band = painter->canvas;
	size_t first = view->count;

	while (first && !hides(&view->slots[first - 1].item, band->bounds))
		first--;
	if (first)
		first--;
	else
		scanout_canvas_clear(band, scanout_rgb(0, 0, 0));

	for (size_t i = first; i < view->count; i++) {
		const struct item *item = &view->slots[i].item;

		band->clip = rect_intersect(item->bounds, band->bounds);
		if (!rect_is_empty(band->clip) && !paint_item(item, painter))
			return false;
	}
	band->clip = band->bounds;
	return true;
}

static bool mix_in(const struct scanout_paint_options *how, const struct painter *painter,
		   uint32_t *second_band)
{
	struct scanout_blit_options blit = { .mode = SCANOUT_BLIT_CONSTANT,
					     .transparency = 1 - how->mix_share };
	struct scanout_canvas other = *painter->canvas;
	struct painter other_painter = *painter;

	other.pixels = (uint8_t *)second_band;
	other_painter.canvas = &other;
	return compose(how->mix, &other_painter) &&
	       scanout_blit(painter->canvas, &other, other.bounds.x, other.bounds.y, &blit,
			    painter->error);
}

/*
 * Dithering comes last, so that its error is made once however many layers there are. What a
 * picture has of the background's colour stays as flat as the background, or a logo would show a
 * box.
 */
static void dither(const struct scanout_view *view, struct scanout_canvas *band)
{
	struct scanout_color background = { 0 };

	for (size_t i = 0; view && i < view->count; i++) {
		const struct item *item = &view->slots[i].item;

		if (item->flat.a && hides(item, view->screen))
			background = item->flat;
		if (!item->shaded)
			continue;
		canvas_flatten_565(band, item->bounds, background);
		canvas_dither_565(band, item->bounds);
	}
}

static bool paint_band(const struct job *job, struct scanout_rect rows, uint32_t *pixels,
		       struct scanout_error *error)
{
	const struct scanout_paint_options *how = job->how;
	const struct scanout_view *view = job->view;
	struct scanout_canvas *canvas = job->canvas;
	struct scanout_rect part = rect_rotate(rows, canvas->bounds.width, canvas->bounds.height,
					       (4 - how->rotation) % 4);
	struct scanout_canvas band = canvas_over(
		pixels, part, part.width * (ptrdiff_t)sizeof(*pixels), SCANOUT_FORMAT_XRGB8888);
	struct painter painter = { &band, pixels + (BANDS - 1) * (ptrdiff_t)BAND_PIXELS,
				   canvas->format == SCANOUT_FORMAT_RGB565 && !view->grays, error };

	if (!compose(view, &painter) ||
	    (damage_touches(job->mixed, part) && !mix_in(how, &painter, pixels + BAND_PIXELS)))
		return false;
	if (view->grays) {
		canvas_dither_gray(&band, part, view->grays);
	} else if (painter.for_rgb565) {
		dither(view, &band);
		dither(how->mix, &band);
	}
	canvas_transfer(canvas, &band, part, how->rotation);
	return true;
}

/*
 * Each thread takes the next rows when it is free, so a slow one holds up no other. Under rotation
 * a few whole rows would be thin columns of every picture, so it takes more rows and cuts them into
 * nearly square bands.
 */
static void *paint_bands(void *context)
{
	struct share *share = context;
	struct job *job = share->job;
	struct scanout_rect area = job->area, band = area;

	if (rotation_swaps_sides(job->how->rotation))
		band.width = MIN(band.width, TURNED_WIDTH);
	band.height = BAND_PIXELS / band.width;
	while ((band.y = atomic_fetch_add(&job->next_row, band.height)) < rect_bottom(area))
		for (band.x = area.x; band.x < rect_right(area); band.x += band.width)
			if (!paint_band(job, rect_intersect(band, area), share->pixels,
					&share->error))
				return NULL;
	return NULL;
}

/* Avoids aligned_alloc(): glibc cannot reuse its blocks, so the heap would grow without bound. */
static uint32_t *memory_for_bands(struct scanout_canvas **kept, struct scanout_error *error)
{
	if (!*kept)
		*kept = scanout_canvas_create(BAND_PIXELS / 2, 2 * BANDS, SCANOUT_FORMAT_XRGB8888,
					      error);
	return *kept ? scanout_canvas_pixels(*kept) : NULL;
}

/* Failing to start a thread is not an error, since the others take its bands. */
static bool paint_area(struct scanout_view *view, struct job *job, struct scanout_error *error)
{
	int64_t wanted = MIN(rect_area(job->area) / PIXELS_A_THREAD, job->how->threads);
	struct share shares[SCANOUT_MAX_THREADS];
	int count = 0;
	bool done = true;

	do {
		struct share *share = &shares[count];

		share->job = job;
		share->error.code = SCANOUT_OK;
		share->pixels = memory_for_bands(&view->assets->bands[count], count ? NULL : error);
		if (!share->pixels || (count && thread_start(&share->thread, paint_bands, share)))
			break;
	} while (++count < MIN(wanted, SCANOUT_MAX_THREADS));
	if (count)
		paint_bands(shares);
	for (int i = 0; i < count; i++) {
		if (i)
			pthread_join(shares[i].thread, NULL);
		if (shares[i].error.code)
			done = fail(error, shares[i].error.code, "%s", shares[i].error.message);
	}
	return done && count;
}

static bool check_canvas(const struct scanout_view *view, const struct scanout_canvas *canvas,
			 enum scanout_rotation rotation, struct scanout_error *error)
{
	struct scanout_rect turned =
		rect_rotate(view->screen, view->screen.width, view->screen.height, rotation);

	if ((unsigned)rotation > SCANOUT_ROTATE_270)
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_ROTATE value",
			    rotation);
	if (!rect_equal(turned, canvas->bounds))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "the canvas is %dx%d and the view %dx%d; update the view for this size",
			    canvas->bounds.width, canvas->bounds.height, turned.width,
			    turned.height);
	return true;
}

static struct scanout_damage stale_parts(const struct scanout_view *view, int buffer_age)
{
	struct scanout_damage stale = view->damage;

	if (buffer_age != 1 && buffer_age != 2)
		return (struct scanout_damage){ 1, { view->screen } };
	if (buffer_age == 2)
		damage_add_all(&stale, &view->last_damage);
	return stale;
}

bool scanout_view_paint(struct scanout_view *view, struct scanout_canvas *canvas,
			const struct scanout_paint_options *options, struct scanout_damage *damage,
			struct scanout_error *error)
{
	struct scanout_paint_options how = options ? *options : (struct scanout_paint_options){ 0 };
	struct scanout_damage stale, mixed = { 0 };

	if (!check_canvas(view, canvas, how.rotation, error))
		return false;
	if (how.mix)
		view_add_difference(&mixed, view, how.mix);
	damage_add_all(&view->damage, &mixed);
	stale = stale_parts(view, how.buffer_age);
	for (size_t i = 0; i < stale.count; i++) {
		struct scanout_rect area =
			rect_intersect(rect_rotate(stale.rects[i], view->screen.width,
						   view->screen.height, how.rotation),
				       canvas->clip);
		struct job job = { view, canvas, &how, &mixed, area, area.y };

		if (!rect_is_empty(area) && !paint_area(view, &job, error))
			return false;
	}

	if (damage) {
		*damage = how.buffer_age == 2 ? view->damage : stale;
		for (size_t i = 0; i < damage->count; i++)
			damage->rects[i] = rect_rotate(damage->rects[i], view->screen.width,
						       view->screen.height, how.rotation);
	}
	view->last_damage = view->damage;
	/* What a mix has left on the canvas is not the view's own picture. */
	view->damage = mixed;
	return true;
}
