// SPDX-License-Identifier: MIT
#include <errno.h>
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

		if (!scanout_scene_feed(player->act->scene, text, length, &error))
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
		fail(&error, PIPE_NAME ": %s", strerror(errno));
	if (size < 0 || !scanout_scene_finish(drawing->player.act->scene, &error))
		player_trouble(&drawing->player, &error);
	drawing->input.fd = -1;
	player_end_input(&drawing->player);
}

static struct act *read_scene(const struct options *options, const char *path,
			      struct scanout_error *error)
{
	struct act *act = act_create(options, error);

	if (!act)
		return NULL;
	act->scene = path ? scanout_scene_load(path, &act->scene_options, error)
			  : scanout_scene_create(PIPE_NAME, &act->scene_options, error);
	if (act->scene)
		return act;
	act_destroy(act);
	return NULL;
}

bool run_draw(const struct options *options)
{
	const char *path = strcmp(options->operands[0], "-") ? options->operands[0] : NULL;
	struct scanout_error error;
	struct drawing drawing;
	struct act *act;
	bool done;

	if (!path && !options->output && isatty(STDIN_FILENO))
		return report(PIPE_NAME " is a terminal; pipe a scene in, or name a file");
	act = read_scene(options, path, &error);
	if (!act)
		return report_error(&error);

	done = player_open(&drawing.player, options);
	player_play(&drawing.player, act);
	if (done && path)
		player_end_input(&drawing.player);
	else
		loop_add(&drawing.player.loop, &drawing.input, STDIN_FILENO, read_input, &drawing);
	done = done && player_run(&drawing.player);
	player_close(&drawing.player);
	return done;
}
