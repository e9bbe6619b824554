// SPDX-License-Identifier: MIT
/*
 * Thin hard lines, drawn by DDA.
 *
 * Each step moves one pixel along the major axis. Along the minor one, step i has come floor((phase
 * + i * rise) / run) pixels, all in whole numbers, so any step can be found directly and a clipped
 * line starts at its first visible pixel.
 */
#include <math.h>
#include <stdlib.h>

#include "raster/canvas.h"
#include "raster/pixel.h"
#include "raster/polygon.h"

#define SUBPIXEL_BITS 8
#define SUBPIXELS     (1 << SUBPIXEL_BITS)
#define FRACTION_ONE  (INT64_C(1) << 32)

/* The arrays are indexed by axis: x, then y. */
struct position {
	int64_t on[2];
};

struct line {
	int major, minor; /* axis indices */
	struct position start;
	int direction[2];	  /* Each is 1 or -1. */
	int64_t phase, rise, run; /* 0 <= phase < run, and 0 <= rise <= run */
	int64_t steps;
};

struct pen {
	struct scanout_canvas *canvas;
	uint32_t pixel;
	bool has_drawn;
	/* The last pixel, clipped or not. A segment that starts on it does not blend it again. */
	struct position latest;
};

static int64_t to_subpixels(double coordinate)
{
	return (int64_t)floor(coordinate * SUBPIXELS + 0.5);
}

static struct line line_between(const double from[2], const double to[2])
{
	int64_t start[2], length[2];
	struct line line;

	for (int axis = 0; axis < 2; axis++) {
		int64_t delta;

		start[axis] = to_subpixels(from[axis]);
		delta = to_subpixels(to[axis]) - start[axis];
		length[axis] = llabs(delta);
		line.direction[axis] = delta < 0 ? -1 : 1;
		line.start.on[axis] = start[axis] >> SUBPIXEL_BITS;
	}
	line.major = length[1] > length[0];
	line.minor = !line.major;
	line.run = length[line.major];
	line.rise = length[line.minor];
	line.steps = (line.run + SUBPIXELS - 1) >> SUBPIXEL_BITS;
	line.phase = (start[line.minor] & (SUBPIXELS - 1)) * line.run >> SUBPIXEL_BITS;
	if (line.direction[line.minor] < 0)
		line.phase = line.run - 1 - line.phase;
	return line;
}

/*
 * Returns how far a step has come along the minor axis. step * rise can pass 64 bits, but a double
 * gets the quotient to within 1, and the remainder that corrects it is small enough to survive
 * wrapping.
 */
static int64_t climb(const struct line *line, int64_t step, int64_t *remainder)
{
	int64_t quotient = (int64_t)(((double)line->phase + (double)step * (double)line->rise) /
				     (double)line->run);
	int64_t rest = (int64_t)((uint64_t)line->phase + (uint64_t)step * (uint64_t)line->rise -
				 (uint64_t)quotient * (uint64_t)line->run);
	int correction = (rest >= line->run) - (rest < 0);

	if (remainder)
		*remainder = rest - correction * line->run;
	return quotient + correction;
}

static struct position position_at(const struct line *line, int64_t step, int64_t *remainder)
{
	struct position position = line->start;

	position.on[line->major] += line->direction[line->major] * step;
	position.on[line->minor] += line->direction[line->minor] * climb(line, step, remainder);
	return position;
}

