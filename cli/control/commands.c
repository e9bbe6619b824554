// SPDX-License-Identifier: MIT
#include "cli/control/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/json.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/control/protocol.h"

/* NAN for anything but a plain decimal number, which a % may follow. */
static double read_percent(const char *text)
{
	char *end;
	double number = strtod(text, &end);
	bool is_plain = end != text && end == text + strspn(text, "0123456789+-.");

	return is_plain && (!*end || !strcmp(end, "%")) ? number : NAN;
}

bool clean_progress(char *value, struct scanout_error *error)
{
	if (isnan(read_percent(value)))
		return refuse(error, "'%.80s' is not a number; progress is from 0 to 100", value);
	value[strcspn(value, "%")] = '\0';
	return true;
}

bool control_set(const char *name, const char *value, struct reply *reply)
{
	if (is_own_variable(name))
		return refuse_own_variable(&reply->error);
	reply->waiter.ticket =
		scanout_player_set(reply->session->player, name, value, &reply->error);
	reply_after_change(reply);
	return reply->waiter.ticket;
}

bool control_set_progress(char *value, struct reply *reply)
{
	return clean_progress(value, &reply->error) && control_set("progress", value, reply);
}

static void run_set(struct control *control, char **words, struct reply *reply)
{
	(void)control;
	control_set(words[0], words[1] ? words[1] : "", reply);
}

static void run_message(struct control *control, char **words, struct reply *reply)
{
	(void)control;
	control_set("message", words[0] ? words[0] : "", reply);
}

static void run_progress(struct control *control, char **words, struct reply *reply)
{
	(void)control;
	control_set_progress(words[0], reply);
}

static void run_power(struct control *control, char **words, struct reply *reply)
{
	bool on = !strcasecmp(words[0], "on");

	if (!on && strcasecmp(words[0], "off") != 0)
		refuse(&reply->error, "power takes off or on, not '%.80s'", words[0]);
	else if (scanout_display_set_power(control->session->display, on, &reply->error))
		reply_after_frame(reply);
}

static void run_brightness(struct control *control, char **words, struct reply *reply)
{
	double percent = read_percent(words[0]);

	if (isnan(percent))
		refuse(&reply->error, "'%.80s' is not a number; brightness is from 0 to 100",
		       words[0]);
	else
		scanout_display_set_brightness(control->session->display, percent, &reply->error);
}

/* The reply waits for two frames: one for the tap to be read, and one for what it brings about. */
static void run_tap(struct control *control, char **words, struct reply *reply)
{
	struct session *session = control->session;
	struct scanout_event touch = { SCANOUT_EVENT_TOUCH_DOWN, .x = read_percent(words[0]),
				       .y = read_percent(words[1]) };
	const struct scanout_output *output = scanout_display_output(session->display, 0);

	if (!output) {
		refuse(&reply->error, "there is no display yet");
		return;
	}
	touch.x *= strchr(words[0], '%') ? scanout_output_width(output) / 100.0 : 1;
	touch.y *= strchr(words[1], '%') ? scanout_output_height(output) / 100.0 : 1;
	if (!isfinite(touch.x + touch.y)) {
		refuse(&reply->error, "tap takes two numbers, such as 120 80 or 50%% 50%%");
		return;
	}
	if (!scanout_display_post_event(session->display, &touch, &reply->error))
		return;
	touch.type = SCANOUT_EVENT_TOUCH_UP;
	if (scanout_display_post_event(session->display, &touch, &reply->error))
		reply->waiter.ticket = scanout_player_sync(session->player, &reply->error);
	reply_after_change(reply);
}

/* "" is the first. */
static struct scanout_output *find_output(const struct session *session, const char *name,
					  struct scanout_error *error)
{
	struct scanout_output *output;
	char names[400] = "";

