// SPDX-License-Identifier: MIT
/* The table of statement kinds, and lookup by keyword. */
#include "scene/kind.h"

#include "base/error.h"
#include "base/spelling.h"

static const struct kind *const kinds[] = {
	&background_kind,   &pixel_kind,  &line_kind,	  &polyline_kind, &rect_kind,  &noise_kind,
	&image_kind,	    &circle_kind, &progress_kind, &spinner_kind,  &plot_kind,  &qr_kind,
	&chromaticity_kind, &text_kind,	  &polygon_kind,  &animate_kind,  &clock_kind, &path_kind,
	&map_kind,	    &group_kind,  &terminal_kind,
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
	suggestion_offer(&suggestion, "end");
	if (suggestion.nearest)
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown statement '%s'; did you mean '%s'?", name, suggestion.nearest);
	else
		error_set(error, SCANOUT_ERROR_INVALID,
			  "unknown statement '%.80s'; a comment starts with #", name);
	return NULL;
}
