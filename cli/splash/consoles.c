// SPDX-License-Identifier: MIT
/* Prompts on each active kernel console, and restores its termios afterwards. */
#include "cli/splash/consoles.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/common/contents.h"
#include "cli/common/report.h"

/* In canonical mode the terminal does the editing, and one read returns the line. */
static void read_line(void *context)
{
	struct console *console = context;
	struct consoles *all = console->all;
	ssize_t size = read(console->callback.fd, all->line, MAX_ANSWER);

	if (size > 0) {
		all->line[size - (all->line[size - 1] == '\n')] = '\0';
		all->answer(all->context, all->line);
	} else if (size == 0 ? !isatty(console->callback.fd) : errno != EAGAIN) {
		loop_remove(all->loop, &console->callback);
	}
}

static void ask_on(struct consoles *all, const char *name, const char *question, bool echoes)
{
	struct console *console = &all->list[all->count];
	struct termios asking;
	char text[600];
	int fd;

	snprintf(text, sizeof(text), "/dev/%s", name);
	fd = open(text, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return;
	if (tcgetattr(fd, &console->saved)) {
		close(fd);
		return;
	}
	asking = console->saved;
	asking.c_iflag |= ICRNL;
	asking.c_lflag = (asking.c_lflag & ~(tcflag_t)ECHO) | ICANON | (echoes ? ECHO : 0);
	tcsetattr(fd, TCSANOW, &asking);
	tcflush(fd, TCIFLUSH);
	snprintf(text, sizeof(text), "%s", question);
	utf8_make_plain(text);
	dprintf(fd, "\r\n%s ", text);
	console->all = all;
	loop_add(all->loop, &console->callback, fd, read_line, console);
	all->count++;
}

void consoles_ask(struct consoles *consoles, const char *question, bool echoes, bool includes_vts)
{
	struct contents active = { 0 };
	char *rest =
		contents_read(&active, "/sys/class/tty/console/active", NULL) ? active.bytes : NULL;

	for (const char *name; consoles->count < MAX_CONSOLES && (name = strsep(&rest, " \n"));)
		if (*name && (includes_vts || fnmatch("tty[0-9]*", name, 0) != 0))
			ask_on(consoles, name, question, echoes);
	free(active.bytes);
}

void consoles_stop(struct consoles *consoles)
{
	while (consoles->count) {
		struct console *console = &consoles->list[--consoles->count];
		int fd = console->callback.fd;

		loop_remove(consoles->loop, &console->callback);
		/* Half a password must not be left for the next reader. */
		tcflush(fd, TCIFLUSH);
		tcsetattr(fd, TCSANOW, &console->saved);
		dprintf(fd, "\r\n");
		close(fd);
	}
	explicit_bzero(consoles->line, sizeof(consoles->line));
}
