// SPDX-License-Identifier: MIT
/* Runs the state machine: turns what happens into its events, and its steps into deeds. */
#include "cli/splash/splash.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/player/protocol.h"
#include "cli/report.h"

#define READY_SECONDS 2
/* A program that has nothing to ask is done by then. */
#define LENDING_SECONDS	  3
#define HAND_OVER_SECONDS 30

static void restart_timer(struct splash *splash)
{
	const double seconds[] = {
		[TIMER_NONE] = 0,
		[TIMER_PATIENCE] = splash->config->options.timeout,
		[TIMER_LENDING] = LENDING_SECONDS,
		[TIMER_HAND_OVER] = HAND_OVER_SECONDS,
	};
	double wait = seconds[state_traits[splash->state].timer];
	/* In memory there is no boot to be slow, and an application is awaited all the same. */
	bool waits = wait > 0 && (splash->config->on_system || splash->state != STATE_BOOTING ||
				  splash->progress_is_given);

	splash->timer.due = waits ? loop_after(wait) : NEVER;
	if (splash->state == STATE_HANDED_OVER && !splash->player.has_shown)
		splash->timer.due = loop_now();
	status_clear_notice(splash);
}

static unsigned cover_flags(const struct splash *splash)
{
	const struct traits *traits = &state_traits[splash->state];
	const struct options *options = &splash->config->options;
	bool has_output = scanout_display_output(splash->player.display, 0);
	/* With no driver for keyboard events, only the terminal can bring Esc. */
	bool reads = traits->reads_terminal || (splash->state == STATE_HOLDING && options->keys &&
						access("/dev/input/event0", F_OK) != 0);
	/* With the named output unplugged, another may be there for the console. */
	bool hides = traits->hides_console && (has_output || !options->display.connector);

	return (hides ? SCANOUT_COVER_HIDE : 0) | (reads && has_output ? SCANOUT_COVER_READ : 0) |
	       (!options->keys && splash->state != STATE_STANDBY ? SCANOUT_COVER_LOCK : 0);
}

/* Brings the console and the password agent into line with the state and the outputs. */
static void apply_traits(struct splash *splash)
{
	if (state_traits[splash->state].reads_terminal && splash->config->on_system &&
	    scanout_display_output(splash->player.display, 0))
		passwords_start(splash);
	else
		passwords_stop(splash);
	scanout_display_cover_console(splash->player.display, cover_flags(splash), NULL);
}

static void enter_standby(struct splash *splash)
{
	manager_close(splash);
	status_stand_by(splash);
	player_drop_views(&splash->player);
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}

static void enter(struct splash *splash, enum state state)
{
	enum state previous = splash->state;

	splash->state = state;
	if (state == STATE_ENDED) {
		player_stop(&splash->player);
		return;
	}
	restart_timer(splash);
	apply_traits(splash);
	if (state_traits[state].owns_display)
		player_reclaim(&splash->player);
	else
		player_release(&splash->player);
	if (state == STATE_STANDBY) {
		enter_standby(splash);
	} else if (state == STATE_HANDED_OVER) {
		fifo_close(splash);
		manager_close(splash);
	} else if (previous == STATE_STANDBY) {
		manager_ask_why_absent(splash);
	}
}

static void complain(struct splash *splash)
{
	/* A prompt waits for the user, and a stopped application for whoever stopped it. */
	if (splash_has(splash, "scanout.asking"))
		restart_timer(splash);
	else if (!splash_has(splash, "standby.stop") && !manager_ask_failed_units(splash))
		status_show_notice(splash, "");
}

static void keep_cover(struct splash *splash)
{
	scanout_display_cover_console(splash->player.display,
				      cover_flags(splash) | SCANOUT_COVER_KEEP, NULL);
}

void splash_post(struct splash *splash, enum event event)
{
	struct step step = states_step(splash->state, event, splash->config->ending);

	switch (step.action) {
	case ACTION_NONE:
		break;
	case ACTION_RESTART_TIMER:
		restart_timer(splash);
		break;
	case ACTION_SHOW_NOTICE:
		complain(splash);
		break;
	case ACTION_LEAVE_COVERED:
		keep_cover(splash);
		enter(splash, step.next);
		break;
	case ACTION_ENTER:
		enter(splash, step.next);
		break;
	}
}

static void on_timer(void *context)
{
	splash_post(context, EVENT_TIMEOUT);
}

static void on_set(void *context, const char *name)
{
	if (!strcmp(name, "progress"))
		status_take_given_progress(context);
}

