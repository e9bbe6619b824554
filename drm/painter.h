/* SPDX-License-Identifier: MIT */
/* What the player asks of a display beyond the public API. */
#ifndef DRM_PAINTER_H
#define DRM_PAINTER_H

#include <scanout/display.h>

/* Whether frames reach the screen. */
bool display_is_seen(const struct scanout_display *display);
bool display_is_released(const struct scanout_display *display);

/* Returns the rotation that is left to whoever paints the output. */
enum scanout_rotation output_painter_rotation(const struct scanout_output *output);

/* Lets a released display take master briefly to show the next frame. */
void output_allow_borrowing(struct scanout_output *output);

/* Flips from the next frame on, or stops, as far as there is room for a second buffer. */
void output_prefer_flipping(struct scanout_output *output, bool flips);
/* Frees the buffer that is not on screen, unless it is in use or `page_flip` wants it. */
void output_drop_spare_buffer(struct scanout_output *output);

#endif
