// SPDX-License-Identifier: MIT
/* The terminal is not opened to look at it, since logind starts no login on one that is open. */
#include "console/front.h"

#include <fcntl.h>
#include <linux/vt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "console/vt.h"

/* A line of log is written in pieces, so a prompt is a cursor that stays in mid-line this long. */
#define PROMPT_TIME (150 * MILLISECOND)

/* How /dev/vcsa starts. */
struct screen_header {
	uint8_t rows, columns, x, y;
};

static void note_change(void *owner)
{
	struct front *front = owner;

	front->column = 0;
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
	*front = (struct front){ .epoll = epoll, .due = NEVER };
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
	trigger_close(&front->text);
}

/* A terminal that cannot be read is taken to have a prompt: a hidden login would be worse. */
static struct screen_header read_cursor(struct front *front)
{
	struct screen_header header;

	if (!trigger_is_open(&front->text))
		trigger_open_urgent(&front->text, front->epoll,
				    open("/dev/vcsa", O_RDONLY | O_CLOEXEC), note_change, front);
	if (trigger_is_open(&front->text) &&
	    pread(front->text.fd, &header, sizeof(header), 0) == sizeof(header))
		return header;
	trigger_close(&front->text);
	return (struct screen_header){ .x = 1 };
}

static void look_at_text(struct front *front)
{
	struct screen_header cursor = read_cursor(front);

	/* systemd's status lines follow the terminal in front, so at boot any text will not do. */
	if (front->holder == HOLDER_SUCCESSOR)
		front->is_wanted = cursor.x || cursor.y;
	else if (!cursor.x || cursor.x == front->column)
		front->is_wanted = cursor.x;
	else
		front->due = clock_now() + PROMPT_TIME;
	front->column = cursor.x;
}

void front_look(struct front *front, enum holder holder)
{
	int number = read_number(front);
	bool is_unsettled = number != front->number || front->due != NEVER;

	if (holder == HOLDER_SUCCESSOR && front->holder != holder)
		front->successors = number;
	front->number = number;
	front->holder = holder;
	front->due = NEVER;
	if (number == front->successors || (number == front->ours && holder != HOLDER_SUCCESSOR)) {
		front->is_wanted = false;
		trigger_close(&front->text);
		return;
	}
	/* No application can be starting while the display is ours. */
	if (holder == HOLDER_US)
		front->is_wanted = true;
	else if (is_unsettled || !front->is_wanted)
		look_at_text(front);
	if (front->is_wanted)
		trigger_close(&front->text);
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
