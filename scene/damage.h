/* SPDX-License-Identifier: MIT */
#ifndef SCENE_DAMAGE_H
#define SCENE_DAMAGE_H

#include <scanout/scene.h>

/* The rectangles stay few and apart, by growing to take in pixels that did not change. */
void damage_add(struct scanout_damage *damage, struct scanout_rect rect);
void damage_add_all(struct scanout_damage *damage, const struct scanout_damage *more);
bool damage_touches(const struct scanout_damage *damage, struct scanout_rect rect);

#endif
