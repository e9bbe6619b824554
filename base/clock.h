/* SPDX-License-Identifier: MIT */
/* The one clock. Every time and deadline is CLOCK_MONOTONIC, in nanoseconds. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND	    (1000 * MILLISECOND)
#define NEVER	    INT64_MAX

int64_t clock_now(void);
int64_t clock_after(double seconds);
void clock_sleep_until(int64_t time);

/* A timeout for poll(). */
int milliseconds_until(int64_t deadline);

/*
 * Returns when to retry an operation that has been failing since the given time. The delay is a
 * quarter of the time that it has failed for, from 1 to 30 seconds.
 */
int64_t retry_time(int64_t failing_since);

#endif
