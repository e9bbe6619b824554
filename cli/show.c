// SPDX-License-Identifier: MIT
#include "cli/common/json.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/control/commands.h"
#include "cli/verbs.h"
#include "cli/viewer/keys.h"
#include "cli/viewer/live.h"
#include "cli/viewer/saving.h"

static void run_move(struct control *control, char **words, struct reply *reply)
{
	(void)words;
	viewer_move(control->owner, control->running->detail);
	reply_after_frame(reply);
}

static void run_pause(struct control *control, char **words, struct reply *reply)
{
	(void)words, (void)reply;
	viewer_pause(control->owner, control->running->detail);
	viewer_refresh(control->owner);
}

static const struct command commands[] = {
	{ "next", 0, 0, run_move, 1 },
	{ "previous", 0, 0, run_move, -1 },
	{ "pause", 0, 0, run_pause, true },
	{ "resume", 0, 0, run_pause, false },
	{ 0 },
};

static void describe(const void *owner, FILE *body)
{
	const struct viewer *viewer = owner;

	fprintf(body, "\"paused\": %s, ", viewer->is_paused ? "true" : "false");
	if (!viewer->current.place.path || viewer->is_displaced)
		return;
	fputs("\"picture\": {\"path\": ", body);
	json_print_string(body, viewer->current.place.path);
	fprintf(body, ", \"number\": %zu, \"count\": %zu}, ", viewer->position.number,
		viewer->position.count);
}

static bool on_event(void *context, const struct scanout_player_event *event)
{
	struct viewer *viewer = context;

	if (event->display.type == SCANOUT_EVENT_KEY && viewer->session->target->keys)
		keys_take(viewer, event->display.key);
	if (event->type == SCANOUT_PLAYER_TAP && !event->name && viewer->session->target->keys)
		keys_take_tap(viewer, &event->display);
	return viewer_take_event(viewer, event);
}

static bool play(const struct target *target, const struct look *look, struct sources *sources)
{
	struct session session;
	struct viewer viewer = { &session, look, sources->slideshow, .playlist.sources = sources };
	struct control control = { &session, loading_with(look), commands, .owner = &viewer,
				   .describe = describe };
	bool done;

	session_init(&session, target, on_event, &viewer);
	done = control_open(&control) && session_open(&session, (struct if_busy){ 0 });
	if (done) {
		viewer_start(&viewer);
		done = session_run(&session);
	}
	control_close(&control);
	viewer_finish(&viewer);
	return done;
}

bool run_show(const struct options *options)
{
	static struct sources sources;
	struct scanout_error error;

	if (!sources_init(&sources, options->operands, (size_t)options->operand_count,
			  &options->slideshow, &error))
		return report_error(&error);
	if (options->slideshow.stream)
		return show_live(&options->target, &options->look, &sources);
	return (options->target.output ? save_show : play)(&options->target, &options->look,
							   &sources);
}
