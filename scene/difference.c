// SPDX-License-Identifier: MIT
/* Compares two views item by item, for fades and for changes of slide. */
#include "scene/difference.h"

#include "raster/rect.h"
#include "scene/damage.h"
#include "scene/item.h"

void view_add_difference(struct scanout_damage *damage, const struct scanout_view *view,
			 const struct scanout_view *other)
{
	if (view->assets != other->assets || view->count != other->count ||
	    !rect_equal(view->screen, other->screen) || view->grays != other->grays) {
		damage_add(damage, view->screen);
		return;
	}
	for (size_t i = 0; i < view->count; i++)
		item_add_difference(damage, &view->slots[i].item, &other->slots[i].item);
}

void view_inherit_damage(struct scanout_view *view, const struct scanout_view *last)
{
	view->damage = last->damage;
	view->last_damage = last->last_damage;
	view_add_difference(&view->damage, view, last);
}
