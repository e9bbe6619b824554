// SPDX-License-Identifier: MIT
#include "cli/player/player.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/player/control.h"
#include "cli/player/frames.h"
#include "cli/report.h"
#include "cli/save.h"

#define BUSY_POLL_MICROSECONDS 50000

void player_stop(struct player *player)
{
	player->stopped = true;
}

void player_warn(struct player *player, const struct scanout_error *error)
{
	if (strcmp(error->message, player->last_trouble.message) != 0)
		report_error(error);
	player->last_trouble = *error;
}

void player_trouble(struct player *player, const struct scanout_error *error)
{
	player_warn(player, error);
	player->failed = true;
	player->stopped |= !player->has_shown;
}

bool player_save(struct player *player)
{
	struct scanout_output *output = scanout_display_output(player->display, 0);

	if (frames_draw(player, output) &&
	    save_picture(scanout_output_front(output), player->options->output))
		return true;
	player->failed = player->stopped = true;
	return false;
}

void player_end_input(struct player *player)
{
	if (player->options->output && player->act && !player->stopped)
		player_save(player);
	player->stopped |= player->options->output || player->failed;
}

static void note_outputs(struct player *player)
{
	if (player->hooks.on_outputs)
		player->hooks.on_outputs(player->context);
}

static void take_frame(struct player *player, struct scanout_output *output)
{
	struct act *act = frames_act_for(player, output);
	const struct act_view *view = act_find_view(act, output);

	if (!view || !view->revision || view->screen.width != scanout_output_width(output) ||
	    view->screen.height != scanout_output_height(output))
		note_outputs(player);
	if (!act || !scanout_scene_revision(act->scene) || !frames_draw(player, output) ||
	    player->leaving || player->act_shown)
		return;
	player->act_shown = true;
	if (player->hooks.on_shown)
		player->hooks.on_shown(player->context);
}

static void take_key(struct player *player, uint32_t key)
{
	/* The splash has its prompt to type in, and so judges for itself. */
	if (!player->options->keys && !player->hooks.on_order)
		return;
	if (player->hooks.on_key && player->hooks.on_key(player->context, key))
		return;
	if (key == 'q' || key == 'Q')
		player_stop(player);
}

