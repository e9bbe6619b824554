/* SPDX-License-Identifier: MIT */
/* The font that a statement names: attached, in a file that is followed, or installed. */
#ifndef SCENE_TYPEFACE_H
#define SCENE_TYPEFACE_H

#include <scanout/text.h>

#include "scene/assets.h"
#include "scene/item.h"

/* The usual size of text, as a share of the screen's shorter side. A group's would be too small. */
#define USUAL_SIZE_SHARE 0.03

/* The name and the stamp last only until the layout ends. */
struct typeface {
	struct asset *fonts; /* the scene's; the caller releases it, even after a failure */
	const char *name;
	const struct stamp *stamp; /* NULL unless it is a file or an attachment */
};

/* `name` is NULL for the built-in font. The item remembers a file, so that it follows changes. */
bool typeface_find(struct typeface *typeface, struct args *args, struct item *item,
		   const char *name);

struct scanout_text *typeface_set(const struct typeface *typeface, const char *string,
				  struct scanout_text_options options, struct scanout_error *error);

#endif
