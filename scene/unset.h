/* SPDX-License-Identifier: MIT */
/* Warns of the variables that a scene uses and nothing sets. */
#ifndef SCENE_UNSET_H
#define SCENE_UNSET_H

#include "scene/view_state.h"

/* The view must be up to date, to know which statements show. Fails only if out of memory. */
bool unset_warn(const struct scanout_view *view, struct scanout_error *error);

#endif
