// SPDX-License-Identifier: MIT
#include "scene/sequence.h"

#include <stdlib.h>
#include <string.h>

#define MAX_HELD_BYTES (256 << 20)
#define MAX_HELD_FILES 10000

struct held {
	struct held *next;
	struct asset *stages[STAGES];
	char path[];
};

struct sequence {
	struct held *first;
	size_t count, bytes;
};

static size_t bytes_of(struct asset *const stages[STAGES])
{
	size_t bytes = 0;

	for (int i = 0; i < STAGES; i++)
		bytes += stages[i] ? stages[i]->bytes : 0;
	return bytes;
}

static void let_go(struct sequence *sequence, struct held **link)
{
	struct held *held = *link;

	*link = held->next;
	sequence->count--;
	sequence->bytes -= bytes_of(held->stages);
	for (int i = 0; i < STAGES; i++)
		asset_release(held->stages[i]);
	free(held);
}

static void destroy_sequence(void *object)
{
	struct sequence *sequence = object;

	while (sequence->first)
		let_go(sequence, &sequence->first);
	free(sequence);
}

struct asset *sequence_use(struct assets *assets, uint64_t line)
{
	static const struct asset_type type = { destroy_sequence };
	struct asset_key key = { &type, &line, sizeof(line) };
	struct asset *asset = assets_find(assets, key);
	struct sequence *sequence = asset ? NULL : calloc(1, sizeof(*sequence));

	if (sequence && (asset = assets_add(assets, key, sequence, sizeof(*sequence), NULL)))
		asset_keep_only_in_use(asset);
	return asset;
}

void sequence_hold(struct asset *asset, const char *path, struct asset *const stages[STAGES])
{
	struct sequence *sequence = asset->object;
	struct held **link = &sequence->first, *held;

	while (*link && strcmp((*link)->path, path) != 0)
		link = &(*link)->next;
	if (*link)
		let_go(sequence, link);
	if (sequence->count == MAX_HELD_FILES ||
	    sequence->bytes + bytes_of(stages) > MAX_HELD_BYTES ||
	    !(held = malloc(sizeof(*held) + strlen(path) + 1)))
		return;
	for (int i = 0; i < STAGES; i++)
		held->stages[i] = asset_use(stages[i]);
	memcpy(held->path, path, strlen(path) + 1);
	held->next = sequence->first;
	sequence->first = held;
	sequence->count++;
	sequence->bytes += bytes_of(stages);
}
