// SPDX-License-Identifier: MIT
#include "scene/assets.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#define MAX_ASSETS_MIB 2048U
/* More is kept within one update, since the next statement may scale the same large picture. */
#define KEPT_WHILE_BUSY (64 << 20)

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

static void leave_idle(struct asset *asset)
{
	struct assets *assets = asset->assets;

	*(asset->older ? &asset->older->newer : &assets->oldest_idle) = asset->newer;
	*(asset->newer ? &asset->newer->older : &assets->newest_idle) = asset->older;
	assets->idle_bytes -= asset->idle_bytes;
}

struct asset *asset_use(struct asset *asset)
{
	if (asset && !asset->users++)
		leave_idle(asset);
	return asset;
}

struct asset *assets_find(struct assets *assets, struct asset_key key)
{
	struct asset **node = tfind(&(struct asset){ .key = key }, &assets->tree, compare_keys);

	return node ? asset_use(*node) : NULL;
}

bool assets_check_room(struct assets *assets, uint64_t bytes, struct scanout_error *error)
{
	assets_trim(assets, KEPT_WHILE_BUSY);
	return assets->bytes + bytes <= MAX_ASSETS_MIB << 20 ||
	       fail(error, SCANOUT_ERROR_LIMIT,
		    "the scene's pictures are over the limit of %u MiB; use fewer or smaller",
		    MAX_ASSETS_MIB);
}

static struct asset *insert(struct asset made, struct scanout_error *error)
{
	struct asset *asset = malloc(sizeof(made) + made.key.size);

	if (asset) {
		made.key.bytes = memcpy(asset + 1, made.key.bytes, made.key.size);
		*asset = made;
	}
	if (!asset || !tsearch(asset, &made.assets->tree, compare_keys)) {
		free(asset);
		fail_memory(error);
		return NULL;
	}
	made.assets->bytes += made.bytes;
	return asset;
}

struct asset *assets_add(struct assets *assets, struct asset_key key, void *object, size_t bytes,
			 struct scanout_error *error)
{
	struct asset made = { .key = key, .object = object, .assets = assets, .users = 1 };
	struct asset *asset;

	made.bytes = made.idle_bytes = bytes + sizeof(made) + key.size;
	asset = assets_check_room(assets, made.bytes, error) ? insert(made, error) : NULL;
	if (!asset)
		key.type->destroy(object);
	return asset;
}

void asset_release(struct asset *asset)
{
	struct assets *assets;

	if (!asset || --asset->users)
		return;
	assets = asset->assets;
	asset->older = assets->newest_idle;
	asset->newer = NULL;
	*(asset->older ? &asset->older->newer : &assets->oldest_idle) = asset;
	assets->newest_idle = asset;
	assets->idle_bytes += asset->idle_bytes;
}

void assets_trim(struct assets *assets, size_t idle_bytes)
{
	/* Destroying one asset may release another, so the list is read afresh each time. */
	while (assets->idle_bytes > idle_bytes) {
		struct asset *asset = assets->oldest_idle;

		leave_idle(asset);
		tdelete(asset, &assets->tree, compare_keys);
		assets->bytes -= asset->bytes;
		asset->key.type->destroy(asset->object);
		free(asset);
	}
}
