// SPDX-License-Identifier: MIT
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "cli/player/player.h"
#include "cli/report.h"
#include "cli/verbs.h"

#define PIPE_NAME "standard input"
/* Some editors save in several steps. */
#define SETTLE_SECONDS 0.05

struct drawing {
	struct player player;
	const char *path;
	struct watch input; /* the pipe, or changes in the scene's folder */
	struct watch reload;
	char real_path[PATH_MAX];
	const char *real_name;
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

static void read_pipe(void *context)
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

static bool draw_pipe(struct drawing *drawing, const struct options *options)
{
	struct player *player = &drawing->player;
	struct scanout_error error;
	struct act *act;

	if (!options->output && isatty(STDIN_FILENO))
		return report(PIPE_NAME " is a terminal; pipe a scene in, or name a file");
	if (!player_open(player, options))
		return false;
	act = act_create(options, &error);
	if (!act)
		return report_error(&error);
	act->scene = scanout_scene_create(PIPE_NAME, &act->scene_options, &error);
	player_play(player, act);
	loop_add(&player->loop, &drawing->input, STDIN_FILENO, read_pipe, drawing);
	return act->scene ? player_run(player) : report_error(&error);
}

static void reload(void *context)
{
	struct drawing *drawing = context;
	struct player *player = &drawing->player;
	struct scanout_error error;
	struct act *act = act_load(player->options, drawing->path, &error);

	if (!act || !player_cast(player, act, &error) || !act_prepare(act, &error)) {
		report_error(&error);
		act_destroy(act);
		return;
	}
	player_play(player, act);
	if (player->options->output)
		player_save(player);
}

static void read_changes(void *context)
{
	struct drawing *drawing = context;
	_Alignas(struct inotify_event) char events[4096];
	ssize_t size = read(drawing->input.fd, events, sizeof(events));

	for (const char *at = events; at - events < size;) {
		const struct inotify_event *event = (const void *)at;

		if (event->mask & IN_Q_OVERFLOW ||
		    (event->len && !strcmp(event->name, drawing->real_name)))
			drawing->reload.due = loop_after(SETTLE_SECONDS);
		at += sizeof(*event) + event->len;
	}
}

/* The folder is watched, because editors often save by renaming a new file over the old. */
static bool draw_watched(struct drawing *drawing, const struct options *options)
{
	struct player *player = &drawing->player;
	char folder[PATH_MAX];
	bool done;
	int fd;

	if (!realpath(drawing->path, drawing->real_path))
		return report("%s: cannot open it: %s", drawing->path, strerror(errno));
	drawing->real_name = basename(drawing->real_path);
	snprintf(folder, sizeof(folder), "%.*s", (int)(drawing->real_name - drawing->real_path),
		 drawing->real_path);
	fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	if (fd < 0 || inotify_add_watch(fd, folder, IN_CLOSE_WRITE | IN_MOVED_TO) < 0)
		done = report("%s: cannot watch it: %s", folder, strerror(errno));
	else
		done = player_open(player, options);
	if (done) {
		loop_add(&player->loop, &drawing->input, fd, read_changes, drawing);
		loop_add(&player->loop, &drawing->reload, -1, reload, drawing);
		reload(drawing);
		done = player_run(player) && player->act;
	}
	if (fd >= 0)
		close(fd);
	return done;
}

bool run_draw(const struct options *options)
{
	struct drawing drawing = { .path = options->operands[0] };
	bool piped = !strcmp(drawing.path, "-"), done;

	if (!piped && !options->watch) {
		struct scanout_error error;
		struct act *act = act_load(options, drawing.path, &error);

		return act ? player_perform(options, act) : report_error(&error);
	}
	done = piped ? draw_pipe(&drawing, options) : draw_watched(&drawing, options);
	player_close(&drawing.player);
	return done;
}
