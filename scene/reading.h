/* SPDX-License-Identifier: MIT */
/* The variables as one view sees them: those that it evaluates, its own, and the scene's. */
#ifndef SCENE_READING_H
#define SCENE_READING_H

#include "scene/view_state.h"

/* Expands the statement's template into `view->words`. */
bool view_read(struct scanout_view *view, const struct statement *statement,
	       struct scanout_error *error);

/* Both evaluate the statement's variable, which keeps its last value on failure. */
bool view_update_timed(struct scanout_view *view, struct timed *timed,
		       const struct statement *statement, struct scanout_error *error);
bool view_update_local(struct scanout_view *view, const struct statement *statement,
		       struct scanout_error *error);

#endif
