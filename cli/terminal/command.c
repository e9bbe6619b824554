// SPDX-License-Identifier: MIT
/* Opens a pseudo-terminal, and spawns and reaps the child on it. */
#include "cli/terminal/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/error.h"

#define STATUS_CANNOT_RUN 126
#define STATUS_NOT_FOUND  127
#define STATUS_SIGNALLED  128

/* A service has no locale, and programs would then print '?' for all but ASCII. */
static bool describe_terminal(void)
{
	return !setenv("TERM", "xterm-256color", 1) && !setenv("COLORTERM", "truecolor", 1) &&
	       !setenv("LANG", "C.UTF-8", 0) && !unsetenv("COLUMNS") && !unsetenv("LINES");
}

static bool open_pseudo_terminal(struct child_command *command)
{
	struct termios settings;

	command->master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
	if (command->master < 0 || unlockpt(command->master) < 0)
		return false;
	command->slave = open(ptsname(command->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
	if (command->slave < 0 || tcgetattr(command->slave, &settings) < 0)
		return false;
	settings.c_iflag |= IUTF8;
	return tcsetattr(command->slave, TCSANOW, &settings) == 0;
}

bool command_open(struct child_command *command, struct scanout_error *error)
{
	sigset_t child;

	*command = NO_COMMAND;
	if (!open_pseudo_terminal(command))
		return fail_errno(error, errno,
				  "cannot open a pseudo-terminal, which needs /dev/pts mounted");
	sigemptyset(&child);
	sigaddset(&child, SIGCHLD);
	signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, &child, NULL);
	command->exit_fd = signalfd(-1, &child, SFD_NONBLOCK | SFD_CLOEXEC);
	return (command->exit_fd >= 0 && describe_terminal()) ||
	       fail_errno(error, errno, "cannot prepare to run a command");
}

void command_close(struct child_command *command)
{
	const int fds[] = { command->slave, command->master, command->exit_fd };

	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		if (fds[i] >= 0)
			close(fds[i]);
}

void command_resize(const struct child_command *command, int columns, int rows)
{
	struct winsize size = { .ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns };

	ioctl(command->master, TIOCSWINSZ, &size);
}

/* The leader of a new session takes the first terminal that it opens as its controlling one. */
static int spawn(struct child_command *command, char *const *argv)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, all;
	int failure;

	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK |
						      POSIX_SPAWN_SETSIGDEF);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawn_file_actions_init(&actions);
	failure = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, ptsname(command->master),
						   O_RDWR, 0);
	for (int fd = STDOUT_FILENO; !failure && fd <= STDERR_FILENO; fd++)
		failure = posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, fd);
	if (!failure)
		failure =
			posix_spawnp(&command->pid, argv[0], &actions, &attributes, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return failure;
}

bool command_start(struct child_command *command, char *const *argv, struct scanout_error *error)
{
	int failure = spawn(command, argv);

	if (!failure)
		return true;
	command->pid = 0;
	command->status = failure == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
	error_set_errno(error, failure, "%s: cannot run it", argv[0]);
	error_append(error, "; name a program after --, or give a file to show as standard input");
	return false;
}

bool command_reap(struct child_command *command)
{
	struct signalfd_siginfo info;
	int status;

	if (read(command->exit_fd, &info, sizeof(info)) < 0 || !command->pid ||
	    waitpid(command->pid, &status, WNOHANG) != command->pid)
		return false;
	command->pid = 0;
	command->status =
		WIFSIGNALED(status) ? STATUS_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
	return true;
}
