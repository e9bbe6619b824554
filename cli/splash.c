// SPDX-License-Identifier: MIT
/* `scanout splash`: reads the settings, then runs the splash, saves it or lists its files. */
#include <errno.h>

#include "cli/splash/needs.h"
#include "cli/splash/notify.h"
#include "cli/splash/splash.h"
#include "cli/verbs.h"

bool run_splash(const struct options *options)
{
	/* Static, since a loader thread may read the settings until exit. */
	static struct config config;

	/* systemd spares a process whose name starts with @ at the switch of root. */
	if (options->splash.initramfs)
		program_invocation_name[0] = '@';
	config_read(&config, options);
	if (options->splash.needs)
		return needs_print(&config);
	if (config.off) {
		notify("READY=1");
		return true;
	}
	return config.options.target.output ? theme_save(&config) : splash_run(&config);
}
