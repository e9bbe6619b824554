/* SPDX-License-Identifier: MIT */
/*
 * A machine for the command to run on, in which time, threads and errors are the test's to decide.
 * Its files are real ones.
 */
#ifndef TESTS_UNIT_VIEWER_MACHINE_H
#define TESTS_UNIT_VIEWER_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

struct machine {
	bool is_running;
	int64_t now; /* in milliseconds */

	/* Is called when the time comes, and sets the next. */
	void (*step)(void);
	int64_t next_step;
	/* Is given the colour of the first pixel of each frame. */
	void (*see)(uint32_t color);

	bool is_silent;	  /* no change to a file sends an event */
	int longest_task; /* a thread begins up to this long after it was started */
	int failure_odds; /* in a hundred, for each call that can give `failure` */
	int failure; /* ENOMEM fails allocations and threads, ECHILD converters, any other files */
	const char *hung;  /* unless NULL, a call on a path with this in it waits */
	uint32_t wake_ups; /* since time last moved */
};

extern struct machine machine;

/* Ends the work of every thread that has been started. */
void machine_finish_tasks(void);

/* Stamps the file as changed at the machine's time. */
void machine_touch(const char *path);

#endif
