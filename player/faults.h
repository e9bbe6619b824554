/* SPDX-License-Identifier: MIT */
/* What has gone wrong with a slide and is still to be told. A fault that repeats is told once. */
#ifndef PLAYER_FAULTS_H
#define PLAYER_FAULTS_H

#include <scanout/player.h>

#define MAX_REMEMBERED_FAULTS 16

struct fault {
	struct fault *next;
	enum scanout_player_event_type type;
	struct scanout_error error;
};

/* All zero has none. */
struct faults {
	struct fault *untold;
	size_t untold_count;
	struct remembered_fault {
		char *message;
		uint64_t revision; /* the scene's revision when it first came */
		int64_t time;	   /* when it last came */
	} remembered[MAX_REMEMBERED_FAULTS];
};

void faults_add(struct faults *faults, enum scanout_player_event_type type,
		const struct scanout_error *error, uint64_t revision);

/* Gives SCANOUT_PLAYER_NONE once there are none. */
enum scanout_player_event_type faults_take(struct faults *faults, struct scanout_error *error);

void faults_finish(struct faults *faults);

#endif
