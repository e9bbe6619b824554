/* SPDX-License-Identifier: MIT */
/* A splitter finds where JPEG, PNG and PNM frames end, in bytes that may be cut anywhere. */
#ifndef CLI_VIEWER_SPLITTER_H
#define CLI_VIEWER_SPLITTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_FRAME_MIB 256

/* It starts as all zero. */
struct splitter {
	size_t start; /* No byte before this is needed again, so the caller may drop those and zero
			 it. */
	uint64_t frames, broken_frames;
	uint64_t skipped; /* This many bytes were in no frame. */

	/* These are about the frame at `start`, and count from there. */
	struct parse {
		char kind; /* This is the frame's first byte, or 0 between frames. */
		size_t at;
		size_t head_size; /* If the frame is broken, the next is looked for from here. */
		size_t searched;  /* No other frame starts before this. */
		bool has_scan;	  /* A JPEG has come to its pixels. */
		uint64_t samples_left; /* This is for a PNM that is text. */
	} parse;
};

struct frame_range {
	size_t start, size;
};

/*
 * `bytes` are those of the last call, and perhaps more. The result is false until a frame is whole.
 */
bool splitter_next(struct splitter *splitter, const void *bytes, size_t size, bool has_ended,
		   struct frame_range *frame);

#endif
