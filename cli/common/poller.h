/* SPDX-License-Identifier: MIT */
/*
 * Looks at files again and again, off the event loop. Mounts and network folders send no events,
 * so inotify only makes the next survey come sooner.
 */
#ifndef CLI_COMMON_POLLER_H
#define CLI_COMMON_POLLER_H

#include "cli/common/session.h"

struct poller_calls {
	/* Gives the context of a survey, or NULL if there is no memory for one. */
	void *(*begin)(void *owner, int inotify);
	void (*run)(void *survey); /* on a thread */
	void (*end)(void *owner, void *survey);
	void (*destroy)(void *survey); /* last, on any thread */
};

struct poller {
	struct session *session;
	const struct poller_calls *calls;
	void *owner, *survey;
	struct callback timer, changes;
	struct waiter waiter;
	int64_t began, last_length, rests_until;
	bool is_stale; /* something changed during the survey */
};

/* The first survey comes at once. */
void poller_start(struct poller *poller, struct session *session, const struct poller_calls *calls,
		  void *owner);
/* After the session is closed. All zero needs none. */
void poller_finish(struct poller *poller);

/* It rests while the display is off, so call this when that may have ended. */
void poller_survey_soon(struct poller *poller);

/* This is for a survey. The path is a file or a folder. */
void ask_for_changes(int inotify, const char *path);

#endif
