// SPDX-License-Identifier: MIT
/* Merges damage into a fixed number of disjoint rectangles. */
#include "scene/damage.h"

#include "raster/rect.h"

/* Returns the index of the rectangle to merge `rect` with, or `count` if it can stand alone. */
static size_t find_partner(const struct scanout_damage *damage, struct scanout_rect rect)
{
	size_t partner = damage->count;
	int64_t least_waste = INT64_MAX;

	for (size_t i = 0; i < damage->count; i++)
		if (!rect_is_empty(rect_intersect(damage->rects[i], rect)))
			return i;
	if (damage->count < ARRAY_SIZE(damage->rects))
		return partner;
	for (size_t i = 0; i < damage->count; i++) {
		int64_t waste =
			rect_area(rect_union(damage->rects[i], rect)) - rect_area(damage->rects[i]);

		if (waste < least_waste) {
			least_waste = waste;
			partner = i;
		}
	}
	return partner;
}

void damage_add(struct scanout_damage *damage, struct scanout_rect rect)
{
	size_t partner;

	if (rect_is_empty(rect))
		return;
	while ((partner = find_partner(damage, rect)) < damage->count) {
		rect = rect_union(rect, damage->rects[partner]);
		damage->rects[partner] = damage->rects[--damage->count];
	}
	damage->rects[damage->count++] = rect;
}

void damage_add_all(struct scanout_damage *damage, const struct scanout_damage *more)
{
	for (size_t i = 0; i < more->count; i++)
		damage_add(damage, more->rects[i]);
}

bool damage_touches(const struct scanout_damage *damage, struct scanout_rect rect)
{
	for (size_t i = 0; i < damage->count; i++)
		if (!rect_is_empty(rect_intersect(damage->rects[i], rect)))
			return true;
	return false;
}
