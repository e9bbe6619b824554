// SPDX-License-Identifier: MIT
/* scanout_blit(): checks the options, clips, and chooses the loop that draws. */
#include "raster/blit.h"

#include <math.h>

#include "base/error.h"
#include "raster/outline.h"

static bool check_choice(unsigned value, unsigned last, const char *type,
			 struct scanout_error *error)
{
	return value <= last ||
	       fail(error, SCANOUT_ERROR_INVALID, "%d is not a %s", (int)value, type);
}

static bool check_options(const struct scanout_blit_options *options, struct scanout_error *error)
{
	if (isnan(options->transparency) || options->transparency < 0 || options->transparency > 1)
		return fail(error, SCANOUT_ERROR_INVALID, "a transparency of %g is not from 0 to 1",
			    options->transparency);
	if (options->width < 0 || options->height < 0)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a size of %dx%d is negative; use `flip` to mirror a picture",
			    options->width, options->height);
	for (size_t i = 0; i < ARRAY_SIZE(options->reserved); i++)
		if (options->reserved[i])
			return fail(error, SCANOUT_ERROR_INVALID,
				    "a reserved blit option is set; start from a zeroed struct");
	return check_choice(options->mode, SCANOUT_BLIT_COPY, "SCANOUT_BLIT mode", error) &&
	       check_choice(options->flip, SCANOUT_FLIP_BOTH, "SCANOUT_FLIP", error) &&
	       check_choice(options->rotation, SCANOUT_ROTATE_270, "SCANOUT_ROTATE", error) &&
	       check_choice(options->filter, SCANOUT_FILTER_NEAREST, "SCANOUT_FILTER", error);
}

struct pixel_test blit_test(const struct scanout_blit_options *options, bool has_alpha,
			    bool keeps_alpha)
{
	return (struct pixel_test){
		.key = options->key.a ? scanout_color_to_argb(options->key) & RGB_MASK : NO_KEY,
		.alpha_min = CLAMP(options->alpha_min, 0, 256),
		.alpha_below = options->alpha_below ? CLAMP(options->alpha_below, 0, 256) : 256,
		.set_before = has_alpha ? 0 : ALPHA_MASK,
		.set_after = keeps_alpha ? 0 : ALPHA_MASK,
	};
}

/* Dropped pixels become clear, so every mode with a test comes down to a blend. */
static struct composer plan_composer(struct scanout_canvas *canvas,
				     const struct scanout_canvas *image,
				     const struct scanout_blit_options *options,
				     struct pixel_test *test)
{
	struct composer composer = { .canvas = canvas, .opacity = OPACITY_FULL, .dither = true };
	bool has_alpha = image->format == SCANOUT_FORMAT_ARGB8888;

	if (options->mode != SCANOUT_BLIT_COPY)
		composer.opacity = (uint32_t)((1 - options->transparency) * OPACITY_FULL + 0.5);
	if (has_alpha && options->mode == SCANOUT_BLIT_BLEND)
		composer.rule = COMPOSE_BLEND;
	if (has_alpha && options->mode == SCANOUT_BLIT_COPY && canvas->format == image->format)
		composer.rule = COMPOSE_REPLACE;
	if (!blit_has_test(options))
		return composer;

	*test = blit_test(options, has_alpha, composer.rule != COMPOSE_OPAQUE);
	composer.test = test;
	if (composer.rule == COMPOSE_OPAQUE)
		composer.rule = COMPOSE_BLEND;
	return composer;
}

struct address_range {
	uintptr_t start, end;
};

static struct address_range addresses_of(const struct scanout_canvas *canvas,
					 struct scanout_rect rect)
{
	uintptr_t top = (uintptr_t)canvas_at(canvas, rect.x, rect.y);
	uintptr_t bottom = (uintptr_t)canvas_at(canvas, rect.x, rect.y + rect.height - 1);

	return (struct address_range){
		MIN(top, bottom),
		MAX(top, bottom) + (uintptr_t)(rect.width * format_bytes(canvas->format))
	};
}

static bool overlap(struct address_range a, struct address_range b)
{
	return a.start < b.end && b.start < a.end;
}

static bool is_scaled(const struct blit *blit)
{
	return blit->width != blit->grid.width || blit->height != blit->grid.height;
}

static bool is_plain_blend(const struct blit *blit, const struct scanout_blit_options *options)
{
	return blit->composer.rule == COMPOSE_BLEND && !blit->composer.test && !options->flip &&
	       !options->rotation && !is_scaled(blit);
}

static bool draw(const struct blit *blit, enum scanout_filter filter)
{
	struct composer composer = blit->composer;

	if (is_scaled(blit))
		return filter == SCANOUT_FILTER_NEAREST ? blit_nearest(blit) : blit_smooth(blit);
	/* Between XRGB8888 canvases the top byte is unused, so a plain copy will do. */
	if (hides_canvas(&composer) && composer.canvas->format == SCANOUT_FORMAT_XRGB8888 &&
	    blit->grid.format == SCANOUT_FORMAT_XRGB8888)
		composer.rule = COMPOSE_REPLACE;
	compose_grid(&composer, blit->area, &blit->grid, blit->window.x, blit->window.y);
	return true;
}

bool scanout_blit(struct scanout_canvas *canvas, const struct scanout_canvas *image, int x, int y,
		  const struct scanout_blit_options *options, struct scanout_error *error)
{
	static const struct scanout_blit_options usual;
	struct scanout_rect crop;
	struct scanout_canvas *snapshot = NULL;
	struct pixel_test test;
	struct blit blit;
	bool drawn;

	if (!options)
		options = &usual;
	else if (!check_options(options, error))
		return false;
	crop = blit_crop(image, options);
	blit.composer = plan_composer(canvas, image, options, &test);
	if (rect_is_empty(crop) || !blit.composer.opacity)
		return true;

	blit.grid = grid_of(image, crop, options->flip, options->rotation);
	blit.width = options->width ? options->width : blit.grid.width;
	blit.height = options->height ? options->height : blit.grid.height;
	blit.area = rect_intersect((struct scanout_rect){ x, y, blit.width, blit.height },
				   canvas->clip);
	if (rect_is_empty(blit.area))
		return true;
	blit.window = (struct scanout_rect){ blit.area.x - x, blit.area.y - y, blit.area.width,
					     blit.area.height };

	if (image->outline && blit.area.width > NARROW && is_plain_blend(&blit, options)) {
		compose_sprite(&blit.composer, blit.area, image, crop.x + blit.window.x,
			       crop.y + blit.window.y);
		return true;
	}
	if (overlap(addresses_of(canvas, blit.area), addresses_of(image, crop))) {
		snapshot = scanout_canvas_create_from(canvas_at(image, crop.x, crop.y), crop.width,
						      crop.height, image->stride, image->format,
						      error);
		if (!snapshot)
			return false;
		blit.grid = grid_of(snapshot, snapshot->bounds, options->flip, options->rotation);
	}
	drawn = draw(&blit, options->filter);
	scanout_canvas_destroy(snapshot);
	return drawn || fail_memory(error);
}
