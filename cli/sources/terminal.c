// SPDX-License-Identifier: MIT
/* Pumps output through the emulator and keys back to the command, and paces the frames. */
#include "cli/sources/terminal.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/terminal/emulator.h"

#define READ_SIZE    65536
#define FRAME_LENGTH (16 * MILLISECOND)
/* Under a flood of output, read for this long between frames, however slow painting is. */
#define FLOOD_READING_TIME (50 * MILLISECOND)
/* Limits the drain after the command exits. A pty buffers less, so the rest is from orphans. */
#define MAX_LAST_BYTES (1 << 20)
/* The size while the scene's `terminal` has never been shown. */
#define USUAL_COLUMNS 80
#define USUAL_ROWS    24

static struct terminal_source *terminal_of(struct source *source)
{
	return CONTAINER_OF(source, struct terminal_source, source);
}

static void show_cells(struct terminal_source *terminal)
{
	struct runner *runner = terminal->source.runner;
	struct scanout_error error;

	emulator_copy_cells(terminal->emulator, terminal->command.pid && runner->target->keys,
			    terminal->cells);
	terminal->has_changed = !scanout_player_set_cells(
		runner->player, terminal->cells, terminal->columns, terminal->rows, &error);
	if (terminal->has_changed)
		runner_warn(runner, &error);
	terminal->reading_time = 0;
	terminal->shown_at = clock_now();
}

/* Piped text stays on screen. The run ends if a command has exited, or if -o awaits the end. */
static void end_input(struct terminal_source *terminal)
{
	struct runner *runner = terminal->source.runner;

	terminal->input.fd = terminal->exit.fd = -1;
	show_cells(terminal);
	if (terminal->argv || runner->target->saving == SAVE_AT_END)
		runner_stop_after_frame(runner);
}

/* Returns as read() does. */
static ssize_t read_once(struct terminal_source *terminal)
{
	int64_t began = clock_now();
	char bytes[READ_SIZE];
	ssize_t size = read(terminal->input.fd, bytes, sizeof(bytes));

	if (size > 0) {
		emulator_write(terminal->emulator, bytes, (size_t)size);
		terminal->has_changed = true;
		terminal->reading_time += clock_now() - began;
	}
	return size;
}

static void read_input(void *context)
{
	struct terminal_source *terminal = context;
	struct scanout_error error;
	ssize_t size = read_once(terminal);

	if (size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR)))
		return;
	/* A command that has hung its terminal up may still be running. */
	if (terminal->argv) {
		terminal->input.fd = -1;
		return;
	}
	if (size < 0) {
		error_set_errno(&error, errno, "standard input: cannot read it");
		runner_warn(terminal->source.runner, &error);
		runner_note_failure(terminal->source.runner);
	}
	end_input(terminal);
}

static void reap_command(void *context)
{
	struct terminal_source *terminal = context;

	if (!command_reap(&terminal->command))
		return;
	for (ssize_t left = MAX_LAST_BYTES, size; left > 0 && (size = read_once(terminal)) > 0;)
		left -= size;
	end_input(terminal);
}

static bool size_emulator(struct terminal_source *terminal, int columns, int rows,
			  struct scanout_error *error)
{
	if (terminal->emulator)
		return emulator_resize(terminal->emulator, columns, rows, error);
	terminal->emulator = emulator_create(columns, rows, terminal->command.master, error);
	return terminal->emulator;
}

static bool resize(struct terminal_source *terminal, int columns, int rows,
		   struct scanout_error *error)
{
	struct scanout_cell *cells =
		allocate((size_t)columns * (size_t)rows * sizeof(*cells), error);

	if (!cells || !size_emulator(terminal, columns, rows, error)) {
		free(cells);
		return false;
	}
	free(terminal->cells);
	terminal->cells = cells;
	terminal->columns = columns;
	terminal->rows = rows;
	terminal->has_changed = true;
	if (terminal->argv)
		command_resize(&terminal->command, columns, rows);
	return true;
}

static bool begin(struct terminal_source *terminal, struct scanout_error *error)
{
	int columns, rows;

	if (!scanout_player_terminal_size(terminal->source.runner->player, &columns, &rows))
		return refuse(error,
			      "%s: it has no place for the text; add: terminal 0 0 100%% 100%%",
			      terminal->scene_name);
	if (!resize(terminal, columns ? columns : USUAL_COLUMNS, rows ? rows : USUAL_ROWS, error) ||
	    (terminal->argv && !command_start(&terminal->command, terminal->argv, error)))
		return false;
	terminal->input.fd = terminal->argv ? terminal->command.master : STDIN_FILENO;
	terminal->exit.fd = terminal->command.exit_fd;
	return true;
}

static void start(struct source *source)
{
	struct terminal_source *terminal = terminal_of(source);
	struct runner *runner = source->runner;

	loop_add(&runner->loop, &terminal->input, -1, read_input, terminal);
	loop_add(&runner->loop, &terminal->exit, -1, reap_command, terminal);
	scanout_display_pass_keys(runner->display, terminal->argv && runner->target->keys);
}

static bool is_flooded(const struct terminal_source *terminal)
{
	return terminal->reading_time < FLOOD_READING_TIME &&
	       poll(&(struct pollfd){ terminal->input.fd, POLLIN, 0 }, 1, 0) > 0;
}

static int64_t prepare(struct source *source)
{
	struct terminal_source *terminal = terminal_of(source);
	struct scanout_error error;
	int columns, rows;

	if (!terminal->emulator)
		return NEVER;
	scanout_player_terminal_size(source->runner->player, &columns, &rows);
	if (columns && (columns != terminal->columns || rows != terminal->rows) &&
	    !resize(terminal, columns, rows, &error))
		runner_warn(source->runner, &error);
	if (!terminal->has_changed || is_flooded(terminal))
		return NEVER;
	if (clock_now() >= terminal->shown_at + FRAME_LENGTH)
		show_cells(terminal);
	return terminal->has_changed ? terminal->shown_at + FRAME_LENGTH : NEVER;
}

static bool take_event(struct source *source, const struct scanout_player_event *event)
{
	struct terminal_source *terminal = terminal_of(source);
	const struct scanout_event *key = &event->display;
	struct scanout_error error;

	if (event->type == SCANOUT_PLAYER_SHOWN && !terminal->emulator && !begin(terminal, &error))
		runner_give_up(source->runner, &error);
	if (key->type != SCANOUT_EVENT_KEY || !terminal->argv)
		return false;
	if (terminal->emulator && source->runner->target->keys)
		emulator_type(terminal->emulator, key->key, key->modifiers);
	return true;
}

static void finish(struct source *source)
{
	struct terminal_source *terminal = terminal_of(source);

	command_close(&terminal->command);
	emulator_destroy(terminal->emulator);
	free(terminal->cells);
}

bool terminal_add(struct runner *runner, struct terminal_source *terminal, const char *scene_name,
		  char *const *argv)
{
	static const struct source_kind kind = { start, prepare, take_event, .finish = finish };
	struct scanout_error error;

	*terminal = (struct terminal_source){ .scene_name = scene_name,
					      .argv = argv,
					      .command = NO_COMMAND };
	runner_add(runner, &terminal->source, &kind);
	return !argv || command_open(&terminal->command, &error) || report_error(&error);
}
