/* SPDX-License-Identifier: MIT */
/* The picture behind an fbdev node. */
#ifndef DRM_FBDEV_FB_SCREEN_H
#define DRM_FBDEV_FB_SCREEN_H

#include "drm/layout.h"

struct fb_screen {
	char driver[17];
	int width, height;
	struct layout layout;
	size_t stride;
	size_t lead;   /* from the start of the mapping to that of the memory */
	size_t origin; /* of the visible part, in the mapping */
	size_t size;   /* of the mapping */
};

/* Leaves errno at ENODEV if the device has gone. */
bool fb_screen_read(int fd, const char *path, struct fb_screen *screen,
		    struct scanout_error *error);

/* Maps `screen->size` bytes, for the caller to munmap(). Returns NULL on failure. */
uint8_t *fb_screen_map(int fd, const char *path, const struct fb_screen *screen,
		       struct scanout_error *error);

#endif
