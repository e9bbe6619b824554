// SPDX-License-Identifier: MIT
/* Reads the options of an `image` statement. */
#include "scene/statements/image_request.h"

#include <math.h>

static void read_crop(struct args *args, struct image_request *request)
{
	double crop[4];

	request->cropped = read_numbers(args, option(args, "crop"), crop, 4, "X,Y,W,H");
	if (request->cropped)
		request->blit.crop = (struct scanout_rect){ pixel_at(crop[0]), pixel_at(crop[1]),
							    pixel_at(crop[2]), pixel_at(crop[3]) };
}

static bool moves(const struct args *args, const char *name)
{
	return option(args, name) && option(args, name)->origin & FROM_TIME;
}

/*
 * Quarter turns come before the picture is fitted to its box, which changes its shape. An angle
 * from a variable is therefore never taken for one: it may only be passing through.
 */
static void read_rotation(struct args *args, struct image_request *request)
{
	const struct word *turn = option(args, "turn"), *rotate = option(args, "rotate");
	double before_fit = fmod(read_amount(args, turn, 360, 0), 360);
	double angle = fmod(read_amount(args, rotate, 360, 0), 360);

	if (fmod(before_fit, 90) != 0)
		args_reject(args, turn, "is not 0, 90, 180 or 270; rotate= takes any angle");
	if (rotate && !rotate->live && fmod(angle, 90) == 0)
		before_fit += angle;
	else
		request->angle = angle;
	request->blit.rotation = (enum scanout_rotation)((int)(before_fit + 720) / 90 % 4);
}

static void read_effects(struct args *args, struct effects *effects)
{
	const struct word *tint = option(args, "tint");

	effects->blur = read_thickness(args, option(args, "blur"), 0);
	effects->radius = read_thickness(args, option(args, "radius"), 0);
	effects->tint = read_color(args, tint);
	effects->is_tinted = tint && *tint->text;
}

/* The lists are in the order of their enums. */
void read_request(struct args *args, struct image_request *request)
{
	static const char *const fits[] = {
		"fill", "contain", "cover", "scale-down", "none", NULL
	};
	static const char *const flips[] = { "none", "h", "v", "hv", NULL };
	static const char *const filters[] = { "smooth", "nearest", NULL };
	static const char *const modes[] = { "blend", "constant", "copy", NULL };
	struct scanout_blit_options *blit = &request->blit;
	const struct word *key = option(args, "key");

	request->point = read_point(args, &args->words[1]);
	request->sized = option(args, "size");
	if (request->sized)
		request->size = read_size(args, option(args, "size"));
	request->fit = (enum scanout_fit)read_choice(args, option(args, "fit"), fits);
	request->above = pixel_at(args->place.box.y +
				  read_length(args, option(args, "above"), AXIS_Y, INFINITY));
	read_crop(args, request);
	blit->flip = (enum scanout_flip)read_choice(args, option(args, "flip"), flips);
	read_rotation(args, request);
	read_effects(args, &request->effects);
	request->reshapes =
		moves(args, "size") || moves(args, "crop") ||
		(args->place.resizes && request->sized && strchr(option(args, "size")->text, '%'));
	blit->filter = (enum scanout_filter)read_choice(args, option(args, "filter"), filters);
	blit->mode = (enum scanout_blit_mode)read_choice(args, option(args, "mode"), modes);
	blit->key = read_color(args, key);
	blit->key.a = key && *key->text ? 255 : 0;
	blit->alpha_min = (int)read_integer(args, option(args, "alpha-min"), 0, 256, 0);
	blit->alpha_below = (int)read_integer(args, option(args, "alpha-below"), 0, 256, 256);
	/* No alpha is under 0, but to a blit 0 means no test. */
	if (!blit->alpha_below)
		blit->alpha_min = 256;
	blit->alpha_below %= 256;
	if (blit->mode == SCANOUT_BLIT_COPY)
		blit->transparency = 0;
}
