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
	int transparent; /* It is an index, or GIF_OPAQUE. */
	bool interlaced;
	off_t descriptor, codes;
	int code_size;
	int plays; /* It comes from an extension before the frame, or else is -1. */
};

/* This goes from the start of the file to its first block. */
bool gif_read_screen(FILE *file, int *width, int *height);

/* This goes to the end of the next image, if there is one. */
enum block gif_next_frame(FILE *file, struct gif_frame *frame);

#endif
