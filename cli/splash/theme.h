/* SPDX-License-Identifier: MIT */
/* The splash's scene: a theme from a file, or one that is built in. */
#ifndef CLI_SPLASH_THEME_H
#define CLI_SPLASH_THEME_H

#include "cli/splash/config.h"

#define FIRMWARE_FOLDER "/sys/firmware/acpi/bgrt/"
#define FIRMWARE_LOGO	FIRMWARE_FOLDER "image"

/* In order of fallback. */
enum theme_source {
	THEME_FILE,
	THEME_FIRMWARE,
	THEME_EMBLEM,
	THEME_NONE,
};

/* Returns the first source that is available, from `source` on. */
enum theme_source theme_first(const struct config *config, enum theme_source source);

/* Reports why `source` failed, and returns the next. */
enum theme_source theme_fall_back(const struct config *config, enum theme_source source,
				  const struct scanout_error *error);

/* Returns the options that load `source`. Those for THEME_FILE suit any path. */
struct scanout_slide_options theme_loading(const struct config *config, enum theme_source source);

/* For -o: saves what a screen would show, but returns false if that is a fallback. */
bool theme_save(const struct config *config);

#endif
