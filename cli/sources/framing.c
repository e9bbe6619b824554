// SPDX-License-Identifier: MIT
/* The arithmetic of zoom, pan and rotation, and the scene variables that carry the result. */
#include "cli/sources/framing.h"

#include <math.h>
#include <stdio.h>

#include "base/util.h"
#include "cli/common/options.h"

#define MIN_ZOOM 0.01
#define MAX_ZOOM 64.0

void framing_set_screen(struct framing *framing, const struct scanout_output *output)
{
	framing->screen_width = scanout_output_width(output);
	framing->screen_height = scanout_output_height(output);
}

static struct scanout_rect turned_picture(const struct framing *framing)
{
	if (framing->turns % 2)
		return (struct scanout_rect){ 0, 0, framing->picture_height,
					      framing->picture_width };
	return (struct scanout_rect){ 0, 0, framing->picture_width, framing->picture_height };
}

static struct scanout_rect shown_size(const struct framing *framing)
{
	struct scanout_rect size = turned_picture(framing);
	struct scanout_rect screen = { 0, 0, framing->screen_width, framing->screen_height };

	if (framing->zoom <= 0)
		return scanout_fit_rect(size.width, size.height, screen, framing->fit);
	size.width = (int)MAX(lround(size.width * framing->zoom), 1);
	size.height = (int)MAX(lround(size.height * framing->zoom), 1);
	return size;
}

double framing_scale(const struct framing *framing)
{
	if (framing->zoom > 0)
		return framing->zoom;
	return (double)shown_size(framing).width / turned_picture(framing).width;
}

/* A centre is rounded up, so an odd excess leaves one pixel more on the far side. */
static int clamp_offset(double offset, int size, int screen)
{
	int excess = MAX(size - screen, 0), near = excess / 2;

	return (int)lround(MIN(MAX(offset, near - excess), near));
}

static void move_to(struct framing *framing, double x, double y)
{
	struct scanout_rect size = shown_size(framing);

	framing->x = clamp_offset(x, size.width, framing->screen_width);
	framing->y = clamp_offset(y, size.height, framing->screen_height);
}

void framing_fit(struct framing *framing, enum scanout_fit fit)
{
	framing->fit = fit;
	framing->zoom = 0;
	framing->x = framing->y = 0;
}

void framing_zoom(struct framing *framing, double zoom)
{
	double before = framing_scale(framing);

	framing->zoom = MIN(MAX(zoom, MIN_ZOOM), MAX(MAX_ZOOM, before));
	move_to(framing, framing->x * framing->zoom / before, framing->y * framing->zoom / before);
}

void framing_turn(struct framing *framing, int turns)
{
	framing->turns = (framing->turns + turns + 4) % 4;
	framing->x = framing->y = 0;
}

bool framing_pan(struct framing *framing, int right, int down)
{
	struct scanout_rect size = shown_size(framing);

	if (right ? size.width <= framing->screen_width : size.height <= framing->screen_height)
		return false;
	framing->zoom = framing_scale(framing);
	move_to(framing, (double)framing->x - right, (double)framing->y - down);
	return true;
}

bool framing_apply(const struct framing *framing, struct scanout_slide *slide,
		   struct scanout_error *error)
{
	char size[32] = "100%x100%", x[16], y[16], turn[16];
	const char *fit = fit_name(framing->zoom > 0 ? SCANOUT_FIT_FILL : framing->fit);

	if (framing->zoom > 0)
		snprintf(size, sizeof(size), "%dx%d", shown_size(framing).width,
			 shown_size(framing).height);
	snprintf(x, sizeof(x), "%d", framing->x);
	snprintf(y, sizeof(y), "%d", framing->y);
	snprintf(turn, sizeof(turn), "%d", framing->turns * 90);
	return scanout_slide_set(slide, "scanout.size", size, error) &&
	       scanout_slide_set(slide, "scanout.fit", fit, error) &&
	       scanout_slide_set(slide, "scanout.x", x, error) &&
	       scanout_slide_set(slide, "scanout.y", y, error) &&
	       scanout_slide_set(slide, "scanout.turn", turn, error);
}
