/* SPDX-License-Identifier: MIT */
/* The splash's settings: the file, the kernel's arguments over it, and the command's over those. */
#ifndef CLI_SPLASH_CONFIG_H
#define CLI_SPLASH_CONFIG_H

#include <limits.h>

#include "cli/common/contents.h"
#include "cli/common/options.h"
#include "cli/splash/states.h"

/* The wording that can be set. */
enum text {
	TEXT_SLOW,
	TEXT_NO_APPLICATION,
	TEXT_FAILED,
	TEXT_ESCAPE,
	TEXT_PROMPT, /* NULL leaves the question to the program that asks */
	TEXT_CAPS_LOCK,
	TEXT_UPDATES,
	TEXT_SHUTDOWN,
	TEXT_REBOOT,
	TEXT_COUNT
};

extern const char *const usual_texts[TEXT_COUNT];

struct config {
	struct options options;
	const char *path;     /* of the file, or NULL */
	char theme[PATH_MAX]; /* "" for the built-in one */
	bool off;
	enum ending ending;
	char shutdown[16]; /* the action, in lower case; "" at boot */
	bool reboots;
	const char *texts[TEXT_COUNT];
	bool on_system;	 /* on hardware, so systemd, the firmware and /etc apply */
	bool is_preview; /* in a window, so it takes no part in a boot */

	/* The options point into these. */
	struct contents file, kernel;
	char *occasion[2];
};

/* A bad setting is reported and ignored, so that the boot always has a picture. */
void config_read(struct config *config, const struct options *given);

#endif
