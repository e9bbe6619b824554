/* SPDX-License-Identifier: MIT */
/* The calls that give a ticket, and the one store of the player's variables. */
#ifndef PLAYER_REQUESTS_H
#define PLAYER_REQUESTS_H

#include "player/lineup.h"

enum request_state {
	SET_WAITING,
	SET_ON_TRIAL,
	SYNC_BEHIND_SETS,
	SYNC_BEHIND_FRAMES,
	WORKING,
	DONE,
};

struct request {
	struct request *next;
	uint64_t ticket;
	enum request_state state;
	int64_t deadline;
	struct scanout_error *refusal;
	size_t size;

	struct task task, work; /* the first runs the second, which is the caller's */
	const char *value;
	char name[];
};

#define for_each_request(each, requests) \
	for (struct request * (each) = (requests)->first; (each); (each) = (each)->next)

/* All zero has none. */
struct requests {
	struct variables variables;    /* those that have been accepted */
	struct variables before_trial; /* what to go back to */
	struct request *first;	       /* oldest first */
	size_t count, bytes;
	uint64_t last_ticket;
	uint64_t tried_singly; /* up to this ticket, since one of those values was refused */
};

uint64_t requests_set(struct requests *requests, const char *name, const char *value,
		      struct scanout_error *error);
uint64_t requests_sync(struct requests *requests, struct scanout_error *error);
/* Only the task's `run`, `discard` and `context` count. */
uint64_t requests_work(struct requests *requests, struct workers *workers, struct task work,
		       struct scanout_error *error);

/* The latest value, even if it is not yet accepted. */
const char *requests_get(const struct requests *requests, const char *name);

/* Moves each sync on as far as it can go, and notes the work that has ended. */
void requests_advance(struct requests *requests, struct lineup *lineup);

/* The ticket of one that is done, or 0. `error` gets the refusal, or SCANOUT_OK. */
uint64_t requests_take_done(struct requests *requests, struct scanout_error *error);

/* Work that is still busy is left for the workers to discard. */
void requests_finish(struct requests *requests);

#endif
