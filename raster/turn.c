// SPDX-License-Identifier: MIT
/*
 * scanout_blit_turned(): draws a picture at any angle.
 *
 * The picture is read along a straight line for each row of the canvas. Positions are whole numbers
 * that depend on the pixel alone, so that a clip or a band cannot change them.
 */
#include <string.h>

#include <scanout/effects.h>

#include "raster/compose.h"
#include "raster/kernels/plain.h"
#include "raster/path/point.h"

/* One pixel of the picture, whose first pixel has its centre at 0. */
#define UNIT (INT64_C(1) << 32)
/* No picture reaches a canvas from further away than this. */
#define MAX_DISTANCE (4.0 * SCANOUT_MAX_SIDE)

struct sample_line {
	int64_t x, y, step_x, step_y;
};

struct stretch {
	int start, end;
};

static int64_t divide_down(int64_t a, int64_t b)
{
	return a / b - (a % b < 0);
}

/* Narrows the stretch to the columns i for which low <= at + i * step < high. */
static struct stretch narrow(struct stretch within, int64_t at, int64_t step, int64_t low,
			     int64_t high)
{
	int64_t start, end;

	if (!step)
		return at >= low && at < high ? within : (struct stretch){ within.end, within.end };
	start = step > 0 ? divide_down(low - at - 1, step) + 1 : divide_down(at - high, -step) + 1;
	end = step > 0 ? divide_down(high - at - 1, step) + 1 : divide_down(at - low, -step) + 1;
	start = CLAMP(start, within.start, within.end);
	return (struct stretch){ (int)start, (int)CLAMP(end, start, within.end) };
}

/* With a margin of 0 all four pixels of a sample are in the picture, and with 1 at least one is. */
static struct stretch part_inside(struct stretch within, struct sample_line walk,
				  struct scanout_rect size, int margin)
{
	within = narrow(within, walk.x, walk.step_x, -margin * UNIT,
			(size.width - 1 + margin) * UNIT);
	return narrow(within, walk.y, walk.step_y, -margin * UNIT,
		      (size.height - 1 + margin) * UNIT);
}

/* Pixels outside the picture are clear, which gives it smooth edges. */
static uint32_t pixel_or_clear(const struct scanout_canvas *image, int x, int y)
{
	if (x < 0 || y < 0 || x >= image->bounds.width || y >= image->bounds.height)
		return 0;
	if (image->format == SCANOUT_FORMAT_RGB565)
		return pixel_from_565(*(const uint16_t *)canvas_at(image, x, y));
	return *(const uint32_t *)canvas_at(image, x, y) |
	       (image->format == SCANOUT_FORMAT_ARGB8888 ? 0 : ALPHA_MASK);
}

static void gather_anywhere(struct samples *samples, const struct scanout_canvas *image,
			    struct sample_line walk, int count)
{
	for (int i = 0; i < count; i++, walk.x += walk.step_x, walk.y += walk.step_y) {
		int x = (int)(walk.x >> 32), y = (int)(walk.y >> 32);

		for (int side = 0; side < 2; side++) {
			samples->upper[2 * i + side] = pixel_or_clear(image, x + side, y);
			samples->lower[2 * i + side] = pixel_or_clear(image, x + side, y + 1);
		}
	}
	samples->set_alpha = 0;
}

/* Returns false if every pixel gathered is clear. */
static bool gather_inside(struct samples *restrict samples, const struct scanout_canvas *image,
			  struct sample_line walk, int count)
{
	const uint8_t *pixels = image->pixels;
	ptrdiff_t stride = image->stride;
	uint64_t seen = 0, upper, lower;

	for (int i = 0; i < count; i++, walk.x += walk.step_x, walk.y += walk.step_y) {
		const uint8_t *at = pixels + (walk.y >> 32) * stride + (walk.x >> 32) * 4;

		memcpy(&upper, at, sizeof(upper));
		memcpy(&lower, at + stride, sizeof(lower));
		memcpy(&samples->upper[2 * i], &upper, sizeof(upper));
		memcpy(&samples->lower[2 * i], &lower, sizeof(lower));
		seen |= upper | lower;
	}
	samples->set_alpha = image->format == SCANOUT_FORMAT_ARGB8888 ? 0 : ALPHA_MASK;
	return ((seen >> 32 | seen | samples->set_alpha) & ALPHA_MASK) != 0;
}

