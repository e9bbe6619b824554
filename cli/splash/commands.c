// SPDX-License-Identifier: MIT
/* Turns control requests into state machine events, and passes variables to the next splash. */
#include "cli/splash/commands.h"

#include <string.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/control/protocol.h"
#include "cli/run/commands.h"

static struct status *status_of(const struct request *request)
{
	return CONTAINER_OF(request->source, struct splash_commands, source)->status;
}

static void run_set(const struct request *request)
{
	if (command_set_words(request, "progress"))
		status_take_given_progress(status_of(request));
}

static void run_progress(const struct request *request)
{
	if (command_set_progress(request))
		status_take_given_progress(status_of(request));
}

static void run_event(const struct request *request)
{
	struct status *status = status_of(request);

	machine_post(status->machine, (enum event)request->command->detail);
	if (status->config->options.splash.release)
		machine_post(status->machine, EVENT_SHARE);
}

static void run_make_way(const struct request *request)
{
	server_stop_listening(request->runner->server);
	run_event(request);
}

/* The next splash reads its own settings, so only what was set since the start is passed on. */
static void write_variables(struct reply *reply, FILE *body)
{
	const struct runner *runner = reply->context;
	const char *name, *value;

	for (size_t i = 0; (name = scanout_player_variable(runner->player, i, &value)); i++) {
		const char *first = target_variable(runner->target, name);

		value = scanout_player_get(runner->player, name);
		if (value && !is_own_variable(name) && (!first || strcmp(first, value) != 0))
			protocol_write_request(body, (const char *[]){ "set", name, value, NULL });
	}
}

/* Replies with the variables, as `set` requests, after freeing the socket's name. */
static void run_hand_over(const struct request *request)
{
	const struct status *status = status_of(request);

	if (!status->config->options.splash.initramfs) {
		refuse(&request->reply->error,
		       "only a splash that was started with --initramfs hands over");
		return;
	}
	run_make_way(request);
	if (!runner_is_stopped(request->runner))
		request->reply->write_body = write_variables;
}

static const struct command table[] = {
	{ "set", 1, ANY_NUMBER, .run = run_set },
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

void splash_commands_add(struct splash_commands *commands, struct status *status)
{
	static const struct source_kind kind = { .commands = table };

	commands->status = status;
	runner_add(status->runner, &commands->source, &kind);
}
