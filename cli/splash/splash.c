// SPDX-License-Identifier: MIT
/* Runs the state machine: turns the player's events into its own, and carries out its steps. */
#include "cli/splash/splash.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/control/protocol.h"
#include "cli/run/run.h"
#include "cli/splash/fifo.h"
#include "cli/splash/firmware.h"
#include "cli/splash/notify.h"
#include "cli/splash/passwords.h"

#define READY_SECONDS 2
/* A slow board may need several seconds for a large theme. */
#define THEME_SECONDS 10
/* Longer after a hand-over: the last picture is still up, and the boot is at its busiest. */
#define RESUMED_THEME_SECONDS 30
/* A program that has nothing to ask is done by then. */
#define LENDING_SECONDS	  3
#define HAND_OVER_SECONDS 30
/* A splash that has handed over is still master for a moment whenever a display changes. */
#define BOOT_BUSY_SECONDS 1

static struct splash *splash_of(struct source *source)
{
	return CONTAINER_OF(source, struct splash, source);
}

static void restart_timer(struct splash *splash)
{
	const double seconds[] = {
		[TIMER_NONE] = 0,
		[TIMER_TIMEOUT] = splash->config->options.splash.timeout,
		[TIMER_LENDING] = LENDING_SECONDS,
		[TIMER_HAND_OVER] = HAND_OVER_SECONDS,
	};
	double wait = seconds[state_traits[splash->machine.state].timer];
	/* Off hardware there is no boot to time out, unless a client reports progress. */
	bool waits =
		wait > 0 && (splash->config->on_system || splash->machine.state != STATE_BOOTING ||
			     splash->status.progress_is_given);

	splash->machine.timer.due = waits ? clock_after(wait) : NEVER;
	if (splash->machine.state == STATE_HANDED_OVER && !splash->runner.has_shown)
		splash->machine.timer.due = clock_now();
	status_clear_notice(&splash->status);
}

static bool lacks_evdev(void)
{
	return access("/dev/input/event0", F_OK) != 0;
}

static unsigned cover_flags(const struct splash *splash)
{
	const struct traits *traits = &state_traits[splash->machine.state];
	const struct target *target = splash->runner.target;
	bool has_output = scanout_display_output(splash->runner.display, 0);
	/* Without evdev, Esc can only be read from the terminal. */
	bool reads = traits->reads_keys ||
		     (splash->machine.state == STATE_HOLDING && target->keys && lacks_evdev());
	/* With the named output unplugged, another may be there for the console. */
	bool hides = traits->hides_console && (has_output || !target->display.connector);

	return (hides ? SCANOUT_COVER_HIDE : 0) | (reads && has_output ? SCANOUT_COVER_READ : 0) |
	       (!target->keys && splash->machine.state != STATE_STANDBY ? SCANOUT_COVER_LOCK : 0);
}

/* Brings the console and the password agent into line with the state and the outputs. */
static void apply_traits(struct splash *splash)
{
	bool can_ask = state_traits[splash->machine.state].reads_keys &&
		       scanout_display_output(splash->runner.display, 0);

	if (!can_ask) {
		passwords_stop(splash->passwords);
		splash->passwords = NULL;
	} else if (!splash->passwords && splash->config->on_system) {
		splash->passwords = passwords_start(&splash->prompt);
	}
	plymouth_follow(&splash->plymouth);
	/* The cover and the prompt both set the VT's modes, so one must release it first. */
	if (can_ask)
		prompt_follow(&splash->prompt);
	scanout_display_cover_console(splash->runner.display, cover_flags(splash), NULL);
	prompt_follow(&splash->prompt);
}

static void enter(struct splash *splash, enum state state)
{
	enum state previous = splash->machine.state;

	splash->machine.state = state;
	if (state == STATE_ENDED) {
		runner_stop(&splash->runner);
		return;
	}
	restart_timer(splash);
	apply_traits(splash);
	if (state_traits[state].owns_display)
		runner_reclaim(&splash->runner);
	else
		runner_release(&splash->runner);
	if (state == STATE_STANDBY) {
		manager_close(&splash->manager);
		status_stand_by(&splash->status);
	} else if (state == STATE_HANDED_OVER) {
		fifo_close(splash->fifo);
		splash->fifo = NULL;
		manager_close(&splash->manager);
	} else if (previous == STATE_STANDBY) {
		manager_ask_why_absent(&splash->manager);
	} else if (state == STATE_HOLDING && splash->config->on_system && lacks_evdev() &&
		   access("/sys/class/input/input0", F_OK) == 0) {
		report("what is typed may reach a login under the picture; load the module evdev");
	}
}

static void show_timeout_notice(struct splash *splash)
{
	/*
	 * No notice while a prompt waits for the user, or if the application was stopped on
	 * purpose.
	 */
	if (splash->prompt.questions)
		restart_timer(splash);
	else if (!status_has(&splash->status, "standby.stop") &&
		 !manager_ask_failed_units(&splash->manager))
		status_show_notice(&splash->status, "");
}

