// SPDX-License-Identifier: MIT
/* Opens what a runner owns, turns its loop, and closes it all in order. */
#include "cli/run/run.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/run/commands.h"
#include "cli/run/event_lines.h"
#include "cli/run/saver.h"

#define BUSY_POLL_SECONDS 0.05
/* The sources' tasks are few and any may hang, so a queued task waits only this long. */
#define TASK_PATIENCE (20 * MILLISECOND)

/* Reads one event per turn, so that the loop's other callbacks are served in between. */
static void read_event(void *context)
{
	struct runner *runner = context;
	struct scanout_player_event event;
	struct scanout_error error;

	if (runner_is_stopped(runner))
		return;
	if (!scanout_player_next_event(runner->player, 0, &event, &error)) {
		runner_give_up(runner, &error);
		return;
	}
	event_lines_take(runner->event_lines, &event);
	if (event.type == SCANOUT_PLAYER_PAINTED)
		saver_note_frame(runner->saver);
	else if (event.type)
		runner_take_event(runner, &event);
}

static void collect_tasks(void *context)
{
	struct runner *runner = context;

	workers_collect(runner->workers);
	watcher_collect(runner->watcher);
}

/* With -o, the last frame has to be painted before the run stops. */
static void end_duration(void *context)
{
	struct runner *runner = context;

	if (runner->saver && runner->has_loaded)
		runner_stop_after_frame(runner);
	else
		runner_stop(runner);
}

void run_init(struct runner *runner, const struct target *target, const struct look *look)
{
	*runner = (struct runner){ .target = target, .loading = loading_with(look) };
	loop_add(&runner->loop, &runner->duration, -1, end_duration, runner);
	loop_add(&runner->loop, &runner->tasks, -1, collect_tasks, runner);
	loop_add(&runner->loop, &runner->events, -1, read_event, runner);
}

static struct scanout_display *volatile guarded_display;

/* A card that is removed in the middle of a frame can take its memory with it. */
static void on_bus_error(int number, siginfo_t *info, void *context)
{
	(void)context;
	if (guarded_display && scanout_display_absorb_fault(guarded_display, info->si_addr))
		return;
	signal(number, SIG_DFL);
	raise(number);
}

static bool is_set(const char *variable)
{
	const char *value = getenv(variable);

	return value && *value;
}

/* Never falls back to a window if a display was named or is awaited, as by the splash. */
static bool may_use_window(const struct scanout_display_options *wanted,
			   const struct scanout_error *error)
{
	return WITH_WINDOW && !wanted->device && !is_set("SCANOUT_DEVICE") && !wanted->connector &&
	       !wanted->wait && (is_set("WAYLAND_DISPLAY") || is_set("DISPLAY")) &&
	       (error->code == SCANOUT_ERROR_NO_DISPLAY ||
		error->code == SCANOUT_ERROR_PERMISSION || error->code == SCANOUT_ERROR_BUSY);
}

/* If the window fails too, both errors are reported, since either may be the one to fix. */
static struct scanout_display *open_window_instead(struct scanout_display_options wanted,
						   struct scanout_error *error)
{
	struct scanout_error of_screen = *error;
	struct scanout_display *display;

	wanted.device = "window";
	display = scanout_display_open(&wanted, error);
	if (display)
		report("no screen is free, so this is in a window on the desktop "
		       "(--device window)");
	else
		report_error(&of_screen);
	return display;
}

static struct scanout_display *open_display(const struct runner *runner,
					    struct scanout_error *error)
{
	struct scanout_display_options wanted = runner->target->display;
	int64_t deadline = clock_after(runner->busy_seconds);
	struct scanout_display *display;

	/* The player turns the picture as it paints, which saves a shadow. */
	wanted.unrotated = true;
	while (!(display = scanout_display_open(&wanted, error)) &&
	       error->code == SCANOUT_ERROR_BUSY && clock_now() < deadline)
		clock_sleep_until(clock_after(BUSY_POLL_SECONDS));
	if (display)
		return display;
	wanted.behind = error->code == SCANOUT_ERROR_BUSY && runner->stands_by_if_busy;
	if (wanted.behind)
		return scanout_display_open(&wanted, error);
	return may_use_window(&wanted, error) ? open_window_instead(wanted, error) : NULL;
}

