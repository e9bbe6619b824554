// SPDX-License-Identifier: MIT
/* The benchmark cases, drawn with pixman. */
#include <math.h>
#include <stdlib.h>

#include <pixman.h>

#include "tests/bench/bench.h"

struct state {
	pixman_image_t *screen, *source, *mask;
	uint32_t *pixels;
	pixman_op_t op;
	int width, height;
};

static pixman_image_t *solid(struct scanout_color color)
{
	pixman_color_t premultiplied = { (uint16_t)(color.r * color.a * 257 / 255),
					 (uint16_t)(color.g * color.a * 257 / 255),
					 (uint16_t)(color.b * color.a * 257 / 255),
					 (uint16_t)(color.a * 257) };

	return needed(pixman_image_create_solid_fill(&premultiplied));
}

static void set_scale(const struct bench_case *spec, pixman_image_t *source)
{
	pixman_fixed_t x = pixman_double_to_fixed((double)spec->width / spec->blit.width);
	pixman_fixed_t y = pixman_double_to_fixed((double)spec->height / spec->blit.height);
	pixman_transform_t transform;

	pixman_transform_init_scale(&transform, x, y);
	pixman_image_set_transform(source, &transform);
	pixman_image_set_repeat(source, PIXMAN_REPEAT_PAD);
	pixman_image_set_filter(source,
				spec->blit.filter == SCANOUT_FILTER_NEAREST
					? PIXMAN_FILTER_NEAREST
					: PIXMAN_FILTER_BILINEAR,
				NULL, 0);
}

static void prepare_blit(const struct work *work, struct state *state)
{
	const struct bench_case *spec = work->spec;
	pixman_transform_t turn;

	state->pixels = work_premultiply(work);
	state->source = needed(pixman_image_create_bits(
		spec->picture == PHOTO ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8, spec->width,
		spec->height, state->pixels, 4 * spec->width));
	state->op = spec->blit.mode == SCANOUT_BLIT_COPY && !spec->blit.key.a ? PIXMAN_OP_SRC
									      : PIXMAN_OP_OVER;
	if (spec->blit.transparency > 0)
		state->mask = solid(scanout_rgba(
			0, 0, 0, (uint8_t)lround(255 * (1 - spec->blit.transparency))));
	if (spec->blit.rotation == SCANOUT_ROTATE_180) {
		pixman_transform_init_scale(&turn, -pixman_fixed_1, -pixman_fixed_1);
		pixman_transform_translate(&turn, NULL, pixman_int_to_fixed(spec->width),
					   pixman_int_to_fixed(spec->height));
		pixman_image_set_transform(state->source, &turn);
	} else if (spec->blit.rotation == SCANOUT_ROTATE_90) {
		pixman_transform_init_rotate(&turn, 0, -pixman_fixed_1);
		pixman_transform_translate(&turn, NULL, 0, pixman_int_to_fixed(spec->height));
		pixman_image_set_transform(state->source, &turn);
		return;
	}
	state->width = spec->blit.width ? spec->blit.width : spec->width;
	state->height = spec->blit.height ? spec->blit.height : spec->height;
	if (spec->blit.width)
		set_scale(spec, state->source);
}

static void *prepare(struct work *work)
{
	struct state *state;

	if (work->spec->operation > BLIT || work->spec->as_it_is)
		return NULL;
	state = needed(malloc(sizeof(*state)));
	*state = (struct state){ .op = PIXMAN_OP_OVER,
				 .width = SCREEN_WIDTH,
				 .height = SCREEN_HEIGHT };
	state->screen = needed(pixman_image_create_bits(
		work->spec->onto_565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8, SCREEN_WIDTH, SCREEN_HEIGHT,
		scanout_canvas_pixels(work->screen), (int)scanout_canvas_stride(work->screen)));
	if (work->spec->operation == FILL)
		state->source = solid(work->spec->color);
	else
		prepare_blit(work, state);
	return state;
}

static void draw(const struct work *work, void *opaque)
{
	struct state *state = opaque;

	for (const struct place *at = work->places; at < work->places + work->count; at++)
		pixman_image_composite32(state->op, state->source, state->mask, state->screen, 0, 0,
					 0, 0, at->x, at->y, state->width, state->height);
}

static void release(void *opaque)
{
	struct state *state = opaque;

	pixman_image_unref(state->screen);
	pixman_image_unref(state->source);
	if (state->mask)
		pixman_image_unref(state->mask);
	free(state->pixels);
	free(state);
}

const struct contender pixman_contender = { "pixman", prepare, draw, release, true };
