// SPDX-License-Identifier: MIT
#include <locale.h>
#include <pthread.h>

#include "scene/args.h"
#include "scene/assets.h"
#include "scene/builtins.h"
#include "scene/timed.h"

#define MAX_FORMAT 128

static locale_t users_locale;

/* The library leaves the program's own locale alone, so it keeps the user's beside it. */
static void open_locale(void)
{
	users_locale = newlocale(LC_TIME_MASK, "", (locale_t)0);
	if (!users_locale)
		users_locale = newlocale(LC_TIME_MASK, "C", (locale_t)0);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* The result is how many seconds of its minute are left. */
static int write_time(char *text, size_t size, const char *format, time_t time)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct tm local = { 0 };

	pthread_once(&once, open_locale);
	if (!users_locale || !local_time(time, &local) ||
	    !strftime_l(text, size, format, &local, users_locale))
		*text = '\0';
	return MAX(60 - local.tm_sec, 1);
}

/* Even a date is looked at once a minute, so that a clock that has been set is soon followed. */
static void evaluate_clock(struct args *args, struct timed *timed)
{
	const char *format = args->words[1].text;
	char later[sizeof(timed->text)];
	struct timespec now;
	int seconds;

	if (strlen(format) > MAX_FORMAT)
		args_reject(args, &args->words[1], "is over the limit of %d bytes for a format",
			    MAX_FORMAT);
	if (args->failed || args_only_checking(args))
		return;
	clock_gettime(CLOCK_REALTIME, &now);
	seconds = write_time(timed->text, sizeof(timed->text), format, now.tv_sec);
	write_time(later, sizeof(later), format, now.tv_sec + 1);
	if (strcmp(later, timed->text) != 0)
		seconds = 1;
	timed->due = args->assets->time + seconds * 1000LL - now.tv_nsec / 1000000;
}

const struct kind clock_kind = {
	.name = "clock",
	.usage = "NAME FORMAT",
	.arguments = 2,
	.starts_with_text = true,
	.evaluate = evaluate_clock,
};
