/* SPDX-License-Identifier: MIT */
/* Small picture files that reach every decoder and every library. */
#ifndef TESTS_UNIT_LOADERS_FILES_H
#define TESTS_UNIT_LOADERS_FILES_H

#include <scanout/image.h>

struct picture_file {
	const char *name;
	uint8_t bytes[1 << 16];
	size_t size;
};

/* The list holds only what this build can read. Past its end, the result is NULL. */
const struct picture_file *picture_file(int index);

/* Returns the largest difference in any channel, once each is weighted by its alpha. */
int canvas_difference(const struct scanout_canvas *a, const struct scanout_canvas *b);

#endif
