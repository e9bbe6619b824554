/* SPDX-License-Identifier: MIT */
/* A view keeps what it has decoded or scaled, so that it is made once however often it is used. */
#ifndef SCENE_ASSETS_H
#define SCENE_ASSETS_H

#include "scene/scene.h"

/* This many bytes that no item uses are kept, since a variable may soon bring them back. */
#define ASSETS_KEPT_IDLE (4 << 20)

/* Each sort of object has one of these. Its address is part of the key, so sorts never mix. */
struct asset_type {
	void (*destroy)(void *object);
};

/* The bytes hold all that went into the asset. They are compared whole, so they have no padding. */
struct asset_key {
	const struct asset_type *type;
	const void *bytes;
	size_t size;
};

struct asset {
	struct asset_key key;
	void *object;
	size_t bytes;
	size_t idle_bytes; /* It counts for this much while idle, and more makes it go sooner. */

	struct assets *assets;
	size_t users;
	struct asset *older, *newer; /* These link the idle assets. */
};

struct assets {
	const struct scanout_scene *scene;
	int64_t time;	      /* This is the time of the update that is under way. */
	int64_t start;	      /* What first shows in this update began then. */
	int64_t frame_length; /* What moves is next due this much later. */
	enum scanout_motion motion;
	bool is_replacing; /* The item has a picture, so a file that is cut off is being copied. */
	void *tree;
	struct asset *oldest_idle, *newest_idle;
	size_t bytes, idle_bytes;
	size_t open_files;
};

/* These two give the caller a use of the asset, which asset_release() ends. */
struct asset *assets_find(struct assets *assets, struct asset_key key);
/* This copies the key, and takes over the object even on failure. */
struct asset *assets_add(struct assets *assets, struct asset_key key, void *object, size_t bytes,
			 struct scanout_error *error);

/* A maker can ask this first, so that it does no work on what would be refused. */
bool assets_check_room(struct assets *assets, uint64_t bytes, struct scanout_error *error);

/* This gives a further use of it. Both accept NULL. */
struct asset *asset_use(struct asset *asset);
void asset_release(struct asset *asset);

/* It will go at the end of an update in which nothing uses it. It must be in use now. */
static inline void asset_keep_only_in_use(struct asset *asset)
{
	asset->idle_bytes = asset->bytes + ASSETS_KEPT_IDLE;
}

/* This frees idle assets, oldest first, until no more than this many bytes of them are left. */
void assets_trim(struct assets *assets, size_t idle_bytes);

#endif
