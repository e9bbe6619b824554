// SPDX-License-Identifier: MIT
/* What all kinds of item share: conditions, opacity, taps, reference counts and comparison. */
#include "scene/item.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"
#include "raster/rect.h"
#include "scene/damage.h"
#include "scene/files.h"

/* Scripts read one tap name a line, so the name is sanitised. */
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

static double read_opacity(struct args *args)
{
	const struct word *word = option(args, "opacity");
	double opacity = read_amount(args, word, 1, 1);

	if (opacity < 0 || opacity > 1)
		args_reject(args, word, "is not from 0 to 1, or from 0%% to 100%%");
	return CLAMP(opacity, 0, 1);
}

static void lay_out_shown(struct item *item, struct args *args)
{
	item->opacity = read_opacity(args) * args->place.opacity;
	args->kind->lay_out(args, item);
	item->opaque &= item->opacity == 1;
	if (item->opacity == 0)
		item->bounds = (struct scanout_rect){ 0 };
}

bool item_lay_out(struct item *item, struct args *args)
{
	const struct word *tap = option(args, "tap");

	*item = NO_ITEM;
	item->kind = args->kind;
	item->is_hidden = !args_is_shown(args);
	/* A hidden statement is still checked when it is read, so that it cannot fail later. */
	if (!item->is_hidden || args_only_checking(args))
		lay_out_shown(item, args);
	else
		item->stays_hidden = !args->place.is_shown ||
				     (!moves(option(args, "if")) && !moves(option(args, "unless")));
	if (!args->failed && tap && *tap->text)
		name_tap(item, args, tap->text);
	if (args->failed) {
		item_finish(item);
		return false;
	}
	item->bounds = rect_intersect(item->bounds, args->place.clip);
	item->reach = rect_intersect(item->box, args->place.clip);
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

static bool paint_alike(const struct item *a, const struct item *b)
{
	return saved_words_equal(a->words, b->words) && a->frame == b->frame &&
	       (a->file && b->file ? stamp_equal(&a->file->stamp, &b->file->stamp)
				   : a->file == b->file);
}

/* Fading and dithering act on all of an item's bounds, whatever it paints there. */
static bool are_comparable(const struct item *a, const struct item *b)
{
	return a->kind == b->kind && !rect_is_empty(a->bounds) && a->kind->difference &&
	       rect_equal(a->bounds, b->bounds) && a->opacity == b->opacity &&
	       a->shaded == b->shaded;
}

void item_add_difference(struct scanout_damage *damage, const struct item *a, const struct item *b)
{
	struct scanout_damage parts = { 0 };

	if (paint_alike(a, b))
		return;
	if (are_comparable(a, b) && a->kind->difference(a, b, &parts)) {
		for (size_t i = 0; i < parts.count; i++)
			damage_add(damage, rect_intersect(parts.rects[i], a->bounds));
	} else {
		damage_add(damage, a->bounds);
		damage_add(damage, b->bounds);
	}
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
