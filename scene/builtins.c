// SPDX-License-Identifier: MIT
/* Formats the values of the screen.* and clock.* variables. */
#include "scene/builtins.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "base/util.h"
#include "scene/time_format.h"

bool is_builtin(const char *name)
{
	return !strncmp(name, "screen.", strlen("screen.")) ||
	       !strncmp(name, "clock.", strlen("clock."));
}

const char *builtin_nearest(const char *name)
{
	static const char *const names[] = { "screen.width",   "screen.height", "screen.connector",
					     "screen.refresh", "screen.gamut",	"clock.time",
					     "clock.date",     "clock.weekday", "clock.seconds" };
	struct suggestion suggestion = { .typed = name };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		suggestion_offer(&suggestion, names[i]);
	return suggestion.nearest;
}

/* Prints integers, because %f would write a comma in some locales. */
static void describe_gamut(char *text, size_t size, const struct scanout_point primaries[3])
{
	size_t used = 0;

	for (int i = 0; i < 6 && primaries[0].y > 0; i++) {
		double value = i % 2 ? primaries[i / 2].y : primaries[i / 2].x;

		used += (size_t)snprintf(text + used, size - used, "%s0.%04ld", i ? "," : "",
					 CLAMP(lround(value * 1e4), 0, 9999));
	}
}

bool builtins_refresh(struct builtins *builtins, const struct scanout_screen *screen)
{
	struct screen_strings strings = { 0 };
	bool changed;

	snprintf(strings.width, sizeof(strings.width), "%d", screen->width);
	snprintf(strings.height, sizeof(strings.height), "%d", screen->height);
	if (screen->connector)
		snprintf(strings.connector, sizeof(strings.connector), "%s", screen->connector);
	if (screen->refresh > 0)
		snprintf(strings.refresh, sizeof(strings.refresh), "%ld", lround(screen->refresh));
	describe_gamut(strings.gamut, sizeof(strings.gamut), screen->primaries);
	changed = memcmp(&strings, &builtins->screen, sizeof(strings)) != 0;
	builtins->screen = strings;
	builtins->expiry = -1;
	clock_gettime(CLOCK_REALTIME, &builtins->now);
	return changed;
}

static const char *read_clock(struct builtins *builtins, const char *name)
{
	static const char *const formats[][2] = {
		{ "clock.time", "%H:%M" },
		{ "clock.date", "%F" },
		{ "clock.weekday", "%A" },
		{ "clock.seconds", "%S" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		int expiry;

		if (strcmp(name, formats[i][0]) != 0)
			continue;
		expiry = time_format(builtins->clock_text, sizeof(builtins->clock_text),
				     formats[i][1], builtins->now, NULL, (locale_t)0);
		if (builtins->expiry < 0 || expiry < builtins->expiry)
			builtins->expiry = expiry;
		return builtins->clock_text;
	}
	return NULL;
}

const char *builtins_get(struct builtins *builtins, const char *name)
{
	const struct screen_strings *screen = &builtins->screen;
	const char *const strings[][2] = {
		{ "screen.width", screen->width },	   { "screen.height", screen->height },
		{ "screen.connector", screen->connector }, { "screen.refresh", screen->refresh },
		{ "screen.gamut", screen->gamut },
	};

	if (!is_builtin(name))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(strings); i++)
		if (!strcmp(name, strings[i][0]))
			return strings[i][1];
	return read_clock(builtins, name);
}
