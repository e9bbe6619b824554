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

/* Bytes of unused assets to keep, since a variable may soon bring them back. */
#define ASSETS_KEPT_IDLE (4 << 20)
/* More is kept while pictures load, since the next statement may scale the same large one. */
#define ASSETS_KEPT_BUSY (64 << 20)

/* One for each type of object. Its address is part of the key, so types never collide. */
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
	bool is_transient; /* evicted at the first trim after its last use */

	struct assets *assets;
	size_t users;
	struct asset *older, *newer; /* in the list of idle assets */
};

struct assets {
	const struct scanout_scene *scene;
	atomic_size_t users;
	/* Called, on any thread, once nothing uses the cache or the scene. */
	void (*release)(void *context);
	void *release_context;

	/* Only the thread that updates views uses these. They describe the update under way. */
	int64_t time;
	int64_t start;	      /* start time for whatever first shows in this update */
	int64_t frame_length; /* the interval between steps of a motion */
	enum scanout_motion motion;
	bool is_ahead; /* the view is off screen, so no motion starts */
	struct errors *flaws;
	size_t edges; /* of the view's items, and of any that this update has refused */

	/* A player sets the first four. Without them, an update waits for files and decoders. */
	struct workers *workers;
	struct watcher *watcher;
	const struct cell_grid *cells;
	bool ignores_changes;
	void *files;	   /* the tree of scene/files.c */
	uint64_t revision; /* incremented when a task ends or a file changes */
	struct scanout_canvas *bands[SCANOUT_MAX_THREADS]; /* scratch memory for each thread */

	pthread_mutex_t lock;
	void *tree;
	struct asset *oldest_idle, *newest_idle;
	size_t bytes, idle_bytes;
	atomic_size_t open_files;
};

/* Both return a reference, which assets_release() drops. */
struct assets *assets_create(const struct scanout_scene *scene, struct scanout_error *error);
struct assets *assets_use(struct assets *assets);
void assets_release(struct assets *assets);

/* Both return a reference, which asset_release() drops. */
struct asset *assets_find(struct assets *assets, struct asset_key key);
/* Copies the key, and takes over the object even on failure. */
struct asset *assets_add(struct assets *assets, struct asset_key key, void *object, size_t bytes,
			 struct scanout_error *error);

/* Checks the memory limit ahead of time, to avoid making an object that would be refused. */
bool assets_check_room(struct assets *assets, uint64_t bytes, struct scanout_error *error);

/* Take and drop a reference. Both accept NULL. */
struct asset *asset_use(struct asset *asset);
void asset_release(struct asset *asset);

/* Has the asset evicted after the first update that leaves it unused. It must be in use now. */
void asset_keep_only_in_use(struct asset *asset);

/* Frees idle assets, oldest first, until no more than this many bytes of them are left. */
void assets_trim(struct assets *assets, size_t idle_bytes);

#endif
