// SPDX-License-Identifier: MIT
/* A bounded list of items, one for each file of an image sequence. */
#include "scene/sequence.h"

#include <stdlib.h>

#include "scene/item.h"

#define MAX_KEPT_BYTES (256 << 20)
#define MAX_KEPT_FILES 10000

struct kept {
	struct kept *next;
	struct item item;
};

struct sequence {
	struct kept *first;
	size_t users, count, bytes;
};

static void remove_kept(struct sequence *sequence, struct kept **link)
{
	struct kept *kept = *link;

	*link = kept->next;
	sequence->count--;
	sequence->bytes -= kept->item.file->kept_bytes;
	item_finish(&kept->item);
	free(kept);
}

static bool is_of_same_file(const struct item_file *a, const struct item_file *b)
{
	return a->followed ? a->followed == b->followed
			   : a->stamp.device == b->stamp.device && a->stamp.inode == b->stamp.inode;
}

void sequence_keep(struct sequence **place, struct item *item)
{
	struct sequence *sequence = *place ? *place : sequence_use(calloc(1, sizeof(*sequence)));
	struct kept **link, *kept;

	if (!(*place = sequence))
		return;
	link = &sequence->first;
	while (*link && !is_of_same_file((*link)->item.file, item->file))
		link = &(*link)->next;
	if (*link)
		remove_kept(sequence, link);
	if (sequence->count == MAX_KEPT_FILES ||
	    sequence->bytes + item->file->kept_bytes > MAX_KEPT_BYTES)
		return;
	kept = malloc(sizeof(*kept));
	if (!kept || !item_share(&kept->item, item)) {
		free(kept);
		return;
	}
	kept->next = sequence->first;
	sequence->first = kept;
	sequence->count++;
	sequence->bytes += item->file->kept_bytes;
}

struct sequence *sequence_use(struct sequence *sequence)
{
	if (sequence)
		sequence->users++;
	return sequence;
}

void sequence_release(struct sequence *sequence)
{
	if (!sequence || --sequence->users)
		return;
	while (sequence->first)
		remove_kept(sequence, &sequence->first);
	free(sequence);
}
