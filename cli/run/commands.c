// SPDX-License-Identifier: MIT
/* The handlers of the control requests that every runner takes, and their dispatch. */
#include "cli/run/commands.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/answer.h"
#include "base/list.h"
#include "base/number.h"
#include "cli/common/document_reader.h"
#include "cli/common/json.h"
#include "cli/common/key_names.h"
#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/control/protocol.h"

/* Parses a plain decimal number with an optional %. Returns NAN for anything else. */
static double read_percent(const char *text)
{
	double number;
	const char *end = number_parse(text, &number);
	bool is_plain = end && end == text + strspn(text, "0123456789+-.");

	return is_plain && (!*end || !strcmp(end, "%")) ? number : NAN;
}

bool clean_progress(char *value, struct scanout_error *error)
{
	if (isnan(read_percent(value)))
		return refuse(error, "'%.80s' is not a number; progress is from 0 to 100", value);
	value[strcspn(value, "%")] = '\0';
	return true;
}

static bool command_set(const struct request *request, const char *name, const char *value)
{
	struct waiter change = { 0 };

	if (is_own_variable(name))
		return refuse_own_variable(&request->reply->error);
	change.ticket = scanout_player_set(request->runner->player, name, value ? value : "",
					   &request->reply->error);
	reply_after_change(request, change);
	return change.ticket;
}

bool command_set_progress(const struct request *request)
{
	return clean_progress(request->words[0], &request->reply->error) &&
	       command_set(request, "progress", request->words[0]);
}

/* Splits NAME=VALUE words into a NULL-terminated list, sized for a line of nothing but spaces. */
static const char **take_assignments(char *line, struct scanout_error *error)
{
	const char **list = allocate((strlen(line) + 2) * sizeof(*list), error), **next = list;

	while (list && line) {
		*next = protocol_take_word(&line, false);
		if (is_own_variable(*next))
			refuse_own_variable(error);
		else if (**next && !strchr(*next, '='))
			refuse(error, "'%.80s' is not NAME=VALUE; in a value, write a space as \\s",
			       *next);
		next += !!**next;
		*next = NULL;
	}
	return list;
}

/* A name has no = in it, so that tells "NAME VALUE" from "A=1 B=2". */
bool command_set_words(const struct request *request, const char *watched)
{
	struct scanout_error *error = &request->reply->error;
	char *line = request->words[0];
	struct waiter change = { 0 };
	bool is_named = false;
	const char **list;

	if (line[strcspn(line, " =")] != '=') {
		const char *name = protocol_take_word(&line, false);

		return command_set(request, name, protocol_take_word(&line, true)) &&
		       !strcmp(name, watched);
	}
	list = take_assignments(line, error);
	if (!error->code)
		change.ticket = scanout_player_set_all(request->runner->player, list, error);
	for (size_t i = 0; change.ticket && list[i]; i++)
		is_named |= !strncmp(list[i], watched, strlen(watched)) &&
			    list[i][strlen(watched)] == '=';
	free(list);
	reply_after_change(request, change);
	return is_named;
}

static void run_set(const struct request *request)
{
	command_set_words(request, "");
}

static void run_data(const struct request *request)
{
	struct scanout_error *error = &request->reply->error;
	struct document document;

	if (document_parse(&document, "data", request->words[0], error))
		reply_after_change(request,
				   (struct waiter){ .ticket = runner_set_data(request->runner,
									      &document, error) });
}

static void run_message(const struct request *request)
{
	command_set(request, "message", request->words[0]);
}

static void run_progress(const struct request *request)
{
	command_set_progress(request);
}

static void run_power(const struct request *request)
{
	bool on;

	if (!answer_parse(request->words[0], &on))
		refuse(&request->reply->error, "power takes off or on, not '%.80s'",
		       request->words[0]);
	else if (scanout_display_set_power(request->runner->display, on, &request->reply->error))
		reply_after_frame(request);
}

static void run_brightness(const struct request *request)
{
	double percent = read_percent(request->words[0]);

	if (isnan(percent))
		refuse(&request->reply->error,
		       "'%.80s' is not a number; brightness is from 0 to 100", request->words[0]);
	else
		scanout_display_set_brightness(request->runner->display, percent,
					       &request->reply->error);
}