static bool open_socket(struct runner *runner, struct scanout_error *error)
{
	if (!runner->target->listen ||
	    (runner->server = server_open(&runner->loop, commands_dispatch, runner, error)))
		return true;
	if (runner->socket_is_optional)
		report_error(error);
	return runner->socket_is_optional;
}

static bool open_player(struct runner *runner, struct scanout_error *error)
{
	struct sigaction bus_error = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO };

	guarded_display = runner->display = open_display(runner, error);
	if (!runner->display || !scanout_display_take_console(runner->display, error) ||
	    !(runner->player = scanout_player_create(runner->display, error)))
		return false;
	scanout_player_set_threads(runner->player, runner->target->threads);
	sigaction(SIGBUS, &bus_error, NULL);
	runner->events.fd = scanout_player_fd(runner->player);
	return !*runner->target->variables ||
	       scanout_player_set_all(runner->player, runner->target->variables, error);
}

void run_open(struct runner *runner)
{
	struct scanout_error error;

	runner->tasks.fd = epoll_create1(EPOLL_CLOEXEC);
	if (!(runner->workers = workers_create(runner->tasks.fd, TASK_PATIENCE, &error)) ||
	    !(runner->watcher = watcher_create(runner->tasks.fd, &error)) ||
	    (runner->target->saving && !(runner->saver = saver_create(runner, &error))) ||
	    (runner->target->events &&
	     !(runner->event_lines = event_lines_create(runner, &error))) ||
	    !open_socket(runner, &error) || !open_player(runner, &error)) {
		runner_give_up(runner, &error);
		return;
	}
	report_without_waiting();
	for (struct source *source = runner->sources; source; source = source->next)
		if (source->kind->start && !runner_is_stopped(runner))
			source->kind->start(source);
}

void run_turn(struct runner *runner)
{
	int64_t due = report_dropped() ? clock_after(1) : NEVER, next;

	for (struct source *source = runner->sources; source; source = source->next) {
		next = source->kind->prepare ? source->kind->prepare(source) : NEVER;
		due = MIN(due, next);
	}
	if (!runner_is_stopped(runner))
		runner_wake_choice_waiters(runner);
	next = saver_update(runner->saver);
	due = MIN(due, next);
	next = workers_prepare(runner->workers);
	due = MIN(due, next);
	/* Nothing that a dark screen would show needs following. */
	next = watcher_prepare(runner->watcher, !scanout_display_is_on(runner->display));
	runner->tasks.due = MIN(due, next);
	if (!runner_is_stopped(runner) && !loop_turn(&runner->loop))
		runner_give_up(runner, NULL);
}

/* Restores the console first, so that `quit` is answered and sources finish only after that. */
bool run_close(struct runner *runner)
{
	runner_stop(runner);
	for (struct source *source = runner->sources; source; source = source->next)
		if (source->kind->stop && runner->player)
			source->kind->stop(source);
	saver_take_last_frame(runner->saver);
	runner->waiters = NULL;
	guarded_display = NULL;
	scanout_player_destroy(runner->player);
	scanout_display_close(runner->display);
	event_lines_destroy(runner->event_lines);
	if (!saver_finish(runner->saver))
		runner_note_failure(runner);
	server_close(runner->server);
	for (struct source *source = runner->sources; source; source = source->next)
		if (source->kind->finish)
			source->kind->finish(source);
	document_finish(&runner->untried);
	watcher_destroy(runner->watcher);
	workers_close(runner->workers);
	if (runner->tasks.fd >= 0)
		close(runner->tasks.fd);
	report_dropped();
	return !runner->has_failed;
}

bool run_to_end(struct runner *runner)
{
	run_open(runner);
	while (!runner_is_stopped(runner))
		run_turn(runner);
	return run_close(runner);
}
