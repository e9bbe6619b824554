// SPDX-License-Identifier: MIT
/*
 * Items are composed in a band that stays in the cache, and each band goes to the canvas in one
 * write, which also turns it and converts it. Scanout memory is never read.
 */
#include "scene/paint.h"

#include <stdlib.h>

#include <scanout/blit.h>

#include "base/error.h"
#include "raster/canvas.h"
#include "raster/transfer.h"
#include "scene/damage.h"
#include "scene/view.h"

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

static bool compose(const struct scanout_view *view, const struct painter *painter)
{
	struct scanout_canvas *band = painter->canvas;
	size_t first = view->count;

	while (first && !hides(&view->items[first - 1], band->bounds))
		first--;
	if (first)
		first--;
	else
		scanout_canvas_clear(band, scanout_rgb(0, 0, 0));

	for (size_t i = first; i < view->count; i++) {
		const struct item *item = &view->items[i];

		band->clip = rect_intersect(item->bounds, band->bounds);
		if (!rect_is_empty(band->clip) && !item->kind->paint(item, painter))
			return false;
	}
	band->clip = band->bounds;
	return true;
}

/* `spare` is memory for a second band. */
static bool mix_in(const struct scanout_paint_options *how, const struct painter *painter,
		   uint32_t *spare)
{
	struct scanout_blit_options blit = { .mode = SCANOUT_BLIT_CONSTANT,
					     .transparency = 1 - how->mix_share };
	struct scanout_canvas other = *painter->canvas;
	struct painter other_painter = *painter;

	other.pixels = (uint8_t *)spare;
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
		const struct item *item = &view->items[i];

		if (item->flat.a && hides(item, view->screen))
			background = item->flat;
		if (!item->shaded)
			continue;
		canvas_flatten_565(band, item->bounds, background);
		canvas_dither_565(band, item->bounds);
	}
}

/* Bands are whole rows of the canvas, whichever way it is turned, so that writes are in order. */
bool view_paint_rect(const struct scanout_view *view, struct scanout_canvas *canvas,
		     struct scanout_rect upright, const struct scanout_paint_options *how,
		     uint32_t *pixels, struct scanout_error *error)
{
	enum scanout_rotation back = (4 - how->rotation) % 4;
	struct scanout_rect rest = rect_intersect(
		rect_rotate(upright, view->screen.width, view->screen.height, how->rotation),
		canvas->clip);

	while (!rect_is_empty(rest)) {
		struct scanout_rect rows = rest, part;
		struct scanout_canvas band;
		struct painter painter = { &band,
					   canvas->format == SCANOUT_FORMAT_RGB565 && !view->grays,
					   error };

		rows.height = MIN(rest.height, BAND_PIXELS / rest.width);
		part = rect_rotate(rows, canvas->bounds.width, canvas->bounds.height, back);
		band = canvas_over(pixels, part, part.width * (ptrdiff_t)sizeof(*pixels),
				   SCANOUT_FORMAT_XRGB8888);
		if (!compose(view, &painter) ||
		    (how->mix && !mix_in(how, &painter, pixels + BAND_PIXELS)))
			return false;
		if (view->grays) {
			canvas_dither_gray(&band, part, view->grays);
		} else if (painter.for_rgb565) {
			dither(view, &band);
			dither(how->mix, &band);
		}
		canvas_transfer(canvas, &band, part, how->rotation);
		rest.y += rows.height;
		rest.height -= rows.height;
	}
	return true;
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
	for (size_t i = 0; buffer_age == 2 && i < view->last_damage.count; i++)
		damage_add(&stale, view->last_damage.rects[i]);
	return stale;
}

bool scanout_view_paint(struct scanout_view *view, struct scanout_canvas *canvas,
			const struct scanout_paint_options *options, struct scanout_damage *damage,
			struct scanout_error *error)
{
	struct scanout_paint_options how = options ? *options : (struct scanout_paint_options){ 0 };
	struct scanout_damage stale;

	if (!check_canvas(view, canvas, how.rotation, error))
		return false;
	if (how.mix)
		damage_add(&view->damage, view->screen);
	stale = stale_parts(view, how.buffer_age);
	/*
	 * This avoids aligned_alloc(), whose blocks glibc cannot reuse, so that the heap does not
	 * grow for ever.
	 */
	if (!view->bands)
		view->bands =
			scanout_canvas_create(BAND_PIXELS / 2, 4, SCANOUT_FORMAT_XRGB8888, error);
	if (!view->bands)
		return false;
	for (size_t i = 0; i < stale.count; i++)
		if (!view_paint_rect(view, canvas, stale.rects[i], &how,
				     scanout_canvas_pixels(view->bands), error))
			return false;

	if (damage) {
		*damage = how.buffer_age == 2 ? view->damage : stale;
		for (size_t i = 0; i < damage->count; i++)
			damage->rects[i] = rect_rotate(damage->rects[i], view->screen.width,
						       view->screen.height, how.rotation);
	}
	view->last_damage = view->damage;
	/* What a mix has left on the canvas is not the view's own picture. */
	view->damage = (struct scanout_damage){ !!how.mix, { view->screen } };
	return true;
}
