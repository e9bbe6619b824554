/* SPDX-License-Identifier: MIT */
/* The system's fonts come through fontconfig, which is not started until one is asked for. */
#ifndef TEXT_INSTALLED_H
#define TEXT_INSTALLED_H

#include "text/face.h"

/* Starts zeroed. */
struct installed {
	void *config;	 /* a private FcConfig */
	void *fallbacks; /* an FcFontSet, best first */
};

enum font_kind {
	FONT_OUTLINE,
	FONT_BITMAP,
	FONT_COLOR
};

void installed_finish(struct installed *installed);

/* `name` is "Family", "Family:style" or "Family Style". The path lasts as long as `installed`. */
bool installed_find(struct installed *installed, const char *name, struct face_source *source,
		    struct scanout_error *error);

/* Finds the next font that has all these characters. `*position` starts at 0. */
bool installed_next_with(struct installed *installed, const uint32_t *codes, size_t count,
			 enum font_kind kind, int *position, struct face_source *source);

#endif
