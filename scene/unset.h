/* SPDX-License-Identifier: MIT */
/* Warns of the variables that a scene uses and nothing sets. */
#ifndef SCENE_UNSET_H
#define SCENE_UNSET_H

#include "scene/view_state.h"

/* The view has had an update, and tells which statements show. It fails only for lack of memory. */
bool unset_tell(const struct scanout_view *view, struct scanout_error *error);

#endif
