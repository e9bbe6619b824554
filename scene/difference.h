/* SPDX-License-Identifier: MIT */
/* Where two views differ. For two states of one scene, that is only where their items do. */
#ifndef SCENE_DIFFERENCE_H
#define SCENE_DIFFERENCE_H

#include "scene/view.h"

void view_add_difference(struct scanout_damage *damage, const struct scanout_view *view,
			 const struct scanout_view *other);

/* `view` replaces `last` in the same buffers: gives it last's damage, plus their difference. */
void view_inherit_damage(struct scanout_view *view, const struct scanout_view *last);

#endif
