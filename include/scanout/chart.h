/* SPDX-License-Identifier: MIT */
/* Two ready-made figures: the chromaticity diagram and QR codes. */
#ifndef SCANOUT_CHART_H
#define SCANOUT_CHART_H

#include <scanout/draw.h>

/* Primaries, as CIE 1931 chromaticities. */
struct scanout_gamut {
	struct scanout_point red, green, blue;
};

/*
 * Draws the CIE 1931 diagram over a grid of tenths. x runs from 0 to 0.9 across `rect`, and y from
 * 0 to 0.9 up it. `gamut` may be NULL; otherwise it is outlined and the colours outside it are
 * dimmed. A ring marks D65. This is slow beside a blit, so draw it once on a clear ARGB8888 canvas.
 */
SCANOUT_API void scanout_draw_chromaticity(struct scanout_canvas *canvas, struct scanout_rect rect,
					   const struct scanout_gamut *gamut);

/* Any text of this many bytes fits in a QR code. Digits and capitals take less room. */
#define SCANOUT_QR_MAX_BYTES 2953

/*
 * Creates a canvas that holds a QR code, black on white, with one pixel for each module and its
 * quiet zone of four. Enlarge it by a whole factor, with SCANOUT_FILTER_NEAREST. Free it with
 * scanout_canvas_destroy().
 */
SCANOUT_API struct scanout_canvas *scanout_qr_create(const char *text, struct scanout_error *error);

#endif
