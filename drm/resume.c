// SPDX-License-Identifier: MIT
/*
 * Detects a resume. Some cards lose their memory while the machine sleeps, and no uevent tells of a
 * resume. The kernel does cancel timers on the wall clock then, as it does when that clock is set.
 */
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "drm/output.h"

/* Two clocks cannot be read at one instant. */
#define LEAST_SLEEP (50 * MILLISECOND)

static int64_t time_asleep(void)
{
	struct timespec boot;

	clock_gettime(CLOCK_BOOTTIME, &boot);
	return boot.tv_sec * SECOND + boot.tv_nsec - clock_now();
}

static void note_clock_change(void *owner)
{
	struct scanout_display *display = owner;
	int64_t before = display->time_asleep;
	uint64_t expiries;

	if (read(display->resumes.fd, &expiries, sizeof(expiries)) >= 0)
		return;
	display->time_asleep = time_asleep();
	if (display->time_asleep - before < LEAST_SLEEP)
		return;
	for_each_output(output, display)
		output_invalidate(output);
}

void resume_follow(struct scanout_display *display)
{
	const struct itimerspec never = { 0 };

	display->time_asleep = time_asleep();
	if (trigger_open(&display->resumes, display->epoll,
			 timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC),
			 note_clock_change, display, NULL))
		timerfd_settime(display->resumes.fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET,
				&never, NULL);
}
