// SPDX-License-Identifier: MIT
#include "scene/kind.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/spelling.h"
#include "raster/rect.h"
#include "scene/args.h"

static const struct kind *const kinds[] = {
	&background_kind, &pixel_kind, &line_kind,	   &polyline_kind, &rect_kind,
	&noise_kind,	  &image_kind, &circle_kind,	   &progress_kind, &spinner_kind,
	&plot_kind,	  &qr_kind,    &chromaticity_kind, &text_kind,
};

const struct kind *kind_find(const char *name, struct scanout_error *error)
{
	struct suggestion suggestion = { .typed = name };

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (word_equals(name, kinds[i]->name))
			return kinds[i];

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		suggestion_offer(&suggestion, kinds[i]->name);
	suggestion_offer(&suggestion, "set");
	suggestion_offer(&suggestion, "present");
	if (suggestion.nearest)
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown statement '%s'; did you mean '%s'?", name, suggestion.nearest);
	else
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown statement '%.80s'; a comment starts with #", name);
	return NULL;
}

bool item_lay_out(struct item *item, struct args *args)
{
	const struct word *condition = option(args, "if");

	*item = (struct item){ .kind = args->kind, .due = SCANOUT_NEVER };
	/* A hidden statement is still checked when it is read, so that it cannot fail later. */
	if (!condition || *condition->text || args_only_checking(args))
		args->kind->lay_out(args, item);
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
}
