// SPDX-License-Identifier: MIT
#include "cli/player/commands.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/json.h"
#include "cli/player/control.h"
#include "cli/player/frames.h"
#include "cli/player/protocol.h"
#include "cli/report.h"

bool fail_too_long(struct scanout_error *error)
{
	return fail(error, "the request is over the limit of %d KiB; shorten it",
		    MAX_REQUEST / 1024);
}

void reply_finish(struct reply *reply)
{
	if (reply->body)
		fclose(reply->body);
	*reply = (struct reply){ 0 };
}

/* A file, so that a screenshot does not swell the process while a slow client reads it. */
static bool open_body(struct reply *reply)
{
	int fd = memfd_create("reply", MFD_CLOEXEC);

	reply->body = fd < 0 ? NULL : fdopen(fd, "w");
	if (reply->body)
		return true;
	fail(&reply->error, "cannot make the reply: %s", strerror(errno));
	if (fd >= 0)
		close(fd);
	return false;
}

static void set(struct player *player, const char *name, const char *value, struct reply *reply)
{
	reply->waits = player_set(player, name, value, &reply->error);
	if (reply->waits && player->hooks.on_set)
		player->hooks.on_set(player->context, name);
	player_insist(player);
}

static void run_set(struct player *player, char **words, struct reply *reply)
{
	set(player, words[0], words[1] ? words[1] : "", reply);
}

static void run_message(struct player *player, char **words, struct reply *reply)
{
	set(player, "message", words[0] ? words[0] : "", reply);
}

/* NAN for anything but a plain decimal number, and then `unit`, which may be left out. */
static double read_number(const char *text, const char *unit)
{
	char *end;
	double number = strtod(text, &end);
	bool is_plain = end != text && end == text + strspn(text, "0123456789+-.");

	return is_plain && (!*end || !strcmp(end, unit)) ? number : NAN;
}

static void run_power(struct player *player, char **words, struct reply *reply)
{
	bool on = !strcasecmp(words[0], "on");

	if (!on && strcasecmp(words[0], "off") != 0)
		fail(&reply->error, "power takes off or on, not '%.80s'", words[0]);
	else
		reply->waits = scanout_display_set_power(player->display, on, &reply->error);
}

static void run_brightness(struct player *player, char **words, struct reply *reply)
{
	double percent = read_number(words[0], "%");

	if (isnan(percent))
		fail(&reply->error, "'%.80s' is not a number; brightness is from 0 to 100",
		     words[0]);
	else
		scanout_display_set_brightness(player->display, percent, &reply->error);
}

static void run_progress(struct player *player, char **words, struct reply *reply)
{
	if (isnan(read_number(words[0], "")))
		fail(&reply->error, "'%.80s' is not a number; progress is from 0 to 100", words[0]);
	else
		set(player, "progress", words[0], reply);
}

static struct scanout_output *find_output(const struct player *player, const char *name,
					  struct scanout_error *error)
{
	struct scanout_output *output;
	char names[400] = "";

	for_each_output(output, player) {
		if (!*name || !strcasecmp(name, scanout_output_name(output)))
			return output;
		snprintf(strchr(names, '\0'), sizeof(names) - strlen(names), " %s",
			 scanout_output_name(output));
	}
	if (*names)
		fail(error, "there is no display on %.80s; there is:%s", name, names);
	else
		fail(error, "there is no display yet");
	return NULL;
}

static void load(struct player *player, const char *connector, const char *path,
		 struct reply *reply)
{
	struct act *act;

	if (*connector && !find_output(player, connector, &reply->error))
		return;
	act = player_load(player, path, connector, &reply->error);
	if (act)
		player_play(player, act);
	player_insist(player);
	reply->waits = true;
}

static void run_load(struct player *player, char **words, struct reply *reply)
{
	load(player, "", words[0], reply);
}

static void run_load_on(struct player *player, char **words, struct reply *reply)
{
	load(player, words[0], words[1], reply);
}

static void take_screenshot(struct player *player, struct reply *reply)
{
	const struct scanout_output *output = find_output(player, reply->connector, &reply->error);

	if (output && !scanout_output_front(output))
		fail(&reply->error, "nothing is on screen yet");
	else if (output && open_body(reply))
		scanout_image_write(scanout_output_front(output), fileno(reply->body),
				    SCANOUT_IMAGE_PPM, &reply->error);
}

static void run_screenshot(struct player *player, char **words, struct reply *reply)
{
	(void)player;
	snprintf(reply->connector, sizeof(reply->connector), "%s", words[0] ? words[0] : "");
	reply->then = take_screenshot;
	reply->waits = true;
}