/* Returns the first step in [low, high) that has climbed to `height`, or else `high`. */
static int64_t first_step_at(const struct line *line, int64_t height, int64_t low, int64_t high)
{
	if (low >= high || climb(line, low, NULL) >= height)
		return low;
	if (climb(line, high - 1, NULL) < height)
		return high;
	while (low < high) {
		int64_t middle = low + (high - low) / 2;

		if (climb(line, middle, NULL) < height)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static inline void plot(void *at, uint32_t pixel, enum scanout_format format, bool opaque)
{
	uint32_t *wide = at;
	uint16_t *narrow = at;

	if (format == SCANOUT_FORMAT_RGB565)
		*narrow = pixel_to_565(
			opaque ? pixel : pixel_mix(pixel_from_565(*narrow), pixel, pixel >> 24),
			THRESHOLD_ROUND);
	else if (opaque)
		*wide = pixel;
	else if (format == SCANOUT_FORMAT_XRGB8888)
		*wide = pixel_mix(*wide, pixel, pixel >> 24);
	else
		*wide = pixel_over(*wide, pixel, OPACITY_FULL);
}

/* Returns part / run as a fraction of 2^32, rounded up, but never to a whole. */
static uint64_t fraction_of(const struct line *line, int64_t part)
{
	struct line ratio = { .phase = line->run - 1, .rise = part, .run = line->run };

	return (uint64_t)MIN(climb(&ratio, FRACTION_ONE, NULL), FRACTION_ONE - (part < line->run));
}

/*
 * One addition a step is quicker than keeping a remainder. Each adds under 2^-32 too much, which
 * moves no pixel until it comes to 1 / run, so `count` must be at most 2^32 / run, or else 1.
 */
static ALWAYS_INLINE void walk(const struct pen *pen, const struct line *line, int64_t first,
			       int count, enum scanout_format format, bool opaque)
{
	ptrdiff_t pitch[2] = { format_bytes(format) * line->direction[0],
			       pen->canvas->stride * line->direction[1] };
	ptrdiff_t straight = pitch[line->major], aside = pitch[line->minor];
	int64_t remainder;
	struct position start = position_at(line, first, &remainder);
	uint8_t *origin = canvas_at(pen->canvas, (int)start.on[0], (int)start.on[1]);
	uint64_t height = fraction_of(line, remainder), slope = fraction_of(line, line->rise);
	uint32_t pixel = pen->pixel;

	for (; count > 0; count--, height += slope, origin += straight) {
		uint8_t *at = origin + (ptrdiff_t)(height >> 32) * aside;

		/* Stores wait for their cache lines in turn, but prefetches overlap. */
		__builtin_prefetch(at);
		plot(at, pixel, format, opaque);
	}
}

static void draw_steps(const struct pen *pen, const struct line *line, int64_t first)
{
	struct scanout_rect clip = pen->canvas->clip;
	int64_t corner[2] = { clip.x, clip.y }, size[2] = { clip.width, clip.height };
	/* Distances in pixels from the start to the edges of the clip. */
	int64_t enter[2], leave[2], end;

	for (int axis = 0; axis < 2; axis++) {
		int64_t ahead = corner[axis] - line->start.on[axis];

		enter[axis] = line->direction[axis] > 0 ? ahead : 1 - ahead - size[axis];
		leave[axis] = enter[axis] + size[axis];
	}
	first = MAX(first, enter[line->major]);
	end = MIN(line->steps, leave[line->major]);
	if (enter[line->minor] > 0)
		first = first_step_at(line, enter[line->minor], first, end);
	if (leave[line->minor] <= (line->rise >> SUBPIXEL_BITS) + 1)
		end = first_step_at(line, leave[line->minor], first, end);
	for (int count; first < end; first += count) {
		count = (int)CLAMP(FRACTION_ONE / line->run, 1, end - first);
		if (pen->pixel >= ALPHA_MASK && pen->canvas->format != SCANOUT_FORMAT_RGB565)
			walk(pen, line, first, count, SCANOUT_FORMAT_XRGB8888, true);
		else
			walk(pen, line, first, count, pen->canvas->format,
			     pen->pixel >= ALPHA_MASK);
	}
}

static void draw_line(struct pen *pen, const struct line *line)
{
	bool repeats = pen->has_drawn && pen->latest.on[0] == line->start.on[0] &&
		       pen->latest.on[1] == line->start.on[1];

	if (!line->steps)
		return;
	draw_steps(pen, line, repeats);
	pen->latest = position_at(line, line->steps - 1, NULL);
	pen->has_drawn = true;
}

static void draw_segment(struct pen *pen, struct scanout_point a, struct scanout_point b, bool last)
{
	double from[2] = { a.x, a.y }, to[2] = { b.x, b.y };
	struct line line;

	if (!line_bring_in_range(from, to))
		return;
	line = line_between(from, to);
	draw_line(pen, &line);
	if (last) {
		line = line_between(to, (double[2]){ to[0] + 1, to[1] });
		draw_line(pen, &line);
	}
}

void scanout_draw_polyline(struct scanout_canvas *canvas, const struct scanout_point *points,
			   size_t count, struct scanout_color color,
			   const struct scanout_line_options *options)
{
	struct pen pen = { .canvas = canvas, .pixel = scanout_color_to_argb(color) };
	bool last = options && options->last, smooth = options && options->smooth;
	double width = options && options->width > 0 ? options->width : 1;

	if (!color.a)
		return;
	if (smooth || width > 1) {
		polyline_draw(canvas, points, count, color, width, smooth);
		return;
	}
	if (count == 1)
		draw_segment(&pen, points[0], points[0], last);
	for (size_t i = 1; i < count; i++)
		draw_segment(&pen, points[i - 1], points[i], last && i == count - 1);
}

void scanout_draw_line(struct scanout_canvas *canvas, double x1, double y1, double x2, double y2,
		       struct scanout_color color, const struct scanout_line_options *options)
{
	struct scanout_point ends[2] = { { x1, y1 }, { x2, y2 } };

	scanout_draw_polyline(canvas, ends, 2, color, options);
}
