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

/* It starts as all zero. Positions count from the frame's first byte. */
struct parse {
	uint8_t kind;  /* That byte, or 0 if no frame is known to start there. */
	size_t at;     /* A whole frame has this size. */
	size_t resume; /* The next frame is looked for from here, which may be inside this one. */
	size_t ending_size; /* A whole frame lacks this many bytes of `ending`. */
	const char *ending;

	size_t searched;       /* No other frame starts before this. */
	struct marker segment; /* A JPEG's last header, until what follows it has been seen. */
	struct scans scans;
	bool has_pixels;       /* A PNG has come to them. */
	uint64_t samples_left; /* This is for a PNM that is text. */
};

/* `bytes` are those of the last call, and perhaps more. With `has_ended` there is an outcome. */
enum outcome frame_walk(struct parse *parse, const uint8_t *bytes, size_t size, bool has_ended);

#endif
