// SPDX-License-Identifier: MIT
#include "drm/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include <scanout/display.h>

#include "raster/utf8.h"
#include "raster/util.h"

/* What follows ESC [ or ESC O, on the Linux console and on terminals of the xterm family. */
static const struct {
	const char *sequence;
	enum scanout_key key;
} special_keys[] = {
	{ "A", SCANOUT_KEY_UP },	 { "B", SCANOUT_KEY_DOWN },  { "C", SCANOUT_KEY_RIGHT },
	{ "D", SCANOUT_KEY_LEFT },	 { "H", SCANOUT_KEY_HOME },  { "F", SCANOUT_KEY_END },
	{ "1~", SCANOUT_KEY_HOME },	 { "4~", SCANOUT_KEY_END },  { "5~", SCANOUT_KEY_PAGE_UP },
	{ "6~", SCANOUT_KEY_PAGE_DOWN }, { "7~", SCANOUT_KEY_HOME }, { "8~", SCANOUT_KEY_END },
};

static void terminal_ready(void *owner)
{
	struct terminal *terminal = owner;
	size_t room = sizeof(terminal->input) - terminal->length;
	ssize_t count;

	if (!room)
		return;
	count = read(terminal->watch.fd, terminal->input + terminal->length, room);
	if (count > 0)
		terminal->length += (size_t)count;
	else if (count == 0 || (errno != EAGAIN && errno != EINTR))
		terminal_close(terminal);
}

void terminal_open(struct terminal *terminal, int epoll, const char *path)
{
	struct termios *raw = &terminal->raw;
	pid_t foreground;
	int fd;

	if (watch_is_open(&terminal->watch))
		return;
	fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
	if (!watch_open(&terminal->watch, epoll, fd, terminal_ready, terminal, NULL))
		return;
	foreground = tcgetpgrp(fd); /* fails unless this is the controlling terminal */
	if ((foreground >= 0 && foreground != getpgrp()) || tcgetattr(fd, &terminal->saved) < 0) {
		watch_close(&terminal->watch);
		return;
	}
	*raw = terminal->saved;
	raw->c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN | (foreground < 0 ? ISIG : 0));
	raw->c_iflag &= ~(tcflag_t)IXON;
	raw->c_cc[VMIN] = 1;
	raw->c_cc[VTIME] = 0;
	tcsetattr(fd, TCSANOW, raw);
}

void terminal_close(struct terminal *terminal)
{
	struct termios now;

	/* If the settings are no longer ours, a shell has taken the terminal back already. */
	if (watch_is_open(&terminal->watch) && tcgetattr(terminal->watch.fd, &now) == 0 &&
	    now.c_lflag == terminal->raw.c_lflag && now.c_iflag == terminal->raw.c_iflag) {
		tcflush(terminal->watch.fd, TCIFLUSH);
		tcsetattr(terminal->watch.fd, TCSANOW, &terminal->saved);
	}
	watch_close(&terminal->watch);
	explicit_bzero(terminal->input, sizeof(terminal->input));
	terminal->length = 0;
}

/* Gives the bytes used. An unknown sequence is swallowed whole, so that no part of it is typed. */
static size_t decode_sequence(const char *input, size_t length, uint32_t *key)
{
	size_t end = 2;

	if (input[end] == '[') /* the Linux console's F1 to F5 */
		end++;
	while (end < length && input[end] >= ' ' && input[end] < '@')
		end++;
	end = MIN(end + 1, length);
	*key = 0;
	for (size_t i = 0; i < ARRAY_SIZE(special_keys); i++)
		if (strlen(special_keys[i].sequence) == end - 2 &&
		    !memcmp(special_keys[i].sequence, input + 2, end - 2))
			*key = special_keys[i].key;
	return end;
}

static size_t decode_key(const char *input, size_t length, uint32_t *key)
{
	size_t used;

	if (length > 2 && input[0] == SCANOUT_KEY_ESCAPE && (input[1] == '[' || input[1] == 'O'))
		return decode_sequence(input, length, key);
	used = utf8_decode(input, length, key);
	if (*key == '\r')
		*key = SCANOUT_KEY_ENTER;
	else if (*key == '\b')
		*key = SCANOUT_KEY_BACKSPACE;
	return used;
}

uint32_t terminal_take_key(struct terminal *terminal)
{
	uint32_t key = 0;

	while (terminal->length && !key) {
		size_t used = decode_key(terminal->input, terminal->length, &key);

		terminal->length -= used;
		memmove(terminal->input, terminal->input + used, terminal->length);
		/* It may have been part of a password. */
		explicit_bzero(terminal->input + terminal->length, used);
	}
	return key;
}
