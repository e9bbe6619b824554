// SPDX-License-Identifier: MIT
/* The splash's life: starting, who has the display, and the ways that it ends. */
#include "cli/splash/splash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/player/frames.h"
#include "cli/player/protocol.h"
#include "cli/report.h"

#define READY_SECONDS	  2
#define HAND_OVER_SECONDS 30
/* Long enough for a frame, before the display is let go again. */
#define FRAME_SECONDS 0.05
/* The share of the bar for an initramfs, whose systemd counts to 100 by itself. */
#define INITRAMFS_SHARE 0.2

void splash_set(struct splash *splash, const char *name, const char *value)
{
	struct scanout_error error;

	if (!player_set(&splash->player, name, value, &error))
		player_warn(&splash->player, &error);
}

/* What has to be seen is drawn as DRM master, since many drivers show nothing otherwise. */
static void show_and_let_go(struct splash *splash)
{
	if (splash->player.released)
		player_reclaim(&splash->player);
	splash->player.ticket++;
	splash->let_go_ticket = splash->player.ticket;
	splash->let_go.due = splash->wants_release ? loop_now() : NEVER;
}

static void let_go(void *context)
{
	struct splash *splash = context;

	if (splash->has_prompt)
		return;
	if (frames_have_caught_up(&splash->player, splash->let_go_ticket) ||
	    ++splash->let_go_tries * FRAME_SECONDS > READY_SECONDS) {
		splash->let_go_tries = 0;
		player_release(&splash->player);
	} else {
		splash->let_go.due = loop_after(FRAME_SECONDS);
	}
}

static void set_notice(struct splash *splash, const char *text)
{
	if (!*text && !splash->has_notice)
		return;
	splash->has_notice = *text;
	splash_set(splash, "scanout.notice", text);
	show_and_let_go(splash);
}

void splash_prompt(struct splash *splash, const char *question, const char *answer)
{
	splash->has_prompt = question;
	splash_set(splash, "scanout.prompt", question ? question : "");
	splash_set(splash, "scanout.answer", question ? answer : "");
	show_and_let_go(splash);
}

static void restart_patience(struct splash *splash)
{
	double timeout = splash->config->options.timeout;

	splash->overdue.due = timeout > 0 ? loop_after(timeout) : NEVER;
	set_notice(splash, "");
}

static void on_overdue(void *context)
{
	struct splash *splash = context;
	const char *what = splash->has_ended ? "The application has not started."
					     : "Starting is taking longer than it should.";
	char units[600] = "", notice[800];

	if (splash->handed_over) {
		player_stop(&splash->player);
		return;
	}
	if (splash->has_prompt) {
		restart_patience(splash);
		return;
	}
	if (splash->config->on_system)
		boot_failed_units(units, sizeof(units));
	snprintf(notice, sizeof(notice), "%s%s%s\nPress Esc for the console.", what,
		 *units ? "\nFailed: " : "", units);
	report("%s%s%s", what, *units ? " Failed: " : "", units);
	/* Past the switch of root, Esc no longer reaches a splash from the initramfs. */
	if (scanout_has_part("text") && !splash->config->options.initramfs)
		set_notice(splash, notice);
	else
		player_stop(&splash->player);
}

void splash_take_boot_progress(struct splash *splash, double share)
{
	double percent =
		floor(share * (splash->config->options.initramfs ? INITRAMFS_SHARE : 1) * 100);
	char text[16];

	if (percent <= splash->progress)
		return;
	splash->progress = percent;
	snprintf(text, sizeof(text), "%.0f", percent);
	if (!splash->progress_is_given)
		splash_set(splash, "progress", text);
	if (splash->has_ended)
		return;
	restart_patience(splash);
	if (share >= 1)
		splash->overdue.due = NEVER;
}

void splash_take_given_progress(struct splash *splash, int percent)
{
	char text[16];

	snprintf(text, sizeof(text), "%d", percent);
	splash_set(splash, "progress", text);
	splash->progress_is_given = true;
}

static void on_set(void *context, const char *name)
{
	struct splash *splash = context;

	splash->progress_is_given |= !strcmp(name, "progress");
}

/* From here on an application is expected, and the picture waits for it. */
static void hold(void *context)
{
	struct splash *splash = context;

	if (!splash->has_ended)
		restart_patience(splash);
	splash->has_ended = splash->wants_release = true;
	if (!splash->has_prompt)
		player_release(&splash->player);
}

