// SPDX-License-Identifier: MIT
/* Follows /sys/class/tty/tty0/active, and tells a user's switch from an application's. */
#include "console/front.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "console/vt.h"

/* A switch this soon after a chord is that chord's doing. */
#define CHORD_TIME (2 * SECOND)
/* By then an application that was ending has gone, and one that was starting has graphics mode. */
#define SETTLE_DELAY SECOND

static void note_change(void *owner)
{
	struct front *front = owner;

	front->due = 0;
}

static int read_number(const struct front *front)
{
	char name[16] = "";

	if (pread(front->switches.fd, name, sizeof(name) - 1, 0) <= 0)
		return front->number;
	return (int)strtol(name + strlen("tty"), NULL, 10);
}

bool front_open(struct front *front, int epoll)
{
	*front = (struct front){ .epoll = epoll, .settle_time = NEVER, .due = NEVER };
	if (!trigger_open_urgent(&front->switches, epoll,
				 open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC),
				 note_change, front))
		return false;
	front->ours = front->number = read_number(front);
	return true;
}

void front_close(struct front *front)
{
	trigger_close(&front->switches);
}

/* Not to be called at the switch itself: logind starts no login on a terminal that is open. */
static bool is_in_text_mode(void)
{
	int fd = vt_open_node(VT_IN_FRONT), mode = KD_TEXT;

	if (fd >= 0) {
		ioctl(fd, KDGETMODE, &mode);
		close(fd);
	}
	return mode == KD_TEXT;
}

static void judge_switch(struct front *front, const struct keyboards *keyboards)
{
	int64_t now = clock_now();
	bool is_by_chord = keyboards->switch_time && now - keyboards->switch_time < CHORD_TIME;

	/* No application can be starting while the display is ours. */
	front->is_wanted |= front->holder == HOLDER_US || is_by_chord;
	/* A chord may have been missed, so decide later, by the terminal's mode. */
	if (!front->is_wanted &&
	    (front->holder == HOLDER_SUCCESSOR || keyboards_any_unopened(keyboards)))
		front->settle_time = now + SETTLE_DELAY;
}

void front_update(struct front *front, enum holder holder, struct keyboards *keyboards)
{
	int number = read_number(front);
	bool has_switched = number != front->number;

	if (has_switched || holder != front->holder)
		front->settle_time = NEVER;
	if (holder == HOLDER_SUCCESSOR && front->holder != holder)
		front->successors = number;
	front->number = number;
	front->holder = holder;
	if (number == front->successors || (number == front->ours && holder != HOLDER_SUCCESSOR)) {
		front->is_wanted = false;
	} else if (has_switched) {
		judge_switch(front, keyboards);
	} else if (front->settle_time <= clock_now()) {
		front->settle_time = NEVER;
		front->is_wanted = is_in_text_mode();
		if (!front->is_wanted && holder == HOLDER_SUCCESSOR)
			front->successors = number;
	}
	if (has_switched)
		keyboards->switch_time = 0;
	front->due = front->settle_time;
}

void front_switch_back(struct front *front)
{
	int fd = vt_open_node(VT_IN_FRONT);

	if (fd < 0)
		return;
	ioctl(fd, VT_ACTIVATE, front->successors ? front->successors : front->ours);
	close(fd);
}

void front_discard_input(void)
{
	int fd = vt_open_node(VT_IN_FRONT);

	if (fd < 0)
		return;
	tcflush(fd, TCIFLUSH);
	close(fd);
}
