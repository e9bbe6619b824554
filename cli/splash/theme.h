/* SPDX-License-Identifier: MIT */
/* The splash's scene: a theme from a file, or one that is built in. */
#ifndef CLI_SPLASH_THEME_H
#define CLI_SPLASH_THEME_H

#include "cli/splash/config.h"

#define FIRMWARE_FOLDER "/sys/firmware/acpi/bgrt/"
#define FIRMWARE_LOGO	FIRMWARE_FOLDER "image"

/* Where one fails, the next is tried. */
enum theme_source {
	THEME_FILE,
	THEME_FIRMWARE,
	THEME_EMBLEM,
	THEME_NONE,
};

/* The first that there is, from this one on. */
enum theme_source theme_first(const struct config *config, enum theme_source source);

/* Reports why that source failed, and gives the next. */
enum theme_source theme_fall_back(const struct config *config, enum theme_source source,
				  const struct scanout_error *error);

/* How to load it. The path is the config's theme, or for THEME_FILE any other. */
struct scanout_slide_options theme_loading(const struct config *config, enum theme_source source);

/* For -o. It saves what a screen would show, but fails if that is a fallback. */
bool theme_save(const struct config *config);

#endif
