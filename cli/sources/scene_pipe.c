// SPDX-License-Identifier: MIT
/* Feeds standard input to a scene, and stops reading while the slide's queue is full. */
#include "cli/sources/scene_pipe.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"

#define RETRY_SECONDS 0.01

/* A read error also ends the input. */
static bool read_piece(struct piece *piece, struct scanout_error *error)
{
	ssize_t size = read(STDIN_FILENO, piece->text, sizeof(piece->text));

	piece->size = size > 0 ? (size_t)size : 0;
	piece->is_last = !size || (size < 0 && errno != EAGAIN && errno != EINTR);
	return !piece->is_last || !size || fail_errno(error, errno, PIPE_NAME);
}

struct scanout_scene *scene_pipe_read(const struct scanout_scene_options *options, int64_t deadline,
				      struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(PIPE_NAME, options, error);
	struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
	struct piece piece = { 0 };
	bool done = scene;

	while (done && !piece.is_last && poll(&input, 1, milliseconds_until(deadline)) > 0) {
		done = read_piece(&piece, error) &&
		       scanout_scene_feed(scene, piece.text, piece.size, error);
		if (clock_now() >= deadline)
			break;
	}
	return scene_if(done && (!piece.is_last || scanout_scene_finish(scene, error)), scene);
}

static struct scanout_scene *make_empty(void *look, const char *name,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	struct scanout_scene_options changed = look_options(look, options);

	return scanout_scene_create(name, &changed, error);
}

/* A failed run ends with its input. A good one keeps its picture on screen. */
static void end_if_failed(void *context, const struct scanout_error *refusal)
{
	struct runner *runner = context;

	(void)refusal;
	if (runner->has_failed)
		runner_stop(runner);
}

static void read_input(void *context)
{
	struct scene_pipe *pipe = context;
	struct runner *runner = pipe->source.runner;
	struct piece *piece = &pipe->piece;
	struct scanout_error error;

	if (!piece->size && !read_piece(piece, &error)) {
		runner_warn(runner, &error);
		runner_note_failure(runner);
	}
	if (!scanout_slide_feed(pipe->slide, piece->text, piece->size, NULL)) {
		pipe->input.fd = -1;
		pipe->input.due = clock_after(RETRY_SECONDS);
		return;
	}
	piece->size = 0;
	pipe->input.fd = piece->is_last ? -1 : STDIN_FILENO;
	if (!piece->is_last)
		return;
	scanout_slide_feed(pipe->slide, NULL, 0, NULL);
	pipe->end = (struct waiter){ end_if_failed, runner,
				     .ticket = scanout_player_sync(runner->player, NULL) };
	runner_await(runner, &pipe->end);
}

static void start(struct source *source)
{
	struct scene_pipe *pipe = CONTAINER_OF(source, struct scene_pipe, source);
	struct scanout_slide_options how = loading_by(make_empty, pipe->look);

	if ((pipe->slide = runner_show(source->runner, PIPE_NAME, &how)))
		loop_add(&source->runner->loop, &pipe->input, STDIN_FILENO, read_input, pipe);
}

void scene_pipe_add(struct runner *runner, struct scene_pipe *pipe, const struct look *look)
{
	static const struct source_kind kind = { .start = start };

	pipe->look = look;
	runner_add(runner, &pipe->source, &kind);
}
