/* SPDX-License-Identifier: MIT */
/* What an `image` statement asks for: its box, fit, crop, rotation and effects. */
#ifndef SCENE_STATEMENTS_IMAGE_REQUEST_H
#define SCENE_STATEMENTS_IMAGE_REQUEST_H

#include "scene/args.h"
#include "scene/picture.h"

struct image_request {
	struct scanout_point point, size;
	bool sized, cropped;
	enum scanout_fit fit;
	int above;
	double angle; /* degrees of rotation, applied after the fit */
	struct effects effects;
	bool reshapes; /* its size or crop varies with time */
	struct scanout_blit_options blit;
	struct picture_header header;
};

/* Fills in everything but `header`. */
void read_request(struct args *args, struct image_request *request);

#endif
