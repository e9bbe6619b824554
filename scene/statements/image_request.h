/* SPDX-License-Identifier: MIT */
#ifndef SCENE_STATEMENTS_IMAGE_REQUEST_H
#define SCENE_STATEMENTS_IMAGE_REQUEST_H

#include "scene/args.h"
#include "scene/picture.h"

/* A request is what an `image` statement asks for. */
struct image_request {
	struct scanout_point point, size;
	bool sized, cropped;
	enum scanout_fit fit;
	int above;
	double angle; /* In degrees, it turns the picture once that is in its box. */
	struct effects effects;
	bool reshapes; /* An `animate` changes its size or its crop. */
	struct scanout_blit_options blit;
	struct picture_facts facts;
};

/* This fills in all but the facts. */
void read_request(struct args *args, struct image_request *request);

#endif
