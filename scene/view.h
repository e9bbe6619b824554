/* SPDX-License-Identifier: MIT */
/* What a player does with a view, beyond the public API. */
#ifndef SCENE_VIEW_H
#define SCENE_VIEW_H

#include "scene/view_state.h"

/* A view that shares the cache. With `original`, of the same scene, it starts with that one's
 * items. */
struct scanout_view *view_create(struct assets *assets, struct scanout_view *original,
				 struct scanout_error *error);

/* Takes over the motion of another view of the same scene, so that it carries on unbroken. */
void view_take_motion(struct scanout_view *view, const struct scanout_view *from);

/* As scanout_view_tap(). With a name it also gives the whole box of that statement. */
const char *view_tap(const struct scanout_view *view, double x, double y, struct scanout_rect *box);

/* Whether an update has something to catch up with, time aside. */
bool view_is_behind(const struct scanout_view *view);

#endif
