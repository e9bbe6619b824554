// SPDX-License-Identifier: MIT
#include "scene/item.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"
#include "raster/rect.h"
#include "scene/assets.h"

static bool breaks_a_line(uint32_t character)
{
	return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0x2028 ||
	       character == 0x2029 || character == UTF8_INVALID;
}

/* A script reads one name a line, so whatever is not plain text becomes a '?'. */
static void name_tap(struct item *item, struct args *args, const char *name)
{
	size_t left = strlen(name);
	char *end = item->tap = calloc(1, left + 1);

	if (!end) {
		fail_memory(args->error);
		args->failed = true;
		return;
	}
	while (left) {
		uint32_t character;
		size_t size = utf8_decode(name, left, &character);

		if (breaks_a_line(character))
			*end++ = '?';
		else
			end = mempcpy(end, name, size);
		name += size;
		left -= size;
	}
}

bool item_lay_out(struct item *item, struct args *args)
{
	const struct word *needed = option(args, "if"), *barred = option(args, "unless"),
			  *tap = option(args, "tap");

	*item = (struct item){ .kind = args->kind, .due = SCANOUT_NEVER };
	/* A hidden statement is still checked when it is read, so that it cannot fail later. */
	if (args_is_shown(args) || args_only_checking(args))
		args->kind->lay_out(args, item);
	else
		item->stays_hidden = !(needed && needed->moves) && !(barred && barred->moves);
	if (!args->failed && tap && *tap->text)
		name_tap(item, args, tap->text);
	if (args->failed) {
		item_finish(item);
		return false;
	}
	item->bounds = rect_intersect(item->bounds, args->screen);
	return true;
}

void *item_allocate(struct item *item, struct args *args, size_t size)
{
	item->data = calloc(1, size);
	if (!item->data) {
		fail_memory(args->error);
		args->failed = true;
	}
	return item->data;
}

void item_finish(struct item *item)
{
	if (item->data && item->kind->release)
		item->kind->release(item->data);
	free(item->data);
	free(item->tap);
	free(item->words);
	free(item->file);
}

bool item_locate_file(struct args *args, const char *name, struct source *source)
{
	bool found = source_locate(source, args->assets->scene, name, args->error);

	args->names_file = !source->attachment;
	return found;
}

bool item_remember_file(struct item *item, struct args *args, const struct source *source)
{
	size_t size = strlen(source->path) + 1;

	item->file = malloc(sizeof(*item->file) + size);
	if (!item->file)
		return fail_memory(args->error);
	item->file->stamp = source->stamp;
	item->file->attached = source->attachment;
	memcpy(item->file->path, source->path, size);
	return true;
}
