// SPDX-License-Identifier: MIT
/* A search tree of reference-counted assets, with an LRU list of the idle ones. */
#include "scene/assets.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#define MAX_ASSETS_MIB 2048U

struct assets *assets_create(const struct scanout_scene *scene, struct scanout_error *error)
{
	struct assets *assets = allocate(sizeof(*assets), error);

	if (assets)
		*assets = (struct assets){ scene, 1, .lock = PTHREAD_MUTEX_INITIALIZER };
	return assets;
}

struct assets *assets_use(struct assets *assets)
{
	assets->users++;
	return assets;
}

void assets_release(struct assets *assets)
{
	if (!assets || --assets->users)
		return;
	assets_trim(assets, 0);
	for (size_t i = 0; i < ARRAY_SIZE(assets->bands); i++)
		scanout_canvas_destroy(assets->bands[i]);
	if (assets->release)
		assets->release(assets->release_context);
	free(assets);
}

static int compare_keys(const void *a, const void *b)
{
	const struct asset_key *first = &((const struct asset *)a)->key;
	const struct asset_key *second = &((const struct asset *)b)->key;

	if (first->type != second->type)
		return (uintptr_t)first->type < (uintptr_t)second->type ? -1 : 1;
	if (first->size != second->size)
		return first->size < second->size ? -1 : 1;
	return memcmp(first->bytes, second->bytes, first->size);
}

/* Transient assets are evicted first, as is one large enough to push out all the others. */
static bool goes_first(const struct asset *asset)
{
	return asset->is_transient || asset->bytes > ASSETS_KEPT_IDLE;
}

static void enter_idle(struct asset *asset)
{
	struct assets *assets = asset->assets;

	asset->older = goes_first(asset) ? NULL : assets->newest_idle;
	asset->newer = goes_first(asset) ? assets->oldest_idle : NULL;
	*(asset->older ? &asset->older->newer : &assets->oldest_idle) = asset;
	*(asset->newer ? &asset->newer->older : &assets->newest_idle) = asset;
	assets->idle_bytes += asset->bytes + (asset->is_transient ? ASSETS_KEPT_IDLE : 0);
}

static void leave_idle(struct asset *asset)
{
	struct assets *assets = asset->assets;

	*(asset->older ? &asset->older->newer : &assets->oldest_idle) = asset->newer;
	*(asset->newer ? &asset->newer->older : &assets->newest_idle) = asset->older;
	assets->idle_bytes -= asset->bytes + (asset->is_transient ? ASSETS_KEPT_IDLE : 0);
}

static struct asset *use_under_lock(struct asset *asset)
{
	if (!asset->users++)
		leave_idle(asset);
	return asset;
}

struct asset *asset_use(struct asset *asset)
{
	if (!asset)
		return NULL;
	pthread_mutex_lock(&asset->assets->lock);
	use_under_lock(asset);
	pthread_mutex_unlock(&asset->assets->lock);
	return asset;
}

void asset_release(struct asset *asset)
{
	struct assets *assets = asset ? asset->assets : NULL;

	if (!assets)
		return;
	pthread_mutex_lock(&assets->lock);
	if (!--asset->users)
		enter_idle(asset);
	pthread_mutex_unlock(&assets->lock);
}

void asset_keep_only_in_use(struct asset *asset)
{
	pthread_mutex_lock(&asset->assets->lock);
	asset->is_transient = true;
	pthread_mutex_unlock(&asset->assets->lock);
}

struct asset *assets_find(struct assets *assets, struct asset_key key)
{
	struct asset **node, *asset;

	pthread_mutex_lock(&assets->lock);
	node = tfind(&(struct asset){ .key = key }, &assets->tree, compare_keys);
	asset = node ? use_under_lock(*node) : NULL;
	pthread_mutex_unlock(&assets->lock);
	return asset;
}

bool assets_check_room(struct assets *assets, uint64_t bytes, struct scanout_error *error)
{
	uint64_t used;

	assets_trim(assets, ASSETS_KEPT_BUSY);
	pthread_mutex_lock(&assets->lock);
	used = assets->bytes;
	pthread_mutex_unlock(&assets->lock);
	return used + bytes <= MAX_ASSETS_MIB << 20 ||
	       fail(error, SCANOUT_ERROR_LIMIT,
		    "the scene's pictures are over the limit of %u MiB; use fewer or smaller",
		    MAX_ASSETS_MIB);
}

/* Returns the existing asset if another thread has just added the same key. */
static struct asset *insert(struct asset *asset)
{
	struct assets *assets = asset->assets;
	struct asset **node, *result = NULL;

	pthread_mutex_lock(&assets->lock);
	node = tsearch(asset, &assets->tree, compare_keys);
	if (node)
		result = *node == asset ? asset : use_under_lock(*node);
	if (result == asset)
		assets->bytes += asset->bytes;
	pthread_mutex_unlock(&assets->lock);
	return result;
}

struct asset *assets_add(struct assets *assets, struct asset_key key, void *object, size_t bytes,
			 struct scanout_error *error)
{
	struct asset made = { key, object, bytes + sizeof(made) + key.size, .assets = assets,
			      .users = 1 };
	struct asset *asset = assets_check_room(assets, made.bytes, error)
				      ? allocate(sizeof(made) + key.size, error)
				      : NULL;
	struct asset *result = NULL;

	if (asset) {
		made.key.bytes = memcpy(asset + 1, key.bytes, key.size);
		*asset = made;
		if (!(result = insert(asset)))
			fail_memory(error);
	}
	if (!result || result != asset) {
		key.type->destroy(object);
		free(asset);
	}
	return result;
}

static struct asset *remove_oldest(struct assets *assets, size_t idle_bytes)
{
	struct asset *asset;

	pthread_mutex_lock(&assets->lock);
	asset = assets->idle_bytes > idle_bytes ? assets->oldest_idle : NULL;
	if (asset) {
		leave_idle(asset);
		tdelete(asset, &assets->tree, compare_keys);
		assets->bytes -= asset->bytes;
	}
	pthread_mutex_unlock(&assets->lock);
	return asset;
}

/* Destroying one asset may release another, so that is done outside the lock. */
void assets_trim(struct assets *assets, size_t idle_bytes)
{
	for (struct asset *asset; (asset = remove_oldest(assets, idle_bytes)); free(asset))
		asset->key.type->destroy(asset->object);
}