/* For canvases other than XRGB8888: converts the samples to straight alpha, and blends them. */
static void compose_samples(struct scanout_canvas *canvas, int x, int y,
			    const struct samples *samples, int count)
{
	struct composer composer = { canvas, COMPOSE_BLEND, OPACITY_FULL, .dither = true };
	uint32_t row[SAMPLE_PIXELS];

	for (int i = 0; i < count; i++) {
		struct sample sum = sample_at(samples, i);
		uint32_t alpha = MAX(sum.alpha, 1), half = alpha / 2;

		row[i] = (sum.alpha + 128) >> 8 << 24 | (sum.red + half) / alpha << 16 |
			 (sum.green + half) / alpha << 8 | (sum.blue + half) / alpha;
	}
	compose_row(&composer, x, y, row, count);
}

static void draw_row(struct scanout_canvas *canvas, const struct scanout_canvas *image, int y,
		     struct sample_line row, uint32_t opacity)
{
	struct stretch all =
		part_inside((struct stretch){ canvas->clip.x, canvas->clip.x + canvas->clip.width },
			    row, image->bounds, 1);
	struct stretch inner = image->format == SCANOUT_FORMAT_RGB565
				       ? (struct stretch){ all.end, all.end }
				       : part_inside(all, row, image->bounds, 0);
	struct samples samples;

	samples.opacity = opacity;
	samples.step_x = (uint32_t)row.step_x;
	samples.step_y = (uint32_t)row.step_y;
	for (int x = all.start, count; x < all.end; x += count) {
		struct sample_line walk = { row.x + x * row.step_x, row.y + x * row.step_y,
					    row.step_x, row.step_y };
		bool is_inner = x >= inner.start && x < inner.end;

		count = MIN((is_inner	       ? inner.end
			     : x < inner.start ? inner.start
					       : all.end) -
				    x,
			    SAMPLE_PIXELS);
		samples.x = (uint32_t)walk.x;
		samples.y = (uint32_t)walk.y;
		if (!is_inner)
			gather_anywhere(&samples, image, walk, count);
		else if (!gather_inside(&samples, image, walk, count))
			continue;
		if (canvas->format == SCANOUT_FORMAT_XRGB8888)
			kernels()->sample(canvas_at(canvas, x, y), &samples, count);
		else
			compose_samples(canvas, x, y, &samples, count);
	}
}

void scanout_blit_turned(struct scanout_canvas *canvas, const struct scanout_canvas *image,
			 double x, double y, double degrees, double opacity)
{
	double angle = fmod(degrees, 360) * M_PI / 180, cosine = cos(angle), sine = sin(angle);
	double reach = hypot(image->bounds.width, image->bounds.height) / 2 + 2;
	int lowest = canvas->clip.y + canvas->clip.height,
	    top = floor_within(y - reach, canvas->clip.y, lowest);
	int bottom = floor_within(y + reach, top, lowest);
	struct sample_line row;

	if (!(fabs(x) < MAX_DISTANCE && fabs(y) < MAX_DISTANCE && isfinite(degrees) && opacity > 0))
		return;
	/* A fraction is cut to 8 bits, so half of such a step is added to round it. */
	row = (struct sample_line){
		llround(((0.5 - x) * cosine + (0.5 - y) * sine + (image->bounds.width - 1) / 2.0) *
			UNIT) +
			UNIT / 512,
		llround(((0.5 - y) * cosine - (0.5 - x) * sine + (image->bounds.height - 1) / 2.0) *
			UNIT) +
			UNIT / 512,
		llround(cosine * UNIT),
		llround(-sine * UNIT),
	};
	for (int i = top; i < bottom; i++)
		draw_row(canvas, image, i,
			 (struct sample_line){ row.x - i * row.step_y, row.y + i * row.step_x,
					       row.step_x, row.step_y },
			 (uint32_t)lround(fmin(opacity, 1) * OPACITY_FULL));
}
