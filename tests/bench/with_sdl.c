// SPDX-License-Identifier: MIT
/* The benchmark cases, drawn with SDL. */
#include <math.h>
#include <stdlib.h>

#include <SDL_render.h>

#include "tests/bench/bench.h"

struct state {
	SDL_Surface *screen, *picture;
	SDL_Renderer *renderer;
};

static SDL_Surface *wrap(const struct scanout_canvas *canvas)
{
	static const Uint32 formats[] = {
		[SCANOUT_FORMAT_XRGB8888] = SDL_PIXELFORMAT_RGB888,
		[SCANOUT_FORMAT_ARGB8888] = SDL_PIXELFORMAT_ARGB8888,
		[SCANOUT_FORMAT_RGB565] = SDL_PIXELFORMAT_RGB565,
	};

	return needed(SDL_CreateRGBSurfaceWithFormatFrom(
		scanout_canvas_pixels(canvas), scanout_canvas_width(canvas),
		scanout_canvas_height(canvas), 0, (int)scanout_canvas_stride(canvas),
		formats[scanout_canvas_format(canvas)]));
}

static SDL_Surface *prepare_picture(const struct work *work)
{
	const struct scanout_blit_options *blit = &work->spec->blit;
	SDL_Surface *picture = wrap(work->picture);

	SDL_SetSurfaceBlendMode(picture, blit->mode == SCANOUT_BLIT_COPY ? SDL_BLENDMODE_NONE
									 : SDL_BLENDMODE_BLEND);
	SDL_SetSurfaceAlphaMod(picture, (Uint8)lround(255 * (1 - blit->transparency)));
	SDL_SetColorKey(picture, blit->key.a, 0xff000000 | KEY_COLOR);
	/* Run lengths are encoded by the first blit, which is not timed. */
	SDL_SetSurfaceRLE(picture, has_clear_parts(work->spec) && !work->spec->as_it_is);
	return picture;
}

static void *prepare(struct work *work)
{
	const struct bench_case *spec = work->spec;
	struct state *state;

	if (spec->blit.rotation || spec->line.smooth || spec->operation == TEXT ||
	    spec->operation == TURN || spec->operation == SHAPE)
		return NULL;
	state = needed(calloc(1, sizeof(*state)));
	state->screen = wrap(work->screen);
	if (spec->operation == BLIT) {
		state->picture = prepare_picture(work);
		return state;
	}
	state->renderer = needed(SDL_CreateSoftwareRenderer(state->screen));
	SDL_SetRenderDrawColor(state->renderer, spec->color.r, spec->color.g, spec->color.b,
			       spec->color.a);
	SDL_SetRenderDrawBlendMode(state->renderer,
				   spec->color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
	return state;
}

static void draw(const struct work *work, void *opaque)
{
	const struct bench_case *spec = work->spec;
	struct state *state = opaque;

	for (const struct place *at = work->places; at < work->places + work->count; at++) {
		SDL_Rect to = { at->x, at->y, spec->blit.width, spec->blit.height };

		if (spec->operation == FILL)
			SDL_RenderFillRect(state->renderer, NULL);
		else if (spec->operation == LINES)
			SDL_RenderDrawLine(state->renderer, at->x, at->y, at->to_x, at->to_y);
		else if (!spec->blit.width)
			SDL_BlitSurface(state->picture, NULL, state->screen, &to);
		else if (spec->blit.filter == SCANOUT_FILTER_NEAREST)
			SDL_SoftStretch(state->picture, NULL, state->screen, &to);
		else
			SDL_SoftStretchLinear(state->picture, NULL, state->screen, &to);
	}
	if (state->renderer)
		SDL_RenderFlush(state->renderer);
}

static void release(void *opaque)
{
	struct state *state = opaque;

	if (state->renderer)
		SDL_DestroyRenderer(state->renderer);
	SDL_FreeSurface(state->picture);
	SDL_FreeSurface(state->screen);
	free(state);
}

const struct contender sdl_contender = { "SDL2", prepare, draw, release, true };
