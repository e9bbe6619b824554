// SPDX-License-Identifier: MIT
#include <errno.h>

#include "cli/splash/splash.h"
#include "cli/verbs.h"

bool run_splash(const struct options *options)
{
	struct config config;
	bool done = true;

	/* systemd spares a process whose name starts with @ at the switch of root. */
	if (options->initramfs)
		program_invocation_name[0] = '@';
	config_read(&config, options);
	if (config.off)
		notify("READY=1");
	else
		done = splash_run(&config);
	config_finish(&config);
	return done;
}
