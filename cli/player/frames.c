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

struct act *frames_act_for(const struct player *player, const struct scanout_output *output)
{
	for (struct act *act = player->act; act; act = act->next)
		if (*act->connector && act_is_for(act, output))
			return act;
	return player->act;
}

bool frames_are_seen(const struct player *player)
{
	return !player->replaced && scanout_display_is_on(player->display);
}

bool frames_have_caught_up(const struct player *player, uint64_t ticket)
{
	const struct scanout_output *output;

	for_each_output(output, player) {
		const struct act_view *view = act_find_view(frames_act_for(player, output), output);

		if (!view || view->ticket < ticket)
			return false;
	}
	return true;
}

/* On the loop's clock. Only the latest state is drawn, so fast input builds no backlog. */
static int64_t frame_due(const struct player *player, const struct scanout_output *output)
{
	const struct act *act = frames_act_for(player, output);
	const struct act_view *view = act_find_view(act, output);
	uint64_t revision = scanout_scene_revision(act->scene);

	if (!revision)
		return NEVER;
	if (!view || view->revision != revision || view->ticket != player->ticket ||
	    player->leaving)
		return 0;
	return scanout_view_due(view->view) == SCANOUT_NEVER
		       ? NEVER
		       : act->started + scanout_view_due(view->view);
}

void frames_request(struct player *player)
{
	struct scanout_output *output;
	int64_t now = loop_now();

	player->frame_watch.due = NEVER;
	if (!player->act || player->options->output || !frames_are_seen(player))
		return;
	for_each_output(output, player) {
		int64_t due = frame_due(player, output);

		if (due <= now)
			scanout_output_request_frame(output);
		else
			player->frame_watch.due = MIN(player->frame_watch.due, due);
	}
	/* After the asking, so that a fade ends on a frame of the new act alone. */
	if (leaving_share(player, now) <= 0) {
		act_destroy(player->leaving);
		player->leaving = NULL;
	}
}

static bool paint(const struct player *player, struct scanout_view *view,
		  struct scanout_output *output, int64_t now, struct scanout_error *error)
{
	bool fades = frames_act_for(player, output) == player->act;
	const struct act_view *leaving = fades ? act_find_view(player->leaving, output) : NULL;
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
	struct act *act = frames_act_for(player, output);
	struct scanout_error error;
	struct act_view *view = act_view_for(act, output, &error);
	int64_t now = player->options->output ? act->started : loop_now();

	if (view) {
		view->screen.time = now - act->started;
		if (!scanout_view_update(view->view, &view->screen, &error))
			(act->may_vanish ? player_warn : player_trouble)(player, &error);
		if (player->failed && player->stopped && !player->has_shown)
			return false;
	}
	if (!view || !paint(player, view->view, output, now, &error)) {
		player->failed = player->stopped = true;
		return report_error(&error);
	}
	if (*act->warning.message && !act->warned)
		act->warned = !report_error(&act->warning);
	view->revision = scanout_scene_revision(act->scene);
	view->ticket = player->ticket;
	player->has_shown = true;
	return true;
}