	for (size_t i = 0; (output = scanout_display_output(session->display, i)); i++) {
		if (!*name || !strcasecmp(name, scanout_output_name(output)))
			return output;
		snprintf(strchr(names, '\0'), sizeof(names) - strlen(names), " %s",
			 scanout_output_name(output));
	}
	if (*names)
		refuse(error, "there is no display on %.80s; there is:%s", name, names);
	else
		refuse(error, "there is no display yet");
	return NULL;
}

static void load(struct control *control, const char *path, const char *connector, double fade,
		 struct reply *reply)
{
	struct session *session = control->session;
	struct scanout_slide_options how = control->loading;

	how.connector = connector;
	if (connector && *connector && !find_output(session, connector, &reply->error))
		return;
	reply->waiter.fade = fade;
	reply->waiter.slide = scanout_player_load(session->player, path, &how, &reply->error);
	if (reply->waiter.slide)
		scanout_slide_show(reply->waiter.slide, fade);
	reply_after_change(reply);
}

/* With two words, the first is a connector. */
static void run_load(struct control *control, char **words, struct reply *reply)
{
	load(control, words[!!words[1]], words[1] ? words[0] : NULL, control->session->target->fade,
	     reply);
}

static void run_fade_to(struct control *control, char **words, struct reply *reply)
{
	char *end;
	double seconds = strtod(words[0], &end);

	if (end != words[0] && !*end && seconds >= 0)
		load(control, words[1], NULL, seconds, reply);
	else
		refuse(&reply->error, "'%.80s' is not a number of seconds, such as 0.5", words[0]);
}

static void write_screenshot(struct reply *reply, FILE *body)
{
	const struct scanout_output *output =
		find_output(reply->session, reply->connector, &reply->error);

	if (output && !scanout_output_front(output))
		refuse(&reply->error,
		       "nothing of scanout's is on screen; 'scanout grab' saves what is");
	else if (output)
		scanout_image_write(scanout_output_front(output), fileno(body), SCANOUT_IMAGE_PPM,
				    &reply->error);
}

static void run_screenshot(struct control *control, char **words, struct reply *reply)
{
	(void)control;
	snprintf(reply->connector, sizeof(reply->connector), "%s", words[0] ? words[0] : "");
	reply->write_body = write_screenshot;
	reply_after_frame(reply);
}

static void write_status(struct reply *reply, FILE *body)
{
	const struct control *control = reply->context;
	const struct session *session = reply->session;
	const struct scanout_output *output;
	const char *name, *value;

	fprintf(body, "{\"pid\": %d, \"released\": %s, ", getpid(),
		session->is_released ? "true" : "false");
	if (control->state)
		fprintf(body, "\"state\": \"%s\", ", control->state);
	if (control->describe)
		control->describe(control->owner, body);
	fputs("\"outputs\": [", body);
	for (size_t i = 0; (output = scanout_display_output(session->display, i)); i++) {
		fprintf(body, "%s{\"connector\": ", i ? ", " : "");
		json_print_string(body, scanout_output_name(output));
		fprintf(body, ", \"width\": %d, \"height\": %d, \"power\": \"%s\"}",
			scanout_output_width(output), scanout_output_height(output),
			scanout_display_is_on(session->display) ? "on" : "off");
	}
	fputs("], \"variables\": {", body);
	for (size_t i = 0, printed = 0;
	     (name = scanout_player_variable(session->player, i, &value)); i++) {
		if (!value || is_own_variable(name))
			continue;
		fputs(printed++ ? ", " : "", body);
		json_print_string(body, name);
		fputs(": ", body);
		json_print_string(body, value);
	}
	fputs("}}\n", body);
}

static void run_status(struct control *control, char **words, struct reply *reply)
{
	(void)words;
	reply->write_body = write_status;
	reply->context = control;
	/* The first scene has variables of its own, so it is worth a short wait. */
	if (!control->session->has_loaded)
		reply_after_frame(reply);
}

static void run_release(struct control *control, char **words, struct reply *reply)
{
	(void)words, (void)reply;
	session_release(control->session);
}

