/* SPDX-License-Identifier: MIT */
/* Cutting a stream of bytes, such as a camera's, into pictures. */
#ifndef SCANOUT_SPLITTER_H
#define SCANOUT_SPLITTER_H

#include <scanout/base.h>

/*
 * A splitter takes bytes in pieces of any size, and gives the JPEG, PNG and PNM frames in them. It
 * passes over anything else, such as the headers of multipart HTTP, and over a frame that is cut
 * off or larger than 256 MiB. After each push, take frames until there are none, and give them to
 * scanout_image_decode().
 *
 * A JPEG or PNG that lacks its end marker ends where the next frame starts, and is given the
 * marker. A splitter decodes nothing, so set `refuse_damaged` to tell if such a frame lost pixels.
 */
struct scanout_splitter;

struct scanout_splitter_counts {
	uint64_t frames;	/* given so far */
	uint64_t broken_frames; /* begun, and then passed over */
	uint64_t skipped_bytes; /* in no frame that was given */
};

/* Creates a splitter with no input. */
SCANOUT_API struct scanout_splitter *scanout_splitter_create(struct scanout_error *error);

/* Frees the splitter, and with it the frame last taken. */
SCANOUT_API void scanout_splitter_destroy(struct scanout_splitter *splitter);

/* Appends a copy of the bytes to the input. Fails only for want of memory, having taken none. */
SCANOUT_API bool scanout_splitter_push(struct scanout_splitter *splitter, const void *bytes,
				       size_t size, struct scanout_error *error);

/* Marks the end of the input, which may make more frames ready. A later push starts anew. */
SCANOUT_API void scanout_splitter_end(struct scanout_splitter *splitter);

/*
 * Returns the next frame and stores its size, or returns NULL if none is ready. The frame is valid
 * until the next push or take.
 */
SCANOUT_API const void *scanout_splitter_take(struct scanout_splitter *splitter, size_t *size);

/* Returns the splitter's counters, which last as long as it does and stay up to date. */
SCANOUT_API const struct scanout_splitter_counts *
scanout_splitter_counts(const struct scanout_splitter *splitter);

#endif
