// SPDX-License-Identifier: MIT
#include "cli/drawing/piped.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/control/commands.h"

#define PIPE_NAME     "standard input"
#define RETRY_SECONDS 0.01

struct piece {
	char text[1 << 16];
	size_t size;
	bool is_last;
};

struct piped {
	struct session session;
	struct scanout_slide *slide;
	struct callback input;
	struct piece piece; /* it is kept while the slide has no room for it */
	struct waiter end;
};

static struct scanout_scene *make_empty(void *look, const char *name,
					const struct scanout_scene_options *options,
					struct scanout_error *error)
{
	struct scanout_scene_options changed = look_options(look, options);

	return scanout_scene_create(name, &changed, error);
}

/* A failure has been reported, and is the last piece. */
static bool read_piece(struct piece *piece)
{
	ssize_t size = read(STDIN_FILENO, piece->text, sizeof(piece->text));

	piece->size = size > 0 ? (size_t)size : 0;
	piece->is_last = !size || (size < 0 && errno != EAGAIN && errno != EINTR);
	return !piece->is_last || !size || report(PIPE_NAME ": %s", strerror(errno));
}

static bool save_piped(struct still *still, const struct look *look)
{
	struct scanout_scene_options options = look_options(look, &still->scene_options);
	struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
	struct scanout_error error;
	struct scanout_scene *scene = scanout_scene_create(PIPE_NAME, &options, &error);
	struct piece piece = { 0 };
	bool done = scene, was_read = true;

	while (done && !piece.is_last && poll(&input, 1, loop_timeout(still->end)) > 0) {
		was_read = read_piece(&piece);
		done = scanout_scene_feed(scene, piece.text, piece.size, &error);
		if (loop_now() >= still->end)
			break;
	}
	done = done && (!piece.is_last || scanout_scene_finish(scene, &error)) &&
	       still_paint(still, scene, still_wait(still), &error);
	scanout_scene_destroy(scene);
	return done ? was_read && still_save(still) : report_error(&error);
}

/* A run that has had trouble ends with its input, and a good one keeps its picture. */
static void end_if_failed(void *context, const struct scanout_error *refusal)
{
	struct session *session = context;

	(void)refusal;
	session->stopped |= session->failed;
}

static void read_input(void *context)
{
	struct piped *piped = context;
	struct session *session = &piped->session;
	struct piece *piece = &piped->piece;

	if (!piece->size)
		session->failed |= !read_piece(piece);
	if (!scanout_slide_feed(piped->slide, piece->text, piece->size, NULL)) {
		piped->input.fd = -1;
		piped->input.due = loop_after(RETRY_SECONDS);
		return;
	}
	piece->size = 0;
	piped->input.fd = piece->is_last ? -1 : STDIN_FILENO;
	if (!piece->is_last)
		return;
	scanout_slide_feed(piped->slide, NULL, 0, NULL);
	piped->end = (struct waiter){ end_if_failed, session,
				      .ticket = scanout_player_sync(session->player, NULL) };
	session_await(session, &piped->end);
}

bool draw_piped(const struct target *target, const struct look *look)
{
	struct piped piped = { 0 };
	struct control control = { .session = &piped.session, .loading = loading_with(look) };
	struct scanout_slide_options how = loading_with(look);
	struct still still;
	bool done;

	if (target->output) {
		done = still_open(&still, target) && save_piped(&still, look);
		still_close(&still);
		return done;
	}
	if (isatty(STDIN_FILENO))
		return report(PIPE_NAME " is a terminal; pipe a scene in, or name a file");
	how.make = make_empty;
	session_init(&piped.session, target, NULL, NULL);
	loop_add(&piped.session.loop, &piped.input, STDIN_FILENO, read_input, &piped);
	done = control_open(&control) && session_open(&piped.session, (struct if_busy){ 0 }) &&
	       (piped.slide = session_show(&piped.session, PIPE_NAME, &how)) &&
	       session_run(&piped.session);
	control_close(&control);
	return done;
}