/* `then` is a second event at the same place, or SCANOUT_EVENT_NONE. */
static void post_touch(const struct request *request, char *const place[2],
		       enum scanout_event_type type, enum scanout_event_type then)
{
	const struct scanout_output *output = scanout_display_output(request->runner->display, 0);
	double x = read_percent(place[0]), y = read_percent(place[1]);

	if (!output) {
		refuse(&request->reply->error, "there is no display yet");
		return;
	}
	x *= strchr(place[0], '%') ? scanout_output_width(output) / 100.0 : 1;
	y *= strchr(place[1], '%') ? scanout_output_height(output) / 100.0 : 1;
	if (isfinite(x + y))
		reply_after_events(request, (struct scanout_event[]){ { type, .x = x, .y = y },
								      { then, .x = x, .y = y } });
	else
		refuse(&request->reply->error, "%s takes two numbers, such as 120 80 or 50%% 50%%",
		       request->command->verb);
}

static void run_tap(const struct request *request)
{
	post_touch(request, request->words, SCANOUT_EVENT_TOUCH_DOWN, SCANOUT_EVENT_TOUCH_UP);
}

static void run_touch(const struct request *request)
{
	static const char *const steps[] = { "down", "move", "up" };
	unsigned step = 0;

	while (step < ARRAY_SIZE(steps) && strcasecmp(request->words[0], steps[step]) != 0)
		step++;
	if (step == ARRAY_SIZE(steps))
		refuse(&request->reply->error, "touch takes down, move or up, not '%.80s'",
		       request->words[0]);
	else
		post_touch(request, request->words + 1, SCANOUT_EVENT_TOUCH_DOWN + step,
			   SCANOUT_EVENT_NONE);
}

/* Ctrl-C becomes SIGINT, as it would on a terminal. */
static void run_key(const struct request *request)
{
	struct scanout_event event = { .type = SCANOUT_EVENT_KEY };

	if (!key_parse(request->words[0], &event.key, &request->reply->error))
		return;
	if (event.key == ('C' & 0x1f))
		event = (struct scanout_event){ SCANOUT_EVENT_QUIT, .signal = SIGINT };
	reply_after_events(request, (struct scanout_event[2]){ event });
}

/* Finds an output by name. "" means the first. */
static struct scanout_output *find_output(const struct runner *runner, const char *name,
					  struct scanout_error *error)
{
	struct scanout_output *output;
	struct list names = { 0 };

	for (size_t i = 0; (output = scanout_display_output(runner->display, i)); i++) {
		if (!*name || !strcasecmp(name, scanout_output_name(output)))
			return output;
		list_add(&names, "%s", scanout_output_name(output));
	}
	if (*names.text)
		refuse(error, "there is no display on %.80s; there is: %s", name, names.text);
	else
		refuse(error, "there is no display yet");
	return NULL;
}

static void load(const struct request *request, const char *path, const char *connector,
		 double fade)
{
	struct scanout_slide_options how = request->runner->loading;
	struct scanout_error *error = &request->reply->error;
	struct waiter change = { .fade = fade };

	how.connector = connector;
	if (connector && *connector && !find_output(request->runner, connector, error))
		return;
	change.slide = scanout_player_load(request->runner->player, path, &how, error);
	if (change.slide)
		scanout_slide_show(change.slide, fade);
	reply_after_change(request, change);
}

/* With two words, the first is a connector. */
static void run_load(const struct request *request)
{
	load(request, request->words[!!request->words[1]],
	     request->words[1] ? request->words[0] : NULL, request->runner->target->fade);
}

static void run_fade_to(const struct request *request)
{
	double seconds;
	const char *end = number_parse(request->words[0], &seconds);

	if (end && !*end && seconds >= 0)
		load(request, request->words[1], NULL, seconds);
	else
		refuse(&request->reply->error, "'%.80s' is not a number of seconds, such as 0.5",
		       request->words[0]);
}

static void write_screenshot(struct reply *reply, FILE *body)
{
	const struct scanout_output *output =
		find_output(reply->context, reply->connector, &reply->error);

	if (output && !scanout_output_front(output))
		refuse(&reply->error,
		       "nothing of scanout's is on screen; 'scanout grab' saves what is");
	else if (output)
		scanout_image_write(scanout_output_front(output), fileno(body), SCANOUT_IMAGE_PPM,
				    &reply->error);
}

