/* SPDX-License-Identifier: MIT */
/* What a view has decoded or scaled, kept so that it is done once however often it is used. */
#ifndef SCENE_ASSETS_H
#define SCENE_ASSETS_H

#include <limits.h>

#include "scene/scene.h"

/* Bytes that no item uses, kept between updates for the next value of some variable. */
#define ASSETS_KEPT_IDLE (4 << 20)

struct asset {
	uint64_t key; /* a hash of all that went into it */
	void *object;
	void (*destroy)(void *object);
	size_t bytes;

	struct assets *assets;
	size_t users;
	struct asset *older, *newer; /* among the idle */
};

struct assets {
	const struct scanout_scene *scene;
	int64_t time; /* of the update that is under way */
	void *tree;
	struct asset *oldest_idle, *newest_idle;
	size_t bytes, idle_bytes;
};

/* These two give the caller a use of the asset, to end with asset_release(). */
struct asset *assets_find(struct assets *assets, uint64_t key);
/* Takes over `made.object`, even on failure. */
struct asset *assets_add(struct assets *assets, struct asset made, struct scanout_error *error);

void asset_release(struct asset *asset);

/* Frees idle assets, oldest first, until no more than this many bytes of them are left. */
void assets_trim(struct assets *assets, size_t idle_bytes);

/* A file that a statement names: an attachment, or a path from the scene's folder. */
struct source {
	const struct attachment *attachment;
	char path[PATH_MAX];
	uint64_t key; /* changes when the file does */
};

bool assets_locate(const struct assets *assets, const char *name, struct source *source,
		   struct scanout_error *error);

#endif