static void run_quit(struct control *control, char **words, struct reply *reply)
{
	(void)words, (void)reply;
	control->session->stopped = true;
}

static void run_only_in_show(struct control *control, char **words, struct reply *reply)
{
	(void)words;
	refuse(&reply->error, "%s is for 'scanout show', and something else is listening",
	       control->running->verb);
}

static void run_only_in_splash(struct control *control, char **words, struct reply *reply)
{
	(void)words;
	refuse(&reply->error, "%s is for the splash, and something else is listening",
	       control->running->verb);
}

/* Those with no `run` are a plain yes: the splash's units send them to whatever listens. */
static const struct command usual_commands[] = {
	{ "ping", 0, 0, .run = NULL },
	{ "progress", 1, 1, .run = run_progress },
	{ "message", 0, 1, .run = run_message },
	{ "set", 1, 2, .run = run_set },
	{ "load", 1, 1, .run = run_load },
	{ "load-on", 2, 2, .run = run_load },
	{ "fade-to", 2, 2, .run = run_fade_to },
	{ "screenshot", 0, 1, .run = run_screenshot },
	{ "status", 0, 0, .run = run_status },
	{ "tap", 2, 2, .run = run_tap },
	{ "power", 1, 1, .run = run_power },
	{ "brightness", 1, 1, .run = run_brightness },
	{ "release", 0, 0, .run = run_release },
	{ "quit", 0, 0, .run = run_quit },
	{ "finish", 0, 0, .run = NULL },
	{ "lend", 0, 0, .run = NULL },
	{ "take-back", 0, 0, .run = NULL },
	{ "console", 0, 0, .run = run_only_in_splash },
	{ "hand-over", 0, 0, .run = run_only_in_splash },
	{ "make-way", 0, 0, .run = run_only_in_splash },
	{ "next", 0, 0, .run = run_only_in_show },
	{ "previous", 0, 0, .run = run_only_in_show },
	{ "pause", 0, 0, .run = run_only_in_show },
	{ "resume", 0, 0, .run = run_only_in_show },
	{ 0 },
};

static const struct command *find_command(const struct command *command, const char *verb)
{
	for (; command && command->verb; command++)
		if (!strcasecmp(verb, command->verb))
			return command;
	return NULL;
}

/* Carries out one request. */
static void control_run(void *context, char *line, struct reply *reply)
{
	struct control *control = context;
	const char *verb = protocol_take_word(&line, false);
	const struct command *command = find_command(control->own_commands, verb);
	size_t count = 0, size = strlen(verb);
	char *words[2] = { 0 };

	if (!command && !(command = find_command(usual_commands, verb))) {
		refuse(&reply->error, "'%.80s' is not a request", verb);
		return;
	}
	for (; line && count < command->most; count++) {
		words[count] = protocol_take_word(&line, count + 1 == command->most);
		size += strlen(words[count]) + 1;
	}
	control->running = command;
	if (size > MAX_REQUEST)
		refuse_too_long(&reply->error);
	else if (count < command->fewest || (line && *line))
		refuse(&reply->error, "%s takes %zu arguments", command->verb, command->most);
	else if (command->run)
		command->run(control, words, reply);
}

bool control_open(struct control *control)
{
	struct scanout_error error;

	return !control->session->target->listen ||
	       (control->server = server_open(control->session, control_run, control, &error)) ||
	       report_error(&error);
}

void control_close(struct control *control)
{
	session_close(control->session);
	server_close(control->server);
}

bool control_play(const struct target *target, const struct look *look, const char *path,
		  const struct scanout_slide_options *how, event_handler *on_event)
{
	struct session session;
	struct control control = { .session = &session, .loading = loading_with(look) };
	bool done;

	session_init(&session, target, on_event, &session);
	done = control_open(&control) && session_open(&session, (struct if_busy){ 0 }) &&
	       session_show(&session, path, how) && session_run(&session);
	control_close(&control);
	return done;
}