void splash_finish(struct splash *splash)
{
	if (splash->config->is_kiosk || splash->has_ended)
		hold(splash);
	else
		player_stop(&splash->player);
}

static void on_finish(void *context)
{
	splash_finish(context);
}

static void stop_parts(struct splash *splash)
{
	passwords_stop(splash);
	fifo_close(splash);
	boot_stop(splash);
}

static void on_hand_over(void *context)
{
	struct splash *splash = context;

	splash->handed_over = true;
	stop_parts(splash);
	player_release(&splash->player);
	splash->overdue.due = splash->player.has_shown ? loop_after(HAND_OVER_SECONDS) : loop_now();
}

static bool on_key(void *context, uint32_t key)
{
	struct splash *splash = context;

	if (key == SCANOUT_KEY_ESCAPE)
		player_stop(&splash->player);
	else
		passwords_take_key(splash, key);
	return true;
}

/* Only now, because nothing that is slow to start may hold up the first picture. */
static void start_parts(void *context)
{
	struct splash *splash = context;
	const struct config *config = splash->config;

	if (splash->is_ready)
		return;
	splash->is_ready = true;
	splash->ready.due = NEVER;
	notify("READY=1");
	if (config->on_system && !config->options.shutdown && !splash->handed_over)
		boot_follow(splash);
}

static void on_outputs(void *context)
{
	struct splash *splash = context;

	if (!scanout_display_output(splash->player.display, 0)) {
		passwords_stop(splash);
		return;
	}
	if (!splash->config->on_system || splash->handed_over)
		return;
	/*
	 * Ahead of the first frame, which takes the terminal that the console's agent would
	 * reset.
	 */
	passwords_start(splash);
	firmware_place_logo(splash);
}

/* A splash from the initramfs makes way when asked, and says what it was showing. */
static void take_over(struct stream *variables)
{
	struct scanout_error error;

	if (!protocol_call((const char *[]){ "hand-over", NULL }, READY_SECONDS, variables, &error))
		variables->size = 0;
}

static void inherit(struct splash *splash, char *requests)
{
	const char *progress;

	for (char *line;
	     (line = strsep(&requests, "\n")) && protocol_take_word(&line, false) && line;) {
		const char *name = protocol_take_word(&line, false);

		splash_set(splash, name, line ? protocol_take_word(&line, true) : "");
	}
	progress = player_get(&splash->player, "progress");
	splash->progress = progress ? strtod(progress, NULL) : 0;
}

static bool start(struct splash *splash, struct stream *inherited)
{
	const struct options *options = &splash->config->options;
	struct player *player = &splash->player;

	player->fit = SCANOUT_FIT_SCALE_DOWN;
	player->context = splash;
	player->hooks = (struct player_hooks){
		.on_key = on_key,
		.on_shown = start_parts,
		.on_outputs = on_outputs,
		.dress = theme_dress,
		.on_set = on_set,
		.on_release = hold,
		.on_finish = on_finish,
		.on_hand_over = options->initramfs ? on_hand_over : NULL,
	};
	loop_add(&player->loop, &splash->ready, -1, start_parts, splash);
	loop_add(&player->loop, &splash->overdue, -1, on_overdue, splash);
	loop_add(&player->loop, &splash->let_go, -1, let_go, splash);
	if (!theme_play(splash))
		return false;
	if (inherited->size)
		inherit(splash, inherited->bytes);
	if (options->output) {
		player_end_input(player);
		return true;
	}
	if (splash->config->on_system || getenv("PSPLASH_FIFO_DIR"))
		fifo_open(splash);
	if (splash->config->on_system && !options->shutdown)
		restart_patience(splash);
	splash->wants_release = options->release;
	if (options->release)
		player_release(player);
	splash->ready.due =
		loop_after(scanout_display_output(player->display, 0) ? READY_SECONDS : 0);
	return true;
}

bool splash_run(const struct config *config)
{
	struct splash splash = { .config = config };
	struct stream inherited = { 0 };
	bool done;

	if (!config->options.output)
		take_over(&inherited);
	done = player_open(&splash.player, &config->options) && start(&splash, &inherited) &&
	       player_run(&splash.player);
	free(inherited.bytes);
	/* In this order, so that the console is back before its password agent starts. */
	player_stop(&splash.player);
	player_close(&splash.player);
	stop_parts(&splash);
	return done;
}
