/* SPDX-License-Identifier: MIT */
/* The source of a scene whose text comes on standard input, a frame at a time. */
#ifndef CLI_SOURCES_SCENE_PIPE_H
#define CLI_SOURCES_SCENE_PIPE_H

#include "cli/run/runner.h"

#define PIPE_NAME "standard input"

struct piece {
	char text[1 << 16];
	size_t size;
	bool is_last;
};

struct scene_pipe {
	struct source source;
	const struct look *look;
	struct scanout_slide *slide;
	struct callback input;
	struct piece piece; /* kept until the slide has room for it */
	struct waiter end;
};

void scene_pipe_add(struct runner *runner, struct scene_pipe *pipe, const struct look *look);

/* For the one-shot render: reads to the end of the input, or until the deadline. */
struct scanout_scene *scene_pipe_read(const struct scanout_scene_options *options, int64_t deadline,
				      struct scanout_error *error);

#endif
