/* SPDX-License-Identifier: MIT */
/* Keeps one statement's item in step with its words and its file. */
#ifndef SCENE_SLOT_H
#define SCENE_SLOT_H

#include "scene/view_state.h"

/* A statement that fails, or has to wait for a load, keeps its previous item. */
bool slot_update(struct scanout_view *view, struct slot *slot, const struct statement *statement,
		 enum fault *fault, struct scanout_error *error);

/* Leaves the copy empty if out of memory. */
void slot_copy(struct slot *copy, struct slot *slot);
void slot_clear(struct scanout_view *view, struct slot *slot);

#endif
