// SPDX-License-Identifier: MIT
#include "cli/player/player.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report.h"
#include "cli/save.h"

#define for_each_output(output, player)                                                       \
	for (size_t index = 0; ((output) = scanout_display_output((player)->display, index)); \
	     index++)

void player_stop(struct player *player)
{
	player->stopped = true;
}

static bool give_up(struct player *player, const struct scanout_error *error)
{
	player->failed = player->stopped = true;
	return report_error(error);
}

void player_trouble(struct player *player, const struct scanout_error *error)
{
	/* A wrong value would otherwise be reported at every frame. */
	if (strcmp(error->message, player->last_trouble.message) != 0)
		report_error(error);
	player->last_trouble = *error;
	player->failed = true;
	player->stopped |= !player->has_shown;
}

void player_end_input(struct player *player)
{
	player->stopped |= player->options->output || player->failed;
}

static bool update_view(struct scanout_view *view, const struct scanout_output *output,
			struct scanout_error *error)
{
	struct scanout_screen screen = {
		.width = scanout_output_width(output),
		.height = scanout_output_height(output),
	};

	return scanout_view_update(view, &screen, error);
}

/* Each output's data is its view of the scene. */
static void set_view(struct scanout_output *output, struct scanout_view *view)
{
	scanout_view_destroy(scanout_output_data(output));
	scanout_output_set_data(output, view);
}

static bool paint_frame(struct scanout_view *view, struct scanout_output *output,
			struct scanout_error *error)
{
	struct scanout_canvas *canvas = scanout_output_begin(output, error);
	struct scanout_paint_options how = {
		.buffer_age = scanout_output_buffer_age(output),
		.rotation = scanout_output_rotation(output),
	};
	struct scanout_damage damage;

	return canvas && scanout_view_paint(view, canvas, &how, &damage, error) &&
	       scanout_output_present(output, damage.rects, damage.count, error);
}

static bool show_frame(struct player *player, struct scanout_output *output)
{
	struct scanout_error error;

	if (!scanout_output_data(output))
		set_view(output, scanout_view_create(player->scene, &error));
	if (!scanout_output_data(output))
		return give_up(player, &error);
	if (!update_view(scanout_output_data(output), output, &error)) {
		player_trouble(player, &error);
		if (!player->has_shown)
			return false;
	}
	if (!paint_frame(scanout_output_data(output), output, &error))
		return give_up(player, &error);
	player->has_shown = true;
	return true;
}

static bool save_frame(struct player *player)
{
	struct scanout_output *output = scanout_display_output(player->display, 0);

	return show_frame(player, output) &&
	       save_picture(scanout_output_front(output), player->options->output);
}

static void take_event(struct player *player, const struct scanout_event *event)
{
	switch (event->type) {
	case SCANOUT_EVENT_FRAME:
		if (player->scene && scanout_scene_revision(player->scene))
			show_frame(player, event->output);
		break;
	case SCANOUT_EVENT_OUTPUT_REMOVED:
		set_view(event->output, NULL);
		break;
	case SCANOUT_EVENT_KEY:
		if (event->key == 'q' || event->key == 'Q')
			player_stop(player);
		break;
	case SCANOUT_EVENT_QUIT:
		player_stop(player);
		break;
	case SCANOUT_EVENT_TROUBLE:
		report_error(event->trouble);
		break;
	default:
		break;
	}
}

static void read_events(void *context)
{
	struct player *player = context;
	struct scanout_event event;
	struct scanout_error error;

	do
		if (!scanout_display_next_event(player->display, 0, &event, &error))
			give_up(player, &error);
		else
			take_event(player, &event);
	while (!player->stopped && event.type != SCANOUT_EVENT_NONE);
}

static void end_duration(void *context)
{
	player_stop(context);
}

static struct scanout_display *volatile guarded_display;

/* A card that is removed in the middle of a frame can take its memory with it. */
static void on_bus_error(int number, siginfo_t *info, void *context)
{
	(void)context;
	if (guarded_display && scanout_display_absorb_fault(guarded_display, info->si_addr))
		return;
	signal(number, SIG_DFL);
	raise(number);
}

bool player_open(struct player *player, const struct options *options)
{
	struct sigaction bus_error = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO };
	struct scanout_display_options wanted = options->display;
	struct scanout_error error;

	*player = (struct player){ .options = options };
	if (options->output && !save_check(options->output))
		return false;
	/* A view turns the picture as it paints, which saves a shadow. */
	wanted.unrotated = true;
	guarded_display = player->display = scanout_display_open(&wanted, &error);
	if (!player->display)
		return report_error(&error);
	sigaction(SIGBUS, &bus_error, NULL);
	loop_add(&player->loop, &player->duration_watch, -1, end_duration, player);
	if (options->output)
		return true;
	loop_add(&player->loop, &player->display_watch, scanout_display_fd(player->display),
		 read_events, player);
	return scanout_display_take_console(player->display, &error) || report_error(&error);
}

void player_close(struct player *player)
{
	player_play(player, NULL);
	guarded_display = NULL;
	scanout_display_close(player->display);
}

void player_play(struct player *player, struct scanout_scene *scene)
{
	struct scanout_output *output;

	if (player->display)
		for_each_output(output, player)
			set_view(output, NULL);
	scanout_scene_destroy(player->scene);
	player->scene = scene;
	player->revision = 0;
}

/* Only the latest state is ever drawn, so input that outruns the screen builds no backlog. */
static void request_frames(struct player *player)
{
	struct scanout_output *output;

	if (!player->scene || player->revision == scanout_scene_revision(player->scene))
		return;
	player->revision = scanout_scene_revision(player->scene);
	for_each_output(output, player)
		scanout_output_request_frame(output);
}

bool player_run(struct player *player)
{
	if (player->options->duration >= 0)
		player->duration_watch.due = loop_now() + llround(player->options->duration * 1000);
	while (!player->stopped) {
		request_frames(player);
		if (!loop_turn(&player->loop))
			return false;
	}
	return !player->failed && (!player->options->output || save_frame(player));
}
