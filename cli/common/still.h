/* SPDX-License-Identifier: MIT */
/* The one-shot render of -o, which needs no player and no event loop. */
#ifndef CLI_COMMON_STILL_H
#define CLI_COMMON_STILL_H

#include "base/errors.h"
#include "cli/common/given.h"

struct still {
	const struct target *target;
	struct given given;
	struct scanout_display *display;
	struct scanout_scene_options scene_options; /* to make its scenes with */
	struct errors warnings;			    /* dropped if their scene fails */
	int64_t end;				    /* of --duration, or NEVER */
};

/* Reports its own failure. Call still_close() even then. */
bool still_open(struct still *still, const struct target *target);
void still_close(struct still *still);

/* Paints the scene that a player would load, as it is at --time or after --duration. */
bool still_load(struct still *still, const char *path, const struct scanout_slide_options *how,
		struct scanout_error *error);

/* Saves the last frame. Reports its own failure. */
bool still_save(struct still *still);

/* Opens, loads, saves and closes, for one scene. */
bool still_render(const struct target *target, const char *path,
		  const struct scanout_slide_options *how);

#endif
