// SPDX-License-Identifier: MIT
#include "tests/fuzz/splash.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static char folder[] = P_tmpdir "/scanout-fuzz-XXXXXX";

static void remove_folder(void)
{
	remove(folder);
}

static void make_folder(void)
{
	char socket[sizeof(folder) + 16];

	if (!mkdtemp(folder))
		abort();
	atexit(remove_folder);
	snprintf(socket, sizeof(socket), "%s/control", folder);
	setenv("SCANOUT_SOCKET", socket, 1);
	setenv("PSPLASH_FIFO_DIR", folder, 1);
	signal(SIGPIPE, SIG_IGN);
}

void splash_begin(struct splash *splash)
{
	static struct config config;
	struct target *target = &config.options.target;
	struct scanout_slide_options how = theme_loading(&config, THEME_EMBLEM);
	struct session *session = &splash->session;

	if (!target->listen) {
		make_folder();
		options_init(&config.options);
		target->display = (struct scanout_display_options){
			.device = "memory", .width = 32, .height = 24, .refresh = 1000
		};
		target->listen = config.options.splash.initramfs = true;
		memcpy(config.texts, usual_texts, sizeof(usual_texts));
		config.ending = ENDING_STANDBY;
	}
	*splash = (struct splash){ .config = &config,
				   .control = { session, theme_loading(&config, THEME_FILE),
						splash_commands, .owner = splash } };
	session_init(session, target, NULL, NULL);
	if (!control_open(&splash->control) || !session_open(session, (struct if_busy){ 0 }) ||
	    !session_show(session, "", &how))
		abort();
	fifo_open(splash);
}

static void stop(void *context, const struct scanout_error *refusal)
{
	struct session *session = context;

	(void)refusal;
	session->stopped = true;
}

void splash_end(struct splash *splash)
{
	struct session *session = &splash->session;
	struct waiter frame = { stop, session,
				.ticket = scanout_player_sync(session->player, NULL) };

	session_await(session, &frame);
	/* Nothing that a client says may make it fail. */
	if (!session_run(session))
		abort();
	control_close(&splash->control);
	fifo_close(splash);
}
