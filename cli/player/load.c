// SPDX-License-Identifier: MIT
/* Making an act ready for the player, without touching the one that is on screen. */
#include <stdio.h>
#include <sys/stat.h>

#include "cli/player/frames.h"
#include "cli/report.h"

bool player_cast(const struct player *player, struct act *act, struct scanout_error *error)
{
	struct scanout_output *output;

	for_each_output(output, player)
		if (act_is_for(act, output) && !act_view_for(act, output, error))
			return false;
	return player_apply_settings(player, act, error);
}

static struct act *load_either(const struct player *player, const char *path, bool *is_picture,
			       struct scanout_error *error)
{
	struct stat status = { 0 };
	struct scanout_image *image;
	struct scanout_error cause;
	struct act *act;

	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
		fail(error, "%s: not a file; name a scene or a picture", path);
		return NULL;
	}
	image = scanout_image_open(path, &cause);
	*is_picture = image;
	scanout_image_close(image);
	if (!*is_picture) {
		/* An empty file would pass for a scene, but is surely a failed copy. */
		if (cause.code == SCANOUT_ERROR_NOT_PICTURE && status.st_size) {
			act = act_load(player->options, path, error);
			if (act || !is_named_like_a_picture(path))
				return act;
		}
		*error = cause;
		return NULL;
	}
	act = act_create(player->options, error);
	if (act && act_picture(act, player->options, path, player->fit, error))
		return act;
	act_destroy(act);
	return NULL;
}

struct act *player_load(struct player *player, const char *path, const char *connector,
			struct scanout_error *error)
{
	bool is_picture;
	struct act *act = load_either(player, path, &is_picture, error);

	if (!act)
		return NULL;
	snprintf(act->connector, sizeof(act->connector), "%s", connector);
	if ((!player->hooks.dress ||
	     player->hooks.dress(player->context, act, is_picture, error)) &&
	    player_cast(player, act, error) && act_prepare(act, error))
		return act;
	act_destroy(act);
	return NULL;
}
