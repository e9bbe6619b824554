// SPDX-License-Identifier: MIT
#include "scene/assets.h"

#include <errno.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "scene/hash.h"

#define MAX_ASSETS_MIB 2048U
/* Within one update: a large picture may be about to be scaled again for the next statement. */
#define KEPT_WHILE_BUSY (64 << 20)

static int compare_keys(const void *a, const void *b)
{
	uint64_t first = ((const struct asset *)a)->key, second = ((const struct asset *)b)->key;

	return (first > second) - (first < second);
}

static void leave_idle(struct asset *asset)
{
	struct assets *assets = asset->assets;

	*(asset->older ? &asset->older->newer : &assets->oldest_idle) = asset->newer;
	*(asset->newer ? &asset->newer->older : &assets->newest_idle) = asset->older;
	assets->idle_bytes -= asset->bytes;
}

struct asset *assets_find(struct assets *assets, uint64_t key)
{
	struct asset **node = tfind(&(struct asset){ .key = key }, &assets->tree, compare_keys);

	if (!node)
		return NULL;
	if (!(*node)->users++)
		leave_idle(*node);
	return *node;
}

static struct asset *insert(struct assets *assets, struct asset made, struct scanout_error *error)
{
	struct asset *asset;

	if ((uint64_t)assets->bytes + made.bytes > MAX_ASSETS_MIB << 20) {
		error_set(error, SCANOUT_ERROR_LIMIT,
			  "the scene's pictures are over the limit of %u MiB; use fewer or smaller",
			  MAX_ASSETS_MIB);
		return NULL;
	}
	asset = malloc(sizeof(*asset));
	if (asset)
		*asset = made;
	if (!asset || !tsearch(asset, &assets->tree, compare_keys)) {
		free(asset);
		fail_memory(error);
		return NULL;
	}
	assets->bytes += made.bytes;
	return asset;
}

struct asset *assets_add(struct assets *assets, struct asset made, struct scanout_error *error)
{
	struct asset *asset;

	assets_trim(assets, KEPT_WHILE_BUSY);
	made.assets = assets;
	made.users = 1;
	made.bytes += sizeof(made);
	asset = insert(assets, made, error);
	if (!asset)
		made.destroy(made.object);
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
	assets->idle_bytes += asset->bytes;
}

void assets_trim(struct assets *assets, size_t idle_bytes)
{
	struct asset *asset = assets->oldest_idle;

	while (asset && assets->idle_bytes > idle_bytes) {
		struct asset *newer = asset->newer;

		leave_idle(asset);
		tdelete(asset, &assets->tree, compare_keys);
		assets->bytes -= asset->bytes;
		asset->destroy(asset->object);
		free(asset);
		asset = newer;
	}
}

static uint64_t hash_status(const struct stat *status)
{
	int64_t facts[] = { (int64_t)status->st_dev, (int64_t)status->st_ino, status->st_size,
			    status->st_ctim.tv_sec, status->st_ctim.tv_nsec };

	return hash_numbers(HASH_START, facts, ARRAY_SIZE(facts));
}

bool assets_locate(const struct assets *assets, const char *name, struct source *source,
		   struct scanout_error *error)
{
	const char *scene_path = assets->scene->name && *name != '/' ? assets->scene->name : "";
	int folder = (int)(basename(scene_path) - scene_path);
	struct stat status;

	for (source->attachment = assets->scene->attachments; source->attachment;
	     source->attachment = source->attachment->next)
		if (!strcmp(source->attachment->name, name)) {
			snprintf(source->path, sizeof(source->path), "%s", name);
			source->key = (uintptr_t)source->attachment;
			return true;
		}

	if (snprintf(source->path, sizeof(source->path), "%.*s%s", folder, scene_path, name) >=
	    (int)sizeof(source->path))
		return fail_errno(error, ENAMETOOLONG, "%.80s...", name);
	if (stat(source->path, &status))
		return fail_errno(error, errno, "%s: cannot open it", source->path);
	/* Opening a pipe could hold up the screen for ever. */
	if (!S_ISREG(status.st_mode))
		return fail(error, SCANOUT_ERROR_INVALID, "%.400s: not a file, but a %s",
			    source->path, S_ISDIR(status.st_mode) ? "folder" : "pipe or a device");
	source->key = hash_status(&status);
	return true;
}
