// SPDX-License-Identifier: MIT
#include <string.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/control/protocol.h"
#include "cli/splash/splash.h"

static void run_set(struct control *control, char **words, struct reply *reply)
{
	if (control_set(words[0], words[1] ? words[1] : "", reply) && !strcmp(words[0], "progress"))
		status_take_given_progress(control->owner);
}

static void run_progress(struct control *control, char **words, struct reply *reply)
{
	if (control_set_progress(words[0], reply))
		status_take_given_progress(control->owner);
}

static void run_event(struct control *control, char **words, struct reply *reply)
{
	struct splash *splash = control->owner;

	(void)words, (void)reply;
	splash_post(splash, (enum event)control->running->detail);
	if (splash->config->options.splash.release)
		splash_post(splash, EVENT_SHARE);
}

static void run_make_way(struct control *control, char **words, struct reply *reply)
{
	server_stop_listening(control->server);
	run_event(control, words, reply);
}

/* The next splash reads its own settings, so only what was set since the start is passed on. */
static void write_variables(struct reply *reply, FILE *body)
{
	const struct session *session = reply->session;
	const char *name, *value;

	for (size_t i = 0; (name = scanout_player_variable(session->player, i, &value)); i++) {
		const char *first = target_variable(session->target, name);

		value = scanout_player_get(session->player, name);
		if (value && !is_own_variable(name) && (!first || strcmp(first, value) != 0))
			protocol_write_request(body, (const char *[]){ "set", name, value, NULL });
	}
}

/* The reply is the variables, as requests, and by then the socket's name is free. */
static void run_hand_over(struct control *control, char **words, struct reply *reply)
{
	const struct splash *splash = control->owner;

	if (!splash->config->options.splash.initramfs) {
		refuse(&reply->error, "only a splash that was started with --initramfs hands over");
		return;
	}
	run_make_way(control, words, reply);
	if (!control->session->stopped)
		reply->write_body = write_variables;
}

const struct command splash_commands[] = {
	{ "set", 1, 2, .run = run_set },
	{ "progress", 1, 1, .run = run_progress },
	{ "release", 0, 0, run_event, EVENT_RELEASE },
	{ "finish", 0, 0, run_event, EVENT_FINISH },
	{ "console", 0, 0, run_event, EVENT_ESCAPE },
	{ "lend", 0, 0, run_event, EVENT_LEND },
	{ "take-back", 0, 0, run_event, EVENT_TAKE_BACK },
	{ "make-way", 0, 0, run_make_way, EVENT_HAND_OVER },
	{ "hand-over", 0, 0, run_hand_over, EVENT_HAND_OVER },
	{ 0 },
};
