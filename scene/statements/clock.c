// SPDX-License-Identifier: MIT
/* The `clock` statement: a variable that holds the formatted time in some zone. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene/args.h"
#include "scene/assets.h"
#include "scene/time_format.h"
#include "scene/timed.h"

#define MAX_FORMAT 128

static locale_t users_locale;

/*
 * The library leaves the program's own locale alone, so it keeps the user's beside it. LC_CTYPE is
 * for the capitals of %^B. A category that names no installed locale stays as in C.
 */
static void open_locale(void)
{
	static const int categories[] = { LC_TIME_MASK, LC_CTYPE_MASK };

	users_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	for (size_t i = 0; i < ARRAY_SIZE(categories); i++) {
		locale_t changed = newlocale(categories[i], "", users_locale);

		if (changed)
			users_locale = changed;
	}
}

/* The day is part of the key, so that a screen that runs for years follows new rules. */
static struct asset *use_zone(struct args *args, const char *name, time_t now)
{
	static const struct asset_type type = { free };
	char text[PATH_MAX];
	struct asset_key key = { &type, text, 0 };
	struct asset *asset;
	struct zone *zone;

	snprintf(text, sizeof(text), "%lld %s", (long long)now / (24 * 3600L), name);
	key.size = strlen(text);
	asset = assets_find(args->assets, key);
	zone = asset ? NULL : zone_load(name, args->error);
	if (zone)
		asset = assets_add(args->assets, key, zone, zone_bytes(zone), args->error);
	args->failed = !asset;
	return asset;
}

static void evaluate_clock(struct args *args, struct timed *timed)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const char *format = args->words[1].text;
	const struct word *zone_name = option(args, "zone");
	struct asset *zone = NULL;
	struct timespec now;
	int wait;

	if (strlen(format) > MAX_FORMAT)
		args_reject(args, &args->words[1], "is over the limit of %d bytes for a format",
			    MAX_FORMAT);
	if (args->failed || args_only_checking(args))
		return;
	pthread_once(&once, open_locale);
	clock_gettime(CLOCK_REALTIME, &now);
	if (is_given(zone_name) && !(zone = use_zone(args, zone_name->text, now.tv_sec)))
		return;
	wait = time_format(timed->text, sizeof(timed->text), format, now,
			   zone ? zone->object : NULL, users_locale);
	asset_release(zone);
	timed->origin = FROM_TIME;
	/* A fraction of a second may change more often than the screen can. */
	timed->due = args->assets->time + MAX(wait, args->assets->frame_length);
}

const struct kind clock_kind = {
	.name = "clock",
	.usage = "NAME FORMAT",
	.arguments = 2,
	.starts_with_text = true,
	.options = { "zone" },
	.evaluate = evaluate_clock,
};
