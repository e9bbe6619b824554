/* SPDX-License-Identifier: MIT */
/* The source that puts each frame of --stream in the scene as it comes. */
#ifndef CLI_SOURCES_STREAM_H
#define CLI_SOURCES_STREAM_H

#include "cli/sources/feed.h"
#include "cli/sources/picture.h"

/* One frame can be decoded while another is scaled or painted. */
#define STREAM_LOADS 2

struct stream {
	struct source source;
	const struct options *options;
	struct feed feed;
	struct callback input;

	struct frame_load {
		struct scanout_slide *slide;
		struct frame frame; /* keeps its bytes only with --watch, for a reload */
	} loads[STREAM_LOADS], up;
	uint64_t shown_count, pattern_revision;
	bool is_paused;
};

/* On failure, reports it and does not add the source. */
bool stream_add(struct runner *runner, struct stream *stream, const struct options *options);

#endif
