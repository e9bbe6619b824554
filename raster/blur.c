// SPDX-License-Identifier: MIT
/* Gaussian blur. A wide blur leaves no fine detail, so it runs on a smaller copy. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/blit.h>
#include <scanout/effects.h>

#include "base/error.h"
#include "raster/canvas.h"
#include "raster/kernels/kernels.h"

/* The copy is shrunk until the blur's radius is about this many of its pixels. */
#define SMALL_RADIUS 3
/* A bell is cut off at three times its radius, which in the copy is under twice the above. */
#define MAX_REACH (6 * SMALL_RADIUS)
#define MAX_TAPS  (2 * MAX_REACH + 1)
#define PIECE	  32

struct bell {
	int reach;
	float weights[MAX_TAPS];
};

static int shrunk(int size, double radius)
{
	return (int)ceil(size / fmax(floor(radius / SMALL_RADIUS), 1));
}

/* Shrinking and enlarging blur a little by themselves, by a variance of a quarter. */
static struct bell make_bell(double radius, int size, int small_size)
{
	double scaled = radius * small_size / size, sum = 0;
	double variance = fmax(scaled * scaled - (small_size < size ? 0.25 : 0), 1e-6);
	struct bell bell = { .reach = (int)fmin(ceil(3 * scaled), MAX_REACH) };

	for (int i = -bell.reach; i <= bell.reach; i++)
		sum += exp(-i * i / (2 * variance));
	for (int i = -bell.reach; i <= bell.reach; i++)
		bell.weights[bell.reach + i] = (float)(exp(-i * i / (2 * variance)) / sum);
	return bell;
}

/* `sums` has room for a row and MAX_REACH more on each side. */
static void convolve(struct scanout_canvas *out, const struct scanout_canvas *in,
		     const struct bell *across, const struct bell *down, float (*sums)[4])
{
	int width = in->bounds.width, height = in->bounds.height, first[PIECE];
	bool has_alpha = in->format == SCANOUT_FORMAT_ARGB8888;
	float weights[PIECE * MAX_TAPS], (*row)[4] = sums + across->reach;
	struct filter filter = { first, weights, 2 * across->reach + 1 };

	for (int i = 0; i < PIECE; i++) {
		first[i] = i;
		memcpy(weights + i * filter.taps, across->weights,
		       (size_t)filter.taps * sizeof(float));
	}
	for (int y = 0; y < height; y++) {
		for (int i = -down->reach; i <= down->reach; i++)
			kernels()->weigh(*row, canvas_at(in, 0, CLAMP(y + i, 0, height - 1)),
					 down->weights[down->reach + i], has_alpha,
					 i > -down->reach, width);
		for (int i = 1; i <= across->reach; i++) {
			memcpy(row[-i], row[0], sizeof(*row));
			memcpy(row[width - 1 + i], row[width - 1], sizeof(*row));
		}
		for (int x = 0; x < width; x += PIECE)
			kernels()->resolve(canvas_at(out, x, y), sums[x], &filter, has_alpha,
					   MIN(PIECE, width - x));
	}
}

/* A copy would not weigh colours by alpha, so a picture with alpha is blended onto clear. */
static bool put_back(struct scanout_canvas *canvas, const struct scanout_canvas *small,
		     struct scanout_error *error)
{
	struct scanout_rect clip = canvas->clip;
	struct scanout_blit_options enlarge = { .width = clip.width, .height = clip.height };
	struct scanout_canvas *large;
	bool done;

	if (small->format != SCANOUT_FORMAT_ARGB8888)
		return scanout_blit(canvas, small, clip.x, clip.y, &enlarge, error);
	large = scanout_canvas_create(clip.width, clip.height, small->format, error);
	done = large && scanout_blit(large, small, 0, 0, &enlarge, error) &&
	       scanout_blit(canvas, large, clip.x, clip.y,
			    &(struct scanout_blit_options){ .mode = SCANOUT_BLIT_COPY }, error);
	scanout_canvas_destroy(large);
	return done;
}

bool scanout_canvas_blur(struct scanout_canvas *canvas, double radius, struct scanout_error *error)
{
	struct scanout_blit_options shrink = { .crop = canvas->clip };
	enum scanout_format format = canvas->format == SCANOUT_FORMAT_ARGB8888
					     ? canvas->format
					     : SCANOUT_FORMAT_XRGB8888;
	struct scanout_canvas *small, *blurred;
	struct bell across, down;
	float(*sums)[4];
	bool done;

	if (!(radius > 0) || rect_is_empty(canvas->clip))
		return true;
	radius = fmin(radius, SCANOUT_MAX_SIDE);
	shrink.width = shrunk(shrink.crop.width, radius);
	shrink.height = shrunk(shrink.crop.height, radius);
	across = make_bell(radius, shrink.crop.width, shrink.width);
	down = make_bell(radius, shrink.crop.height, shrink.height);
	small = scanout_canvas_create(shrink.width, shrink.height, format, NULL);
	blurred = scanout_canvas_create(shrink.width, shrink.height, format, NULL);
	sums = calloc((size_t)shrink.width + (size_t)MAX_TAPS, sizeof(*sums));
	done = small && blurred && sums ? scanout_blit(small, canvas, 0, 0, &shrink, error)
					: fail_memory(error);
	if (done) {
		convolve(blurred, small, &across, &down, sums);
		done = put_back(canvas, blurred, error);
	}
	free(sums);
	scanout_canvas_destroy(blurred);
	scanout_canvas_destroy(small);
	return done;
}
