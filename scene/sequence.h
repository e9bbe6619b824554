/* SPDX-License-Identifier: MIT */
/*
 * An `image` whose name moves goes through the same files again and again. Its sequence holds on to
 * what was made of each, so that none is decoded twice.
 */
#ifndef SCENE_SEQUENCE_H
#define SCENE_SEQUENCE_H

#include "scene/assets.h"

/* A picture is decoded, then perhaps scaled, and then perhaps changed by effects. */
enum stage {
	DECODED,
	SCALED,
	CHANGED,
	STAGES
};

/* This gives a use of the sequence of the statement on that line, or NULL if memory is short. */
struct asset *sequence_use(struct assets *assets, uint64_t line);

/* These replace what it held for that file. Past its limit it holds no more. */
void sequence_hold(struct asset *asset, const char *path, struct asset *const stages[STAGES]);

#endif
