/* SPDX-License-Identifier: MIT */
/* The scene that shows one entry, with the status line and the help over it. */
#ifndef CLI_VIEWER_PICTURE_H
#define CLI_VIEWER_PICTURE_H

#include "cli/viewer/scan.h"

struct picture {
	const struct look *look;
	const struct stream *stream;
	bool accepts_partial;

	/* Making the scene fills these in. The stamp is from before the file was read. */
	uint64_t stamp;
	int width, height;
};

/* The picture is the options' context, and they do not release it. */
struct scanout_slide_options picture_init(struct picture *picture, const struct entry *entry,
					  const struct look *look);

#endif
