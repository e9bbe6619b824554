/* SPDX-License-Identifier: MIT */
/*
 * The protocol between the library and a converter.
 *
 * A converter has the file as its standard input and a socket as its standard output. Its one
 * argument is its limit of memory, in bytes. It sends the facts and their two attachments, waits
 * for a request, and then sends the rows from the top, each of 0xAARRGGBB pixels. If it has several
 * frames it sends them in a loop, each as an int32_t of milliseconds and its rows.
 *
 * Before the facts, each delay and each row comes an int32_t of 0. Any other code has
 * WIRE_TEXT_SIZE bytes of text after it, and is a warning, after which another code comes, or else
 * an error.
 */
#ifndef LOADERS_CONVERTERS_WIRE_H
#define LOADERS_CONVERTERS_WIRE_H

#include <scanout/base.h>

/* Part of each converter's file name, so that a library never runs one of another protocol. */
#define WIRE_VERSION "2"

/* The converter leaves this descriptor open, and is killed when the library closes its end. */
#define WIRE_LIFELINE 3

#define WIRE_WARNING   (-1)
#define WIRE_TEXT_SIZE 256
#define MAX_ATTACHMENT (16 << 20)

struct wire_facts {
	uint32_t width, height;
	uint32_t orientation;	      /* As in EXIF. */
	uint32_t primaries, transfer; /* As in H.273. */
	uint32_t model; /* Rows of MODEL_CMYK are as load_convert_inks() takes them. */
	uint32_t has_alpha, is_scalable;
	uint32_t frame_count, plays; /* A still may have 0 frames, and 0 plays is for ever. */
	uint32_t exif_size, profile_size;
	uint32_t has_own_exif; /* The file itself is laid out as an EXIF block. */
};

/* A scalable picture sends just the window of its scaled crop. Any other sends all its rows. */
struct wire_request {
	struct scanout_rect crop, window;
	int width, height;
	uint32_t frame; /* The frame that an animation starts from. */
};

#endif
