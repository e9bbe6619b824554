/* SPDX-License-Identifier: MIT */
/*
 * The runner owns the display, the player, the socket, the keys, the messages and the exit status.
 * A verb gives it sources, which only load a scene and change its variables.
 */
#ifndef CLI_RUN_RUNNER_H
#define CLI_RUN_RUNNER_H

#include <stdio.h>

#include "base/once.h"
#include "base/watcher.h"
#include "base/workers.h"
#include "cli/common/document.h"
#include "cli/common/loop.h"
#include "cli/common/options.h"
#include "cli/control/server.h"

struct runner;
struct source;
struct command;

/* A source's callbacks. Every member is optional. */
struct source_kind {
	/* Called once the display is open, before anything on it has changed. */
	void (*start)(struct source *source);
	/* Called before each wait. Returns the time by which to call it again. */
	int64_t (*prepare)(struct source *source);
	/* Returns true to consume the event. Otherwise later sources get it, then the runner. */
	bool (*take_event)(struct source *source, const struct scanout_player_event *event);
	/* Called at the end of the run: stop() while the player exists, finish() after. */
	void (*stop)(struct source *source);
	void (*finish)(struct source *source);

	const struct command *commands; /* its own requests, ended by an empty entry */
	/* Adds members to `status`, each followed by a comma and a space. */
	void (*describe)(struct source *source, FILE *body);
};

/* Embedded in each source's own struct. */
struct source {
	const struct source_kind *kind;
	struct runner *runner;
	struct source *next;
	bool is_choosing; /* about to show something that the player has not been given */
};

/* A wait for a ticket, a slide's load or the sources' choice. A zeroed waiter is idle. */
struct waiter {
	void (*call)(void *context, const struct scanout_error *refusal);
	void *context;

	uint64_t ticket;
	struct scanout_slide *slide; /* shown if it loads; closed when the wait ends */
	double fade;
	bool awaits_choice; /* until no source is choosing */
	struct waiter *next;
};

struct runner {
	/* run_init() sets these, and a verb may change them before the run. */
	const struct target *target;
	struct scanout_slide_options loading; /* for `ctl load`; its context must need no release */
	double busy_seconds; /* how long to wait for a display that another program owns */
	bool stands_by_if_busy, socket_is_optional;

	/* Sources use these. */
	struct loop loop;
	struct scanout_display *display;
	struct scanout_player *player;
	struct workers *workers;
	struct watcher *watcher;
	struct server *server;
	/* The scene that a playlist or a stream varies, once it has loaded. */
	struct scanout_slide *pattern;
	uint64_t pattern_revision;
	bool expects_data; /* more documents may come */

	/* Only the runner writes these. */
	bool has_loaded, has_shown, is_released, has_failed;
	struct source *sources;
	struct waiter *waiters;
	uint64_t document_count;
	struct document untried; /* the data received before any scene had loaded */
	struct saver *saver;
	struct event_lines *event_lines;
	struct once warned;
	struct callback events, tasks, duration;
	struct waiter last_frame;
};

/* Sources start, and get each event, in the order in which they were added. */
void runner_add(struct runner *runner, struct source *source, const struct source_kind *kind);
/* Dispatches the event to the sources, and to any waiter for it. */
void runner_take_event(struct runner *runner, const struct scanout_player_event *event);

static inline bool runner_is_stopped(const struct runner *runner)
{
	return runner->loop.is_stopped;
}

void runner_stop(struct runner *runner);
/* Stops once all that has been asked for is on screen. */
void runner_stop_after_frame(struct runner *runner);
/* The run goes on, but will end with a failure. */
void runner_note_failure(struct runner *runner);
/* Reports the error, unless it is NULL, and stops with a failure. */
void runner_give_up(struct runner *runner, const struct scanout_error *error);

/* Reports the error unless it was reported recently. runner_forget_warnings() resets that. */
void runner_warn(struct runner *runner, const struct scanout_error *error);
void runner_forget_warnings(struct runner *runner);

/* Starts --duration now. Otherwise it starts when the first slide has loaded. */
void runner_start_duration(struct runner *runner);

/* Loads a slide and queues it for display. On failure stops the run and returns NULL. */
struct scanout_slide *runner_show(struct runner *runner, const char *path,
				  const struct scanout_slide_options *how);
/* Takes ownership of the slide, and closes the previous pattern. */
void runner_set_pattern(struct runner *runner, struct scanout_slide *pattern);

/* Consumes the document and sets its variables. Returns the ticket, or 0 on failure. */
uint64_t runner_set_data(struct runner *runner, struct document *document,
			 struct scanout_error *error);
/* Unsets all that documents have set, if no scene has loaded with it. */
void runner_withdraw_data(struct runner *runner);

/* Set the waiter's `call`, `context`, and `ticket`, `slide` or `awaits_choice` first. */
void runner_await(struct runner *runner, struct waiter *waiter);
void runner_forget(struct runner *runner, struct waiter *waiter);
/*
 * Wakes the `awaits_choice` waiters if no source is choosing. Call it after the sources' prepare().
 */
void runner_wake_choice_waiters(struct runner *runner);

/* Lets another program have the display, or takes it back if it can. */
void runner_release(struct runner *runner);
void runner_reclaim(struct runner *runner);

#endif
