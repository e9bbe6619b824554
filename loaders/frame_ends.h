/* SPDX-License-Identifier: MIT */
/* Finds where a JPEG, PNG or PNM frame ends, in bytes that may be cut anywhere. */
#ifndef LOADERS_FRAME_ENDS_H
#define LOADERS_FRAME_ENDS_H

#include "loaders/jpeg_markers.h"

#define MAX_FRAME_SIZE	(256 << 20)
#define MAX_ENDING_SIZE 12

enum outcome {
	UNFINISHED,
	WHOLE,
	BROKEN
};

/* Parser state, initially zero. Positions count from the frame's first byte. */
struct parse {
	uint8_t kind;	    /* The first byte, or 0 until a frame is known to start there. */
	size_t at;	    /* The parser's position; the frame's size once it is whole. */
	size_t resume;	    /* Where to search for the next frame, possibly inside this one. */
	size_t ending_size; /* Bytes of `ending` to append to a whole frame. */
	const char *ending;

	size_t searched;       /* No other frame starts before this. */
	struct marker segment; /* A JPEG's last header, until what follows it has been seen. */
	struct scans scans;
	bool has_pixels;       /* A PNG has reached IDAT. */
	uint64_t samples_left; /* For a text PNM. */
};

/* `bytes` extends the last call's. Never returns UNFINISHED if `has_ended`. */
enum outcome frame_walk(struct parse *parse, const uint8_t *bytes, size_t size, bool has_ended);

#endif
