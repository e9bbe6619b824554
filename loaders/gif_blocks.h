/* SPDX-License-Identifier: MIT */
/* A walk over a GIF's blocks finds the frames without decoding them. */
#ifndef LOADERS_GIF_BLOCKS_H
#define LOADERS_GIF_BLOCKS_H

#include "loaders/animation.h"

#define GIF_OPAQUE (-1)

enum block {
	BLOCK_BROKEN = EOF,
	BLOCK_EXTENSION = '!',
	BLOCK_IMAGE = ',',
	BLOCK_TRAILER = ';'
};

struct gif_frame {
	struct frame frame;
	int transparent; /* A palette index, or GIF_OPAQUE. */
	bool interlaced;
	off_t descriptor, codes;
	int code_size;
	int plays; /* From a loop extension before the frame, or -1. */
};

/* Reads the screen's size from the start of the file, and stops at the first block. */
bool gif_read_screen(FILE *file, int *width, int *height);

/* Describes the next image, if there is one, and stops at its end. */
enum block gif_next_frame(FILE *file, struct gif_frame *frame);

#endif
