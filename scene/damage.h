/* SPDX-License-Identifier: MIT */
/* Damage regions: the parts of a screen that need repainting. */
#ifndef SCENE_DAMAGE_H
#define SCENE_DAMAGE_H

#include <scanout/scene.h>

/* Keeps the rectangles few and disjoint by merging them, which may add unchanged pixels. */
void damage_add(struct scanout_damage *damage, struct scanout_rect rect);
void damage_add_all(struct scanout_damage *damage, const struct scanout_damage *more);
bool damage_touches(const struct scanout_damage *damage, struct scanout_rect rect);

#endif
