/* SPDX-License-Identifier: MIT */
/* The command that `scanout terminal` runs, in a session of its own on a pseudo-terminal. */
#ifndef CLI_TERMINAL_COMMAND_H
#define CLI_TERMINAL_COMMAND_H

#include <sys/types.h>

#include <scanout/base.h>

struct child_command {
	int master;  /* does not block */
	int slave;   /* kept open, so that the master never reports a hang-up */
	int exit_fd; /* polls readable when any child may have ended */
	pid_t pid;   /* 0 unless it is running */
	int status;  /* as a shell gives it */
};

#define NO_COMMAND ((struct child_command){ .master = -1, .slave = -1, .exit_fd = -1 })

/* Call this before any thread starts, since it blocks SIGCHLD and sets variables. */
bool command_open(struct child_command *command, struct scanout_error *error);
/* Hangs up on a command that still runs. Call it even if the opening has failed. */
void command_close(struct child_command *command);

/* The kernel sends a running command SIGWINCH. */
void command_resize(const struct child_command *command, int columns, int rows);

/* A failure sets the status that a shell would have. */
bool command_start(struct child_command *command, char *const *argv, struct scanout_error *error);

/* Returns true, once, when the command has ended. */
bool command_reap(struct child_command *command);

#endif
