// SPDX-License-Identifier: MIT
/* Reads the monotonic clock, and computes timeouts and retry delays from it. */
#include "base/clock.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <time.h>

#include "base/util.h"

int64_t clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * SECOND + now.tv_nsec;
}

int64_t clock_after(double seconds)
{
	return clock_now() + llround(seconds * (double)SECOND);
}

void clock_sleep_until(int64_t time)
{
	while (clock_now() < time)
		poll(NULL, 0, milliseconds_until(time));
}

int milliseconds_until(int64_t deadline)
{
	int64_t left;

	if (deadline == NEVER)
		return -1;
	left = (deadline - clock_now() + MILLISECOND - 1) / MILLISECOND;
	return (int)CLAMP(left, 0, INT_MAX);
}

int64_t retry_time(int64_t failing_since)
{
	int64_t now = clock_now();

	return now + CLAMP((now - failing_since) / 4, SECOND, 30 * SECOND);
}
