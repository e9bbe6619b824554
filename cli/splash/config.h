/* SPDX-License-Identifier: MIT */
/* The splash's settings: the file, the kernel's arguments over it, and the command's over those. */
#ifndef CLI_SPLASH_CONFIG_H
#define CLI_SPLASH_CONFIG_H

#include <limits.h>

#include "cli/options.h"
#include "cli/stream.h"

struct config {
	struct options options;
	char theme[PATH_MAX]; /* "" for the built-in one */
	bool off;
	bool is_kiosk;
	bool on_system; /* not in memory, so systemd, the firmware and /etc count */

	struct stream file, kernel; /* what the options point into */
};

/* A wrong setting is reported and passed over: it must never cost the boot its picture. */
void config_read(struct config *config, const struct options *given);
void config_finish(struct config *config);

#endif
