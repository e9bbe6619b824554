/* SPDX-License-Identifier: MIT */
/* The scene that shows one entry, with the status line and the help over it. */
#ifndef CLI_VIEWER_PICTURE_H
#define CLI_VIEWER_PICTURE_H

#include "cli/viewer/order.h"

struct picture {
	const struct sources *sources;
	const struct look *look;
	const struct contents *contents;
	struct position position;
	bool accepts_partial, is_live; /* A live one is a frame of --stream. */

	/* Making the scene fills these in. The stamp is from before the file was read. */
	uint64_t stamp;
	int width, height;
	char date[16];
	void (*warn)(void *context, const char *message);
	void *warn_context;
};

/* The picture is the options' context, and they do not release it. */
struct scanout_slide_options picture_init(struct picture *picture, const struct sources *sources,
					  const struct look *look);
void picture_choose(struct picture *picture, const struct entry *entry, struct position position);

void picture_renumber(struct scanout_slide *slide, struct position position);

#endif
