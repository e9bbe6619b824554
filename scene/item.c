// SPDX-License-Identifier: MIT
#include "scene/item.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"
#include "raster/rect.h"
#include "scene/files.h"

/* A script reads one name a line, so the name is made plain. */
static void name_tap(struct item *item, struct args *args, const char *name)
{
	item->tap = strdup(name);
	if (item->tap)
		utf8_make_plain(item->tap);
	else
		args->failed = !fail_memory(args->error);
}

static bool moves(const struct word *word)
{
	return word && word->origin & FROM_TIME;
}

bool item_lay_out(struct item *item, struct args *args)
{
	const struct word *tap = option(args, "tap");

	*item = NO_ITEM;
	item->kind = args->kind;
	/* A hidden statement is still checked when it is read, so that it cannot fail later. */
	if (args_is_shown(args) || args_only_checking(args))
		args->kind->lay_out(args, item);
	else
		item->stays_hidden = !moves(option(args, "if")) && !moves(option(args, "unless"));
	if (!args->failed && tap && *tap->text)
		name_tap(item, args, tap->text);
	if (args->failed) {
		item_finish(item);
		return false;
	}
	item->bounds = rect_intersect(item->bounds, args->screen);
	return true;
}

bool item_make(struct item *item, struct args *args, const struct kind *kind, struct words *words)
{
	struct saved_words *saved = words_save(words, args->error);

	if (saved && args_sort(args, kind, words) && item_lay_out(item, args)) {
		item->words = saved;
		return true;
	}
	free(saved);
	return false;
}

void *item_allocate(struct item *item, struct args *args, size_t size)
{
	item->data = allocate(size, args->error);
	args->failed |= !item->data;
	return item->data;
}

bool item_share(struct item *copy, struct item *item)
{
	if (!item->users) {
		if (!(item->users = malloc(sizeof(*item->users))))
			return false;
		*item->users = 1;
	}
	++*item->users;
	*copy = *item;
	return true;
}

void item_finish(struct item *item)
{
	if (!item->users || !--*item->users) {
		if (item->data && item->kind->release)
			item->kind->release(item->data);
		if (item->file)
			file_release(item->file->followed);
		free(item->data);
		free(item->tap);
		free(item->words);
		free(item->file);
		free(item->users);
	}
	*item = NO_ITEM;
}

bool items_look_alike(const struct item *a, const struct item *b)
{
	return saved_words_equal(a->words, b->words) && a->frame == b->frame &&
	       (a->file && b->file ? stamp_equal(&a->file->stamp, &b->file->stamp)
				   : a->file == b->file);
}

bool item_is_outdated(const struct item *item)
{
	return item->file && item->file->followed &&
	       !stamp_equal(&item->file->stamp, &item->file->followed->stamp);
}

bool item_locate_file(struct args *args, const char *name)
{
	return resource_locate(args->resource, args->assets->scene, name, args->error);
}

bool item_remember_file(struct item *item, struct args *args)
{
	item->file = allocate(sizeof(*item->file), args->error);
	if (item->file)
		item->file->stamp = args->resource->stamp;
	return item->file;
}
