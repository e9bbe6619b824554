// SPDX-License-Identifier: MIT
/* Sets up and tears down a splash for a fuzzer. */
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
	struct runner *runner = &splash->runner;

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
	splash_init(splash, &config);
	run_open(runner);
	if (runner_is_stopped(runner))
		abort();
}

void splash_end(struct splash *splash)
{
	struct runner *runner = &splash->runner;

	runner_stop_after_frame(runner);
	while (!runner_is_stopped(runner))
		run_turn(runner);
	/* Nothing that a client says may make it fail. */
	if (!run_close(runner))
		abort();
}
