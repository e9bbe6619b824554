/* SPDX-License-Identifier: MIT */
/* Random canvases between guard pages, and what holds for every way of drawing on them. */
#ifndef TESTS_UNIT_RASTER_SAMPLE_H
#define TESTS_UNIT_RASTER_SAMPLE_H

#include <scanout/blit.h>
#include <scanout/draw.h>

#include "raster/canvas.h"
#include "tests/unit/support/guard.h"
#include "tests/unit/support/test.h"

#define XRGB   SCANOUT_FORMAT_XRGB8888
#define ARGB   SCANOUT_FORMAT_ARGB8888
#define RGB565 SCANOUT_FORMAT_RGB565

struct sample {
	struct scanout_canvas canvas;
	struct guarded memory;
};

/* The stride may be padded or negative. Top bytes come in clear, opaque and mixed runs. */
struct sample sample_create(int width, int height, enum scanout_format format);
struct sample sample_clone(const struct sample *sample);
void sample_destroy(struct sample *sample);

double random_real(double low, double high);
/* NaN, an infinity, or a number near one of the limits. */
double random_wild(void);
enum scanout_format random_format(void);
struct scanout_color random_color(void);
/* Not empty, and inside `bounds`. */
struct scanout_rect random_part(struct scanout_rect bounds);
/* The same memory, seen as a band. */
struct scanout_canvas band_of(const struct scanout_canvas *canvas, struct scanout_rect part);

/* Red, green, blue and alpha, from 0 to 255. */
struct real_color {
	double of[4];
};

struct real_color real_from(struct scanout_color color);
/* Read without the library's help. */
struct real_color real_at(const struct scanout_canvas *canvas, int x, int y);
/* Porter-Duff over, with an alpha from 0 to 1 in place of the source's own. */
struct real_color real_over(struct real_color under, struct real_color over, double alpha);
/* RGB565 is allowed one of its steps more, unless the tolerance is 0. */
bool check_pixel(const struct scanout_canvas *canvas, int x, int y, struct real_color expected,
		 double tolerance);
/* That a colour was blended here, or if not `lit`, that nothing changed. */
bool check_painted(const struct scanout_canvas *after, const struct scanout_canvas *before, int x,
		   int y, struct scanout_color color, bool lit);

typedef void drawing(struct scanout_canvas *canvas, const void *what);

/*
 * Gives a clone of `before`, drawn on. Checks that padding is untouched, that every CPU path gives
 * the same bytes, and that a clip rectangle or a band gets the same pixels and no others.
 */
struct sample draw_every_way(const struct sample *before, drawing *draw, const void *what);
/* The same, on a random canvas of this size. */
void check_every_way(int width, int height, drawing *draw, const void *what);

#endif
