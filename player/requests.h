/* SPDX-License-Identifier: MIT */
/* The player's variables, and the queue of ticketed requests that change them. */
#ifndef PLAYER_REQUESTS_H
#define PLAYER_REQUESTS_H

#include "player/lineup.h"

/* A zeroed struct is empty. */
struct requests {
	struct variables variables; /* those that have been accepted */
	struct request *first;	    /* oldest first */
	size_t count, bytes;
	uint64_t last_ticket;
};

uint64_t requests_set(struct requests *requests, const char *name, const char *value,
		      struct scanout_error *error);
uint64_t requests_set_all(struct requests *requests, const char *const *list,
			  struct scanout_error *error);
uint64_t requests_sync(struct requests *requests, struct scanout_error *error);

/* Sets a variable that the player itself generates, at once and with no trial. NULL unsets it. */
void requests_give(struct requests *requests, struct lineup *lineup, const char *name,
		   const char *value);

/* Returns the latest value, even if it has not been accepted yet. */
const char *requests_get(const struct requests *requests, const char *name);

/* Accepts or refuses each new value that can be judged now. */
void requests_judge(struct requests *requests, struct lineup *lineup);
/* Advances each sync request, and completes those that are satisfied or have timed out. */
void requests_advance(struct requests *requests, struct lineup *lineup);

/* Removes a finished request and returns its ticket, or 0. `error` gets its outcome. */
uint64_t requests_take_done(struct requests *requests, struct scanout_error *error);

void requests_finish(struct requests *requests);

#endif
