/* SPDX-License-Identifier: MIT */
/* -o: a scene is made, painted and saved, with no player and no event loop. */
#ifndef CLI_COMMON_STILL_H
#define CLI_COMMON_STILL_H

#include "cli/common/options.h"

struct still {
	const struct target *target;
	struct scanout_display *display;
	struct scanout_scene_options scene_options; /* to make its scenes with */
	struct scanout_error warnings[32];	    /* They are dropped if their scene fails. */
	size_t warning_count;
	int64_t end; /* of --duration, on the loop's clock */
};

/* A failure has been reported. Close it either way. */
bool still_open(struct still *still, const struct target *target);
void still_close(struct still *still);

/* Paints the scene as it is after this many seconds. On failure the last frame stays. */
bool still_paint(struct still *still, const struct scanout_scene *scene, double seconds,
		 struct scanout_error *error);

/* The same for the scene that a player would load. */
bool still_load(struct still *still, const char *path, const struct scanout_slide_options *how,
		double seconds, struct scanout_error *error);

/* Writes the last frame. A failure has been reported. */
bool still_save(struct still *still);

/* Waits for --duration, and gives how long the picture has then been up. */
double still_wait(const struct still *still);

/* All of the above, for one scene. */
bool still_render(const struct target *target, const char *path,
		  const struct scanout_slide_options *how);

#endif