static void run_status(struct player *player, char **words, struct reply *reply)
{
	const struct scanout_output *output;
	const char *name, *value;

	(void)words;
	if (!open_body(reply))
		return;
	fprintf(reply->body, "{\"pid\": %d, \"released\": %s, ", getpid(),
		player->released ? "true" : "false");
	if (player->hooks.name_state)
		fprintf(reply->body, "\"state\": \"%s\", ",
			player->hooks.name_state(player->context));
	fputs("\"outputs\": [", reply->body);
	for_each_output(output, player) {
		fprintf(reply->body, "%s{\"connector\": ", index ? ", " : "");
		json_print_string(reply->body, scanout_output_name(output));
		fprintf(reply->body, ", \"width\": %d, \"height\": %d, \"power\": \"%s\"}",
			scanout_output_width(output), scanout_output_height(output),
			scanout_display_is_on(player->display) ? "on" : "off");
	}
	fputs("], \"variables\": {", reply->body);
	for (size_t i = 0, printed = 0;
	     player->act && (name = scanout_scene_variable(player->act->scene, i, &value)); i++) {
		if (!value || is_own_variable(name))
			continue;
		fputs(printed++ ? ", " : "", reply->body);
		json_print_string(reply->body, name);
		fputs(": ", reply->body);
		json_print_string(reply->body, value);
	}
	fputs("}}\n", reply->body);
}

/* Tells whether there was a splash to take it. */
static bool give_order(struct player *player, enum order order)
{
	if (player->hooks.on_order)
		player->hooks.on_order(player->context, order);
	return player->hooks.on_order;
}

static void run_release(struct player *player, char **words, struct reply *reply)
{
	(void)words;
	(void)reply;
	if (!give_order(player, ORDER_RELEASE))
		player_release(player);
}

static void run_ping(struct player *player, char **words, struct reply *reply)
{
	(void)player, (void)words, (void)reply;
}

static void run_quit(struct player *player, char **words, struct reply *reply)
{
	(void)words;
	(void)reply;
	player_stop(player);
}

static void run_make_way(struct player *player, char **words, struct reply *reply)
{
	(void)words;
	if (!player->hooks.on_order) {
		fail(&reply->error, "only a splash makes way");
		return;
	}
	control_stop_listening(player);
	give_order(player, ORDER_HAND_OVER);
}

/* The reply is the variables, as requests, and by then the socket's name is free. */
static void run_hand_over(struct player *player, char **words, struct reply *reply)
{
	if (!player->options->initramfs) {
		fail(&reply->error, "only a splash that was started with --initramfs hands over");
		return;
	}
	if (!open_body(reply))
		return;
	for (const struct setting *setting = player->settings; setting; setting = setting->next)
		if (!is_own_variable(setting->name))
			protocol_write_request(
				reply->body,
				(const char *[]){ "set", setting->name, setting->value, NULL });
	run_make_way(player, words, reply);
}

static const struct command {
	const char *verb;
	size_t fewest, most;
	void (*run)(struct player *player, char **words, struct reply *reply);
	enum order order; /* for a command with no `run` */
} commands[] = {
	{ "ping", 0, 0, .run = run_ping },
	{ "progress", 1, 1, .run = run_progress },
	{ "message", 0, 1, .run = run_message },
	{ "set", 1, 2, .run = run_set },
	{ "load", 1, 1, .run = run_load },
	{ "load-on", 2, 2, .run = run_load_on },
	{ "screenshot", 0, 1, .run = run_screenshot },
	{ "status", 0, 0, .run = run_status },
	{ "release", 0, 0, .run = run_release },
	{ "finish", 0, 0, .order = ORDER_FINISH },
	{ "console", 0, 0, .order = ORDER_CONSOLE },
	{ "lend", 0, 0, .order = ORDER_LEND },
	{ "take-back", 0, 0, .order = ORDER_TAKE_BACK },
	{ "power", 1, 1, .run = run_power },
	{ "brightness", 1, 1, .run = run_brightness },
	{ "make-way", 0, 0, .run = run_make_way },
	{ "quit", 0, 0, .run = run_quit },
	{ "hand-over", 0, 0, .run = run_hand_over },
};

void commands_run(struct player *player, char *line, struct reply *reply)
{
	const char *verb = protocol_take_word(&line, false);
	const struct command *command = commands;
	size_t count = 0, size = strlen(verb);
	char *words[2] = { 0 };

	while (command < commands + ARRAY_SIZE(commands) && strcasecmp(verb, command->verb) != 0)
		command++;
	if (command == commands + ARRAY_SIZE(commands)) {
		fail(&reply->error, "'%.80s' is not a request", verb);
		return;
	}
	for (; line && count < command->most; count++) {
		words[count] = protocol_take_word(&line, count + 1 == command->most);
		size += strlen(words[count]) + 1;
	}
	if (size > MAX_REQUEST)
		fail_too_long(&reply->error);
	else if (count < command->fewest || (line && *line))
		fail(&reply->error, "%s takes %zu arguments", command->verb, command->most);
	else if (command->run)
		command->run(player, words, reply);
	else
		give_order(player, command->order);
}
