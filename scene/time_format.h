/* SPDX-License-Identifier: MIT */
/* Formats a time as GNU date does, but always in UTF-8. */
#ifndef SCENE_TIME_FORMAT_H
#define SCENE_TIME_FORMAT_H

#include <locale.h>
#include <time.h>

#include "scene/zone.h"

/*
 * Writes the time at `when` in `zone`, or the local time for NULL, truncated to `size`. Names come
 * from `locale`, or from the thread's locale for 0. Returns the milliseconds until the text should
 * be written again: a minute at most, so that a change to the system clock soon shows.
 */
int time_format(char *text, size_t size, const char *format, struct timespec when,
		const struct zone *zone, locale_t locale);

#endif
