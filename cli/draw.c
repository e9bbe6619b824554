// SPDX-License-Identifier: MIT
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/player/player.h"
#include "cli/report.h"
#include "cli/verbs.h"

#define PIPE_NAME "standard input"

struct drawing {
	struct player player;
	struct watch input;
};

/* A line at a time, so that a wrong one costs only itself. */
static void feed_lines(struct player *player, const char *text, size_t size)
{
	while (size && !player->stopped) {
		const char *newline = memchr(text, '\n', size);
		size_t length = newline ? (size_t)(newline - text) + 1 : size;
		struct scanout_error error;

		if (!scanout_scene_feed(player->scene, text, length, &error))
			player_trouble(player, &error);
		text += length;
		size -= length;
	}
}

static void read_input(void *context)
{
	struct drawing *drawing = context;
	struct scanout_error error;
	char text[1 << 16];
	ssize_t size = read(drawing->input.fd, text, sizeof(text));

	if (size > 0) {
		feed_lines(&drawing->player, text, (size_t)size);
		return;
	}
	if (size < 0 && (errno == EAGAIN || errno == EINTR))
		return;
	if (size < 0)
		snprintf(error.message, sizeof(error.message), PIPE_NAME ": %s", strerror(errno));
	if (size < 0 || !scanout_scene_finish(drawing->player.scene, &error))
		player_trouble(&drawing->player, &error);
	drawing->input.fd = -1;
	player_end_input(&drawing->player);
}

bool run_draw(const struct options *options)
{
	struct scanout_scene_options scene_options = { .variables = options->variables };
	const char *path = options->operands[0];
	bool piped = !strcmp(path, "-"), done;
	struct scanout_scene *scene;
	struct scanout_error error;
	struct drawing drawing;

	if (piped && !options->output && isatty(STDIN_FILENO))
		return report(PIPE_NAME " is a terminal; pipe a scene in, or name a file");
	scene = piped ? scanout_scene_create(PIPE_NAME, &scene_options, &error)
		      : scanout_scene_load(path, &scene_options, &error);
	if (!scene)
		return report_error(&error);

	done = player_open(&drawing.player, options);
	player_play(&drawing.player, scene);
	if (piped)
		loop_add(&drawing.player.loop, &drawing.input, STDIN_FILENO, read_input, &drawing);
	else
		player_end_input(&drawing.player);
	done = done && player_run(&drawing.player);
	player_close(&drawing.player);
	return done;
}
