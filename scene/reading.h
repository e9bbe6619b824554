/* SPDX-License-Identifier: MIT */
/* The variables as one view sees them: those that it works out, its own, and the scene's. */
#ifndef SCENE_READING_H
#define SCENE_READING_H

#include "scene/view_state.h"

/* Fills the statement's words in, into the view. */
bool view_read(struct scanout_view *view, const struct statement *statement,
	       struct scanout_error *error);

/* Both work out the variable that the statement makes. One that fails keeps its last value. */
bool view_update_timed(struct scanout_view *view, struct timed *timed,
		       const struct statement *statement, struct scanout_error *error);
bool view_update_local(struct scanout_view *view, const struct statement *statement,
		       struct scanout_error *error);

#endif
