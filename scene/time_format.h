/* SPDX-License-Identifier: MIT */
/* A moment is written as GNU date writes it, but always in UTF-8. */
#ifndef SCENE_TIME_FORMAT_H
#define SCENE_TIME_FORMAT_H

#include <locale.h>
#include <time.h>

#include "scene/zone.h"

/*
 * Writes the time at `when` in `zone`, or the local time for NULL. The names are those of `locale`,
 * or of the thread's own for 0. What does not fit is cut off.
 *
 * The result is the milliseconds until the text should be written again:
 * a minute at most, so that a clock that has been set is soon followed.
 */
int time_format(char *text, size_t size, const char *format, struct timespec when,
		const struct zone *zone, locale_t locale);

#endif
