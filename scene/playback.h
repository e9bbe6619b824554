/* SPDX-License-Identifier: MIT */
/* A picture in the cache, and how an animated one gets from frame to frame. */
#ifndef SCENE_PLAYBACK_H
#define SCENE_PLAYBACK_H

#include <scanout/image.h>

#include "scene/assets.h"

struct picture {
	struct scanout_canvas *canvas;
	bool has_alpha;

	/* The rest is for animations. Only the thread that updates views advances one. */
	struct scanout_image *animation;
	bool is_heavy; /* its frames take too long to decode between two paints */
	/*
	 * The source: a copy of the file, an attachment, or an open file counted in `open_files`.
	 */
	struct asset *copy;
	struct attachment *attachment;
	atomic_size_t *open_files;

	struct playhead {
		bool has_started;
		uint64_t frame;
		int delay;	   /* of the last frame that had one */
		int64_t due;	   /* of the next frame, or SCANOUT_NEVER */
		int64_t played_at; /* the end of its first play, or SCANOUT_NEVER until known */
	} head;
	struct step *step; /* if heavy, the task that decodes its next frame */
};

/* Brings an animation up to the cache's time, or starts a task that will. */
void playback_advance(struct asset *asset);

void picture_destroy(void *object);

#endif
