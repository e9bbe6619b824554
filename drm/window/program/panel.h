/* SPDX-License-Identifier: MIT */
/* The panel as the desktop shows it: the window, its mode, and the shared frame. */
#ifndef DRM_WINDOW_PROGRAM_PANEL_H
#define DRM_WINDOW_PROGRAM_PANEL_H

#include <SDL.h>
#include <stdbool.h>

#include "drm/window/wire.h"

struct panel {
	const char *title;
	int width, height; /* the mode */
	int scale;	   /* the side of one of its pixels, in the desktop's units */

	SDL_Window *window;
	SDL_Renderer *renderer;
	SDL_Texture *texture;
	uint32_t texture_size; /* a pair, as the frame's is; it lags behind the mode */
	struct window_frame *frame;
	size_t frame_bytes;
};

/*
 * Set the title, the mode and the scale first; 0 leaves the choice to the desktop's size. The
 * window is hidden until the first frame. Here and below, SDL_GetError() explains a failure.
 */
bool panel_open(struct panel *panel, const char *driver);
void panel_close(struct panel *panel);

/* Takes the mode from the size of the window, and returns whether it has changed. */
bool panel_follow_window(struct panel *panel);

/* Shows the frame as it is now. */
bool panel_paint(struct panel *panel);

#endif
