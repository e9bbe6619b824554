/* SPDX-License-Identifier: MIT */
/* What a player does with a view, beyond the public API. */
#ifndef SCENE_VIEW_H
#define SCENE_VIEW_H

#include "scene/view_state.h"

/* Creates a view on a shared cache. It starts with the items of `original`, if that is ready. */
struct scanout_view *view_create(struct assets *assets, struct scanout_view *original,
				 struct scanout_error *error);

/* Takes over the motion of another view of the same scene, so that it carries on unbroken. */
void view_take_motion(struct scanout_view *view, const struct scanout_view *from);

/* Like scanout_view_tap(). On a hit, also stores the statement's unclipped box. */
const char *view_tap(const struct scanout_view *view, double x, double y, struct scanout_rect *box);

/* Whether an update has something to catch up with, time aside. */
bool view_is_behind(const struct scanout_view *view);

#endif
