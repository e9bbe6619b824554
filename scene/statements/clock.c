// SPDX-License-Identifier: MIT
#include <pthread.h>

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

static void evaluate_clock(struct args *args, struct timed *timed)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const char *format = args->words[1].text;
	struct timespec now;
	int wait;

	if (strlen(format) > MAX_FORMAT)
		args_reject(args, &args->words[1], "is over the limit of %d bytes for a format",
			    MAX_FORMAT);
	if (args->failed || args_only_checking(args))
		return;
	pthread_once(&once, open_locale);
	clock_gettime(CLOCK_REALTIME, &now);
	wait = time_format(timed->text, sizeof(timed->text), format, now, users_locale);
	timed->origin = FROM_TIME;
	/* A fraction of a second may change more often than the screen can. */
	timed->due = args->assets->time + MAX(wait, args->assets->frame_length);
}

const struct kind clock_kind = {
	.name = "clock",
	.usage = "NAME FORMAT",
	.arguments = 2,
	.starts_with_text = true,
	.evaluate = evaluate_clock,
};
