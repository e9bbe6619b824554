// SPDX-License-Identifier: MIT
/* Puts a terminal in non-canonical mode, buffers its input and restores its settings. */
#include "console/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void terminal_read(struct terminal *terminal)
{
	size_t room = sizeof(terminal->input) - terminal->length;
	ssize_t count;

	if (!room || !trigger_is_open(&terminal->trigger))
		return;
	count = read(terminal->trigger.fd, terminal->input + terminal->length, room);
	if (count > 0)
		terminal->length += (size_t)count;
	else if (count == 0 || (errno != EAGAIN && errno != EINTR))
		terminal_close(terminal);
}

static void terminal_ready(void *owner)
{
	terminal_read(owner);
}

void terminal_open(struct terminal *terminal, int epoll, const char *path)
{
	struct termios *raw = &terminal->raw;
	pid_t foreground;
	int fd;

	if (trigger_is_open(&terminal->trigger))
		return;
	fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
	if (!trigger_open(&terminal->trigger, epoll, fd, terminal_ready, terminal, NULL))
		return;
	foreground = tcgetpgrp(fd); /* fails unless this is the controlling terminal */
	if ((foreground >= 0 && foreground != getpgrp()) || tcgetattr(fd, &terminal->saved) < 0) {
		trigger_close(&terminal->trigger);
		return;
	}
	*raw = terminal->saved;
	raw->c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN);
	if (foreground < 0 || terminal->passes_keys)
		raw->c_lflag &= ~(tcflag_t)ISIG;
	raw->c_iflag &= ~(tcflag_t)IXON;
	raw->c_cc[VMIN] = 1;
	raw->c_cc[VTIME] = 0;
	tcsetattr(fd, TCSANOW, raw);
}

void terminal_close(struct terminal *terminal)
{
	struct termios now;

	/* If the settings are no longer ours, a shell has taken the terminal back already. */
	if (trigger_is_open(&terminal->trigger) && tcgetattr(terminal->trigger.fd, &now) == 0 &&
	    now.c_lflag == terminal->raw.c_lflag && now.c_iflag == terminal->raw.c_iflag) {
		tcflush(terminal->trigger.fd, TCIFLUSH);
		tcsetattr(terminal->trigger.fd, TCSANOW, &terminal->saved);
	}
	trigger_close(&terminal->trigger);
	explicit_bzero(terminal->input, sizeof(terminal->input));
	terminal->length = 0;
}

struct keystroke terminal_take_key(struct terminal *terminal)
{
	struct keystroke stroke = { 0 };

	while (terminal->length && !stroke.key) {
		size_t used = key_decode(terminal->input, terminal->length, &stroke);

		if (stroke.modifiers && !terminal->passes_keys)
			stroke = (struct keystroke){ 0 };
		terminal->length -= used;
		memmove(terminal->input, terminal->input + used, terminal->length);
		/* The key may have been part of a password. */
		explicit_bzero(terminal->input + terminal->length, used);
	}
	return stroke;
}
