/* SPDX-License-Identifier: MIT */
/* The source that turns a command's output, or standard input, into the player's cells. */
#ifndef CLI_SOURCES_TERMINAL_H
#define CLI_SOURCES_TERMINAL_H

#include "cli/run/runner.h"
#include "cli/terminal/command.h"

struct terminal_source {
	struct source source;
	const char *scene_name;
	char *const *argv; /* NULL for standard input */
	struct child_command command;
	struct callback input, exit;

	struct emulator *emulator; /* NULL until the scene is up, and so the size is known */
	int columns, rows;
	struct scanout_cell *cells; /* room for a copy of the emulator's */
	bool has_changed;
	int64_t shown_at;     /* when the player was last given the cells */
	int64_t reading_time; /* spent since then */
};

/* `argv` is the command, or NULL for standard input. Reports its own failure. */
bool terminal_add(struct runner *runner, struct terminal_source *terminal, const char *scene_name,
		  char *const *argv);

#endif
