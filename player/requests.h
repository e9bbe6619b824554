/* SPDX-License-Identifier: MIT */
/* The calls that give a ticket, and the one store of the player's variables. */
#ifndef PLAYER_REQUESTS_H
#define PLAYER_REQUESTS_H

#include "player/lineup.h"

/* All zero has none. */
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

/* Sets a variable of the player's own making at once, with no trial. NULL unsets it. */
void requests_give(struct requests *requests, struct lineup *lineup, const char *name,
		   const char *value);

/* The latest value, even if it is not yet accepted. */
const char *requests_get(const struct requests *requests, const char *name);

/* Accepts or refuses each new value that can be judged now. */
void requests_judge(struct requests *requests, struct lineup *lineup);
/* Moves each sync on as far as it can go. */
void requests_advance(struct requests *requests, struct lineup *lineup);

/* The ticket of one that is done, or 0. `error` gets the refusal, or SCANOUT_OK. */
uint64_t requests_take_done(struct requests *requests, struct scanout_error *error);

void requests_finish(struct requests *requests);

#endif
