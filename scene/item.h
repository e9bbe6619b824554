/* SPDX-License-Identifier: MIT */
/* These functions make and free items, through their kinds. */
#ifndef SCENE_ITEM_H
#define SCENE_ITEM_H

#include "scene/args.h"
#include "scene/source.h"

/* An item remembers the file that it was made from, so that a change to it can be noticed. */
struct item_file {
	struct stamp stamp;
	bool attached;
	char path[];
};

/* On failure there is nothing to finish. */
bool item_lay_out(struct item *item, struct args *args);
void *item_allocate(struct item *item, struct args *args, size_t size);
void item_finish(struct item *item);

/* A kind finds its file with the first of these, and calls the second once it has read it. */
bool item_locate_file(struct args *args, const char *name, struct source *source);
bool item_remember_file(struct item *item, struct args *args, const struct source *source);

#endif