static void run_screenshot(const struct request *request)
{
	snprintf(request->reply->connector, sizeof(request->reply->connector), "%s",
		 request->words[0] ? request->words[0] : "");
	request->reply->write_body = write_screenshot;
	reply_after_frame(request);
}

static void write_status(struct reply *reply, FILE *body)
{
	const struct runner *runner = reply->context;
	const struct scanout_output *output;
	const char *name, *value;

	fprintf(body, "{\"pid\": %d, \"released\": %s, ", getpid(),
		runner->is_released ? "true" : "false");
	for (struct source *source = runner->sources; source; source = source->next)
		if (source->kind->describe)
			source->kind->describe(source, body);
	fputs("\"outputs\": [", body);
	for (size_t i = 0; (output = scanout_display_output(runner->display, i)); i++) {
		fprintf(body, "%s{\"connector\": ", i ? ", " : "");
		json_print_string(body, scanout_output_name(output));
		fprintf(body, ", \"width\": %d, \"height\": %d, \"power\": \"%s\"}",
			scanout_output_width(output), scanout_output_height(output),
			scanout_display_is_on(runner->display) ? "on" : "off");
	}
	fputs("], \"variables\": {", body);
	for (size_t i = 0, printed = 0; (name = scanout_player_variable(runner->player, i, &value));
	     i++) {
		if (!value || is_own_variable(name))
			continue;
		fputs(printed++ ? ", " : "", body);
		json_print_string(body, name);
		fputs(": ", body);
		json_print_string(body, value);
	}
	fputs("}}\n", body);
}

static void run_status(const struct request *request)
{
	request->reply->write_body = write_status;
	/* The first scene has variables of its own, so it is worth a short wait. */
	if (!request->runner->has_loaded)
		reply_after_frame(request);
}

static void run_release(const struct request *request)
{
	runner_release(request->runner);
}

static void run_quit(const struct request *request)
{
	runner_stop(request->runner);
}

static void run_only_in_show(const struct request *request)
{
	refuse(&request->reply->error, "%s is for 'scanout show', and something else is listening",
	       request->command->verb);
}

static void run_only_in_splash(const struct request *request)
{
	refuse(&request->reply->error, "%s is for the splash, and something else is listening",
	       request->command->verb);
}

/* Commands with no `run` just succeed: the splash's units send them to whatever listens. */
static const struct command runner_commands[] = {
	{ "ping", 0, 0, .run = NULL },
	{ "progress", 1, 1, .run = run_progress },
	{ "message", 0, 1, .run = run_message },
	{ "set", 1, ANY_NUMBER, .run = run_set },
	{ "data", 1, 1, .run = run_data },
	{ "load", 1, 1, .run = run_load },
	{ "load-on", 2, 2, .run = run_load },
	{ "fade-to", 2, 2, .run = run_fade_to },
	{ "screenshot", 0, 1, .run = run_screenshot },
	{ "status", 0, 0, .run = run_status },
	{ "tap", 2, 2, .run = run_tap },
	{ "touch", 3, 3, .run = run_touch },
	{ "key", 1, 1, .run = run_key },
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

void commands_dispatch(void *context, char *line, struct reply *reply)
{
	struct request request = { context, .reply = reply };
	bool is_too_long = protocol_plain_length(line) > protocol_limit(line);
	const char *verb = protocol_take_word(&line, false);
	const struct command *command = NULL;
	size_t count = 0;

	for (request.source = request.runner->sources;
	     request.source && !(command = find_command(request.source->kind->commands, verb));)
		request.source = request.source->next;
	if (!command && !(command = find_command(runner_commands, verb))) {
		refuse(&reply->error, "'%.80s' is not a request", verb);
		return;
	}
	for (; line && count < command->most; count++)
		request.words[count] =
			command->most == ANY_NUMBER
				? strsep(&line, "")
				: protocol_take_word(&line, count + 1 == command->most);
	request.command = command;
	reply->context = request.runner;
	if (is_too_long)
		refuse_too_long(&reply->error);
	else if (count < command->fewest || (line && *line))
		refuse(&reply->error, "%s takes %zu arguments", command->verb,
		       command->most == ANY_NUMBER ? 2 : command->most);
	else if (command->run)
		command->run(&request);
}