static void take_event(struct player *player, const struct scanout_event *event)
{
	switch (event->type) {
	case SCANOUT_EVENT_FRAME:
		take_frame(player, event->output);
		break;
	case SCANOUT_EVENT_OUTPUT_REMOVED:
		for (struct act *act = player->act; act; act = act->next)
			act_forget(act, event->output);
		act_forget(player->leaving, event->output);
		note_outputs(player);
		break;
	case SCANOUT_EVENT_KEY:
		take_key(player, event->key);
		break;
	case SCANOUT_EVENT_REPLACED:
	case SCANOUT_EVENT_VACATED:
		player->replaced = event->type == SCANOUT_EVENT_REPLACED;
		if (player->hooks.on_successor)
			player->hooks.on_successor(player->context, player->replaced);
		else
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

/* One a turn, so that frames are asked for in between. */
static void read_event(void *context)
{
	struct player *player = context;
	struct scanout_event event;
	struct scanout_error error;

	if (player->stopped)
		return;
	if (scanout_display_next_event(player->display, 0, &event, &error)) {
		take_event(player, &event);
		return;
	}
	report_error(&error);
	player->failed = player->stopped = true;
}

/* The wake-up is all that is wanted: every turn of the loop asks for the frames that are due. */
static void wake(void *context)
{
	(void)context;
}

static void end_duration(void *context)
{
	struct player *player = context;

	if (!player->options->watch)
		player_end_input(player);
	player_stop(player);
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

static struct scanout_display *open_when_free(const struct scanout_display_options *wanted,
					      double seconds, struct scanout_error *error)
{
	int64_t deadline = loop_after(seconds);
	struct scanout_display *display;

	while (!(display = scanout_display_open(wanted, error)) &&
	       error->code == SCANOUT_ERROR_BUSY && loop_now() < deadline)
		usleep(BUSY_POLL_MICROSECONDS);
	return display;
}

bool player_open(struct player *player, const struct options *options)
{
	struct sigaction bus_error = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO };
	struct scanout_display_options wanted = options->display;
	struct scanout_error error;

	*player = (struct player){ .options = options, .fit = SCANOUT_FIT_CONTAIN };
	if (options->output && !save_check(options->output))
		return false;
	if (options->listen && !options->output && !control_open(player, &error)) {
		report_error(&error);
		/* The program that listens may be the very one that a shutdown is stopping. */
		if (!options->shutdown)
			return false;
	}
	/* A view turns the picture as it paints, which saves a shadow. */
	wanted.unrotated = true;
	wanted.page_flip |= options->fade > 0 && !options->output;
	player->display = open_when_free(&wanted, options->busy_seconds, &error);
	if (!player->display && error.code == SCANOUT_ERROR_BUSY && options->waits_behind)
		player->display = scanout_display_open_behind(&wanted, &error);
	guarded_display = player->display;
	if (!player->display)
		return report_error(&error);
	sigaction(SIGBUS, &bus_error, NULL);
	loop_add(&player->loop, &player->duration_watch, -1, end_duration, player);
	if (options->output && !options->watch)
		return true;
	loop_add(&player->loop, &player->display_watch, scanout_display_fd(player->display),
		 read_event, player);
	loop_add(&player->loop, &player->frame_watch, -1, wake, player);
	return scanout_display_take_console(player->display, &error) || report_error(&error);
}

static void destroy_acts(struct act *act)
{
	for (struct act *next; act; act = next) {
		next = act->next;
		act_destroy(act);
	}
}

void player_close(struct player *player)
{
	guarded_display = NULL;
	scanout_display_close(player->display);
	control_close(player);
	act_destroy(player->leaving);
	destroy_acts(player->act);
	player_forget_settings(player);
}

static void play_on_one(struct player *player, struct act *act)
{
	struct act **link = &player->act->next;
	struct scanout_output *output;

	while (*link && strcasecmp((*link)->connector, act->connector) != 0)
		link = &(*link)->next;
	act->next = *link ? (*link)->next : NULL;
	act_destroy(*link);
	*link = act;
	for_each_output(output, player)
		if (act_is_for(act, output))
			act_forget(player->act, output);
}

void player_play(struct player *player, struct act *act)
{
	bool fades = player->act && player->has_shown && player->options->fade > 0 &&
		     !player->options->output;

	act->started = loop_now();
	player_apply_settings(player, act, NULL);
	if (*act->connector && player->act) {
		play_on_one(player, act);
		return;
	}
	*act->connector = '\0';
	act_destroy(player->leaving);
	player->leaving = fades ? player->act : NULL;
	destroy_acts(fades ? player->act->next : player->act);
	player->act = act;
	player->act_shown = false;
}

void player_release(struct player *player)
{
	scanout_display_release(player->display);
	player->released = true;
}

bool player_reclaim(struct player *player)
{
	player->released = !scanout_display_reclaim(player->display, NULL);
	return !player->released;
}

void player_insist(struct player *player)
{
	if (player->released)
		scanout_display_borrow(player->display);
}

void player_drop_views(struct player *player)
{
	for (struct act *act = player->act; act; act = act->next)
		while (act->views)
			act_forget(act, act->views->output);
}

bool player_run(struct player *player)
{
	if (player->options->duration >= 0)
		player->duration_watch.due = loop_after(player->options->duration);
	while (!player->stopped) {
		frames_request(player);
		control_answer(player);
		if (!loop_turn(&player->loop))
			return false;
	}
	return !player->failed;
}

bool player_perform(const struct options *options, struct act *act)
{
	struct player player;
	bool done = player_open(&player, options);

	player_play(&player, act);
	if (done) {
		player_end_input(&player);
		done = player_run(&player);
	}
	player_close(&player);
	return done;
}