static void on_order(void *context, enum order order)
{
	static const enum event events[] = {
		[ORDER_RELEASE] = EVENT_RELEASE,     [ORDER_FINISH] = EVENT_FINISH,
		[ORDER_CONSOLE] = EVENT_ESCAPE,	     [ORDER_LEND] = EVENT_LEND,
		[ORDER_TAKE_BACK] = EVENT_TAKE_BACK, [ORDER_HAND_OVER] = EVENT_HAND_OVER,
	};
	struct splash *splash = context;

	splash_post(splash, events[order]);
	if (splash->config->options.release)
		splash_post(splash, EVENT_SHARE);
}

static void on_successor(void *context, bool has_come)
{
	splash_post(context, has_come ? EVENT_REPLACED : EVENT_VACATED);
}

static const char *name_state(void *context)
{
	const struct splash *splash = context;

	return state_traits[splash->state].name;
}

static bool on_key(void *context, uint32_t key)
{
	struct splash *splash = context;

	if (key != SCANOUT_KEY_ESCAPE)
		passwords_take_key(splash, key);
	else if (splash->config->options.keys)
		splash_post(splash, EVENT_ESCAPE);
	return true;
}

/* Only now, because nothing that is slow to start may hold up the first picture. */
static void become_ready(void *context)
{
	struct splash *splash = context;

	splash->player.hooks.on_shown = NULL;
	splash->ready.due = NEVER;
	notify("READY=1");
	if (state_traits[splash->state].timer == TIMER_PATIENCE)
		manager_follow_boot(splash);
}

static void on_outputs(void *context)
{
	struct splash *splash = context;

	if (splash->config->options.output || splash->state == STATE_ENDED)
		return;
	apply_traits(splash);
	if (splash->config->on_system && scanout_display_output(splash->player.display, 0))
		firmware_place_logo(splash);
}

/* The splash before this one makes way when asked, and says what it was showing. */
static void take_over(const struct options *options, struct stream *variables)
{
	const char *request[] = { options->shutdown ? "make-way" : "hand-over", NULL };
	struct scanout_error error;

	if (!protocol_call(request, READY_SECONDS, variables, &error))
		variables->size = 0;
}

static bool start(struct splash *splash, struct stream *inherited)
{
	const struct options *options = &splash->config->options;
	struct player *player = &splash->player;

	player->fit = SCANOUT_FIT_SCALE_DOWN;
	player->context = splash;
	player->hooks = (struct player_hooks){
		.on_key = on_key,
		.on_shown = become_ready,
		.on_outputs = on_outputs,
		.on_successor = on_successor,
		.dress = theme_dress,
		.on_set = on_set,
		.on_order = on_order,
		.name_state = name_state,
	};
	loop_add(&player->loop, &splash->ready, -1, become_ready, splash);
	loop_add(&player->loop, &splash->timer, -1, on_timer, splash);
	if (!theme_play(splash))
		return false;
	splash->first_message = strdup(player_shown_value(player, "message"));
	if (inherited->size)
		status_inherit(splash, inherited->bytes);
	if (options->output) {
		player_end_input(player);
		return true;
	}
	if (splash->config->on_system || getenv("PSPLASH_FIFO_DIR"))
		fifo_open(splash);
	enter(splash, options->shutdown ? STATE_SHUTDOWN : STATE_BOOTING);
	if (options->release)
		splash_post(splash, EVENT_SHARE);
	splash->ready.due =
		loop_after(scanout_display_output(player->display, 0) ? READY_SECONDS : 0);
	return true;
}

/* systemd's last stage ends every process, and no console is wanted after that. */
static bool is_the_very_end(void)
{
	struct stream name = { 0 };
	bool is_end = stream_read(&name, "/proc/1/comm", NULL) &&
		      !strcmp(name.bytes, "systemd-shutdow\n");

	free(name.bytes);
	return is_end;
}

bool splash_run(const struct config *config)
{
	struct splash splash = { .config = config };
	struct stream inherited = { 0 };
	bool done;

	if (!config->options.output)
		take_over(&config->options, &inherited);
	done = player_open(&splash.player, &config->options) && start(&splash, &inherited) &&
	       player_run(&splash.player);
	if (done && config->on_system && splash.state != STATE_ENDED && is_the_very_end())
		keep_cover(&splash);
	free(inherited.bytes);
	free(splash.first_message);
	/* In this order, so that the console is back before its password agent starts. */
	player_stop(&splash.player);
	player_close(&splash.player);
	passwords_stop(&splash);
	fifo_close(&splash);
	manager_close(&splash);
	return done;
}
