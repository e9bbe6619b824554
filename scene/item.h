/* SPDX-License-Identifier: MIT */
/* Makes, shares and frees items, through their kinds. */
#ifndef SCENE_ITEM_H
#define SCENE_ITEM_H

#include "scene/args.h"
#include "scene/resource.h"

/* The file that an item was made from, so that a change to it can be noticed. */
struct item_file {
	struct stamp stamp;
	struct file *followed; /* NULL for an attachment, or where nothing follows files */
	/* The cost of keeping the item if an `animate` will return to this file, or else 0. */
	size_t kept_bytes;
};

/* An item that paints nothing. */
#define NO_ITEM ((struct item){ .due = SCANOUT_NEVER })

/* Sorts the words and lays them out. On failure there is nothing to finish. */
bool item_make(struct item *item, struct args *args, const struct kind *kind, struct words *words);
/* Like item_make(), for words that are sorted already. */
bool item_lay_out(struct item *item, struct args *args);
void *item_allocate(struct item *item, struct args *args, size_t size);

/* Makes `copy` another reference to the item. Fails only if out of memory. */
bool item_share(struct item *copy, struct item *item);
void item_finish(struct item *item);

/* Adds every pixel that would change if one took the other's place. */
void item_add_difference(struct scanout_damage *damage, const struct item *a, const struct item *b);
bool item_is_outdated(const struct item *item);

/* A kind locates its file with the first, and calls the second once it has read the file. */
bool item_locate_file(struct args *args, const char *name);
bool item_remember_file(struct item *item, struct args *args);

#endif
