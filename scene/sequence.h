/* SPDX-License-Identifier: MIT */
/*
 * An `image` whose name is animated goes through the same files again and again. Its sequence keeps
 * an item of each, so that none is read twice.
 */
#ifndef SCENE_SEQUENCE_H
#define SCENE_SEQUENCE_H

#include "scene/kind.h"

struct sequence;

/* Keeps the item for its file, within a memory limit. Creates the sequence if need be. */
void sequence_keep(struct sequence **place, struct item *item);

/* Both accept NULL. */
struct sequence *sequence_use(struct sequence *sequence);
void sequence_release(struct sequence *sequence);

#endif
