/* SPDX-License-Identifier: MIT */
/*
 * The cache of what has been decoded or scaled for a scene, so that each thing is made once however
 * many statements and views use it. Loading threads share it, so its calls take a lock.
 */
#ifndef SCENE_ASSETS_H
#define SCENE_ASSETS_H

#include <pthread.h>

#include "scene/scene.h"
#include "scene/terminal/cell_grid.h"

/* This many bytes that no item uses are kept, since a variable may soon bring them back. */
#define ASSETS_KEPT_IDLE (4 << 20)
/* More is kept while pictures load, since the next statement may scale the same large one. */
#define ASSETS_KEPT_BUSY (64 << 20)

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
	bool is_fleeting; /* It goes at the first trim after its last use. */

	struct assets *assets;
	size_t users;
	struct asset *older, *newer; /* in the list of idle assets */
};

struct assets {
	const struct scanout_scene *scene;
	atomic_size_t users;
	/* Is called, on any thread, once nothing uses the cache or the scene any more. */
	void (*release)(void *context);
	void *release_context;

	/* Only the thread that updates views uses these. They describe the update under way. */
	int64_t time;
	int64_t start;	      /* when what first shows in this update began */
	int64_t frame_length; /* What moves is next due this much later. */
	enum scanout_motion motion;
	bool is_ahead; /* The view is not yet on screen, so nothing in it starts to move. */
	struct errors *flaws;
	size_t edges; /* of the view's items, and of any that this update has refused */

	/* A player sets the first four. Without them, an update waits for files and decoders. */
	struct workers *workers;
	struct watcher *watcher;
	const struct cell_grid *cells;
	bool ignores_changes;
	void *files;	   /* the tree of scene/files.c */
	uint64_t revision; /* It grows when a task ends or a file changes. */
	struct scanout_canvas *bands[SCANOUT_MAX_THREADS]; /* each is one thread's memory */

	pthread_mutex_t lock;
	void *tree;
	struct asset *oldest_idle, *newest_idle;
	size_t bytes, idle_bytes;
	atomic_size_t open_files;
};

/* The cache lasts until each of these has had its assets_release(). */
struct assets *assets_create(const struct scanout_scene *scene, struct scanout_error *error);
struct assets *assets_use(struct assets *assets);
void assets_release(struct assets *assets);

/* Both give the caller a use of the asset, which asset_release() ends. */
struct asset *assets_find(struct assets *assets, struct asset_key key);
/* Copies the key, and takes over the object even on failure. */
struct asset *assets_add(struct assets *assets, struct asset_key key, void *object, size_t bytes,
			 struct scanout_error *error);

/* A maker can ask this first, so that it does no work on what would be refused. */
bool assets_check_room(struct assets *assets, uint64_t bytes, struct scanout_error *error);

/* Gives a further use of it. Both accept NULL. */
struct asset *asset_use(struct asset *asset);
void asset_release(struct asset *asset);

/* It will go at the end of an update in which nothing uses it. It must be in use now. */
void asset_keep_only_in_use(struct asset *asset);

/* Frees idle assets, oldest first, until no more than this many bytes of them are left. */
void assets_trim(struct assets *assets, size_t idle_bytes);

#endif
