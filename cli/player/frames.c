// SPDX-License-Identifier: MIT
#include "cli/player/frames.h"

#include <sys/param.h>

#include "cli/report.h"

/* How much of the last act still shows. */
static double leaving_share(const struct player *player, int64_t now)
{
	double elapsed = (double)(now - player->act->started) / 1000;

	return player->leaving ? MAX(1 - elapsed / player->options->fade, 0) : 0;
}

/* Only the latest state is ever drawn, so input that outruns the screen builds no backlog. */
void frames_request(struct player *player)
{
	struct act *act = player->act;
	struct scanout_output *output;
	int64_t now = loop_now();
	bool changed;

	player->frame_watch.due = NEVER;
	if (!act || player->options->output)
		return;
	changed = act->revision != scanout_scene_revision(act->scene) || player->leaving;
	act->revision = scanout_scene_revision(act->scene);
	if (leaving_share(player, now) <= 0) {
		act_destroy(player->leaving);
		player->leaving = NULL;
	}
	for_each_output(output, player) {
		const struct act_view *view = act_find_view(act, output);
		int64_t due = view ? scanout_view_due(view->view) : SCANOUT_NEVER;

		if (changed || due <= now - act->started)
			scanout_output_request_frame(output);
		else if (due != SCANOUT_NEVER)
			player->frame_watch.due = MIN(player->frame_watch.due, act->started + due);
	}
}

static bool paint(const struct player *player, struct scanout_view *view,
		  struct scanout_output *output, int64_t now, struct scanout_error *error)
{
	const struct act_view *leaving = act_find_view(player->leaving, output);
	struct scanout_canvas *canvas = scanout_output_begin(output, error);
	struct scanout_paint_options how = {
		.buffer_age = scanout_output_buffer_age(output),
		.rotation = scanout_output_rotation(output),
		.mix = leaving ? leaving->view : NULL,
		.mix_share = leaving_share(player, now),
	};
	struct scanout_damage damage;

	return canvas && scanout_view_paint(view, canvas, &how, &damage, error) &&
	       scanout_output_present(output, damage.rects, damage.count, error);
}

bool frames_draw(struct player *player, struct scanout_output *output)
{
	struct act *act = player->act;
	struct scanout_error error;
	struct act_view *view = act_view_for(act, output, &error);
	int64_t now = player->options->output ? act->started : loop_now();

	if (view) {
		view->screen.time = now - act->started;
		if (!scanout_view_update(view->view, &view->screen, &error))
			player_trouble(player, &error);
		if (player->failed && player->stopped && !player->has_shown)
			return false;
	}
	if (!view || !paint(player, view->view, output, now, &error)) {
		player->failed = player->stopped = true;
		return report_error(&error);
	}
	if (*act->warning.message && !act->warned)
		act->warned = !report_error(&act->warning);
	player->has_shown = true;
	return true;
}
