/* SPDX-License-Identifier: MIT */
/* A display, a player on it and the loop that runs them: what every verb that draws starts from. */
#ifndef CLI_COMMON_SESSION_H
#define CLI_COMMON_SESSION_H

#include "cli/common/loop.h"
#include "cli/common/options.h"

/* Someone who waits for a ticket, or for a slide to load. All zero waits for nothing. */
struct waiter {
	void (*call)(void *context, const struct scanout_error *refusal);
	void *context;

	uint64_t ticket;
	struct scanout_slide *slide; /* it is shown if it loads, and closed when the wait ends */
	double fade;
	struct waiter *next;
};

/*
 * Gives true if the event needs no more. Otherwise q and a successor end the run, as an error may.
 */
typedef bool event_handler(void *context, const struct scanout_player_event *event);

struct session {
	const struct target *target;
	struct loop loop;
	struct scanout_display *display;
	struct scanout_player *player;
	struct callback events, duration;
	struct waiter *waiters;

	event_handler *on_event; /* optional */
	void *context;

	bool is_choosing; /* the verb is about to show something that the player does not yet know
			     of */
	bool has_loaded, has_shown, is_released;
	bool stopped, failed;
	struct scanout_error last_warning;
};

/* What to do about a display that another program owns. */
struct if_busy {
	double seconds;
	bool then_stands_by;
};

void session_init(struct session *session, const struct target *target, event_handler *on_event,
		  void *context);

/* Nothing on screen changes yet. A failure has been reported. Close it either way. */
bool session_open(struct session *session, struct if_busy if_busy);
void session_close(struct session *session);

/* Until something stops it. A failure has been reported. */
bool session_run(struct session *session);

/* --duration counts from the first slide that has loaded, unless this starts it sooner. */
void session_start_duration(struct session *session);

/* Loads a slide and asks to show it. A failure has been reported, and has stopped the session. */
struct scanout_slide *session_show(struct session *session, const char *path,
				   const struct scanout_slide_options *how);

/* Set the waiter's `call`, `context`, and `ticket` or `slide` first. */
void session_await(struct session *session, struct waiter *waiter);
void session_forget(struct session *session, struct waiter *waiter);

/* Lets another program have the display, or takes it back if it can. */
void session_release(struct session *session);
void session_reclaim(struct session *session);

/* Reports it, unless it was the last thing reported. */
void session_warn(struct session *session, const struct scanout_error *error);

#endif