static void keep_cover(struct splash *splash)
{
	scanout_display_cover_console(splash->runner.display,
				      cover_flags(splash) | SCANOUT_COVER_KEEP, NULL);
}

static void post(struct splash *splash, enum event event)
{
	struct step step = states_step(splash->machine.state, event, splash->config->ending);

	/* To Plymouth's clients the splash has then quit, even if its picture stays. */
	if (event == EVENT_FINISH || event == EVENT_RELEASE || event == EVENT_QUIT ||
	    event == EVENT_HAND_OVER)
		plymouth_end(&splash->plymouth);
	switch (step.action) {
	case ACTION_NONE:
		break;
	case ACTION_RESTART_TIMER:
		restart_timer(splash);
		break;
	case ACTION_SHOW_NOTICE:
		show_timeout_notice(splash);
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

static void take_step(struct machine *machine, enum event event)
{
	post(CONTAINER_OF(machine, struct splash, machine), event);
}

static void on_timer(void *context)
{
	post(context, EVENT_TIMEOUT);
}

static void take_key(struct splash *splash, uint32_t key)
{
	if ((key != SCANOUT_KEY_ESCAPE && prompt_take_key(&splash->prompt, key)) ||
	    !splash->runner.target->keys)
		return;
	if (key == SCANOUT_KEY_ESCAPE)
		post(splash, EVENT_ESCAPE);
	else
		plymouth_take_key(&splash->plymouth, key);
}

/* Runs after the first frame or a timeout, so that connecting to systemd cannot delay the frame. */
static void become_ready(void *context)
{
	struct splash *splash = context;

	if (splash->runner.has_shown)
		splash->stand_in.due = NEVER;
	if (splash->is_ready)
		return;
	splash->is_ready = true;
	splash->ready.due = NEVER;
	if (!splash->config->is_preview)
		notify("READY=1");
	if (state_traits[splash->machine.state].timer == TIMER_TIMEOUT)
		manager_follow_boot(&splash->manager);
}

static void place_logo(struct splash *splash)
{
	if (splash->theme_source == THEME_FIRMWARE &&
	    scanout_display_output(splash->runner.display, 0))
		firmware_place_logo(&splash->status);
}

static void show_theme(struct splash *splash, enum theme_source source)
{
	struct scanout_slide_options how = theme_loading(splash->config, source);

	splash->theme_source = source;
	place_logo(splash);
	scanout_slide_close(splash->theme);
	splash->theme = NULL;
	if (source == THEME_NONE)
		runner_give_up(&splash->runner, NULL);
	else
		splash->theme = runner_show(&splash->runner, splash->config->theme, &how);
}

static int theme_seconds(const struct splash *splash)
{
	return splash->inherited.size ? RESUMED_THEME_SECONDS : THEME_SECONDS;
}

/*
 * Shows the built-in theme while the configured one is slow: its disk may never respond, and a
 * prompt has to be visible. The configured theme takes over if it loads.
 */
static void show_stand_in(void *context)
{
	struct splash *splash = context;
	struct scanout_slide_options how = theme_loading(splash->config, THEME_EMBLEM);

	if (splash->runner.has_shown || splash->theme_source != THEME_FILE ||
	    splash->machine.state == STATE_STANDBY ||
	    !scanout_display_output(splash->runner.display, 0))
		return;
	report("%s: not read within %d seconds (the built-in theme is used meanwhile)",
	       splash->config->theme, theme_seconds(splash));
	scanout_slide_close(runner_show(&splash->runner, "", &how));
	scanout_slide_show(splash->theme, 0);
}

static void follow_outputs(struct splash *splash)
{
	splash->has_had_output |= !!scanout_display_output(splash->runner.display, 0);
	if (!splash->runner.has_shown)
		splash->stand_in.due = clock_after(theme_seconds(splash));
	apply_traits(splash);
	place_logo(splash);
#ifdef __GLIBC__
	/* The player has just freed its pictures, and the application can use the memory. */
	if (splash->machine.state == STATE_STANDBY)
		malloc_trim(0);
#endif
}

/* Unlike in the other verbs, nothing but a signal ends the run without the state machine. */
static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct splash *splash = splash_of(source);
	bool is_theme = event->slide && event->slide == splash->theme;

	if (event->display.type == SCANOUT_EVENT_KEY)
		take_key(splash, event->display.key);
	else if (event->display.type == SCANOUT_EVENT_REPLACED)
		post(splash, scanout_display_successor_uses_fbdev(splash->runner.display)
				     ? EVENT_OVERDRAWN
				     : EVENT_REPLACED);
	else if (event->display.type == SCANOUT_EVENT_VACATED)
		post(splash, EVENT_VACATED);
	else if (event->type == SCANOUT_PLAYER_OUTPUTS)
		follow_outputs(splash);
	else if (event->type == SCANOUT_PLAYER_SHOWN)
		become_ready(splash);
	else if (event->type == SCANOUT_PLAYER_LOADED && is_theme)
		status_keep_first_message(&splash->status);
	else if (event->type == SCANOUT_PLAYER_FAILED && is_theme)
		show_theme(splash,
			   theme_fall_back(splash->config, splash->theme_source, event->error));
	else if (event->error)
		runner_warn(&splash->runner, event->error);

	/* The console may work on an output that the splash cannot drive. */
	if (event->display.trouble && event->display.trouble->code == SCANOUT_ERROR_UNSUPPORTED &&
	    splash->has_had_output && !scanout_display_output(splash->runner.display, 0))
		post(splash, EVENT_ESCAPE);
	/* A client's picture that had no output to be tried on has displaced the theme. */
	if (event->type == SCANOUT_PLAYER_FAILED && !is_theme && !splash->runner.has_shown)
		scanout_slide_show(splash->theme, 0);
	return event->display.type != SCANOUT_EVENT_QUIT;
}

/* Asks the previous splash to give up the display and, at boot, to send its variables. */
static void take_over(const struct splash_options *options, struct contents *variables)
{
	const char *request[] = { options->shutdown ? "make-way" : "hand-over", NULL };
	struct scanout_error error;

	if (!protocol_call(request, READY_SECONDS, variables, &error))
		variables->size = 0;
}

static void start(struct source *source)
{
	struct splash *splash = splash_of(source);
	const struct config *config = splash->config;
	const struct splash_options *options = &config->options.splash;
	struct runner *runner = &splash->runner;

	loop_add(&runner->loop, &splash->ready, -1, become_ready, splash);
	loop_add(&runner->loop, &splash->machine.timer, -1, on_timer, splash);
	loop_add(&runner->loop, &splash->stand_in, -1, show_stand_in, splash);
	if (splash->inherited.size) {
		status_inherit(&splash->status, splash->inherited.bytes);
		status_set(&splash->status, "scanout.resumed", "1");
	}
	show_theme(splash, theme_first(config, THEME_FILE));
	if (config->on_system || (!config->is_preview && getenv("PSPLASH_FIFO_DIR")))
		splash->fifo = fifo_open(&splash->status);
	enter(splash, options->shutdown ? STATE_SHUTDOWN : STATE_BOOTING);
	if (options->release)
		post(splash, EVENT_SHARE);
	splash->ready.due =
		clock_after(scanout_display_output(runner->display, 0) ? READY_SECONDS : 0);
}

/*
 * Whether init is in its last stage, which kills every process and after which the console should
 * stay hidden. systemd then runs systemd-shutdown. Under other inits, a splash that started in
 * runlevel 0 or 6 lasts until that stage.
 */
static bool is_final_shutdown(void)
{
	const char *runlevel = getenv("RUNLEVEL");
	struct contents name = { 0 };
	bool is_end;

	if (runlevel && (!strcmp(runlevel, "0") || !strcmp(runlevel, "6")))
		return true;
	is_end = contents_read(&name, "/proc/1/comm", NULL) &&
		 !strcmp(name.bytes, "systemd-shutdow\n");
	free(name.bytes);
	return is_end;
}

static void stop(struct source *source)
{
	struct splash *splash = splash_of(source);

	if (!splash->runner.has_failed && splash->config->on_system &&
	    splash->machine.state != STATE_ENDED && is_final_shutdown())
		keep_cover(splash);
}

/* The console has been restored by now, as it must be before its password agent starts. */
static void finish(struct source *source)
{
	struct splash *splash = splash_of(source);

	free(splash->inherited.bytes);
	status_finish(&splash->status);
	plymouth_close(&splash->plymouth);
	passwords_stop(splash->passwords);
	fifo_close(splash->fifo);
	manager_close(&splash->manager);
}

static void describe(struct source *source, FILE *body)
{
	fprintf(body, "\"state\": \"%s\", ", state_traits[splash_of(source)->machine.state].name);
}

void splash_init(struct splash *splash, const struct config *config)
{
	static const struct source_kind kind = { .start = start,
						 .take_event = take_event,
						 .stop = stop,
						 .finish = finish,
						 .describe = describe };
	const struct splash_options *options = &config->options.splash;
	struct runner *runner = &splash->runner;

	*splash = (struct splash){
		.config = config,
		.machine.take_step = take_step,
		.status = { .config = config, .runner = runner, .machine = &splash->machine },
		.manager.status = &splash->status,
		.prompt.status = &splash->status,
	};
	run_init(runner, &config->options.target, &config->options.look);
	runner->loading = theme_loading(config, THEME_FILE);
	runner->busy_seconds = options->shutdown ? 0 : BOOT_BUSY_SECONDS;
	runner->stands_by_if_busy = options->shutdown || config->ending == ENDING_STANDBY;
	/* The program that listens may be the very one that a shutdown is stopping. */
	runner->socket_is_optional = options->shutdown || config->is_preview;
	runner_add(runner, &splash->source, &kind);
	splash_commands_add(&splash->commands, &splash->status);
}

bool splash_run(const struct config *config)
{
	struct splash splash;

	splash_init(&splash, config);
	if (!config->is_preview)
		take_over(&config->options.splash, &splash.inherited);
	if (config->options.splash.plymouth)
		plymouth_open(&splash.plymouth, &splash.status, &splash.prompt);
	return run_to_end(&splash.runner);
}
