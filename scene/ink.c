// SPDX-License-Identifier: MIT
/* Reads, compares and applies a shape's colour or gradient. */
#include "scene/ink.h"

#include <stdlib.h>

#define FAINTER 6

struct ink read_ink(struct args *args, struct item *item, const struct word *word,
		    struct extent box)
{
	if (!is_gradient(word))
		return (struct ink){ .color = read_color(args, word) };
	item->shaded = true;
	return (struct ink){ .gradient = read_gradient(args, word, box) };
}

void ink_finish(struct ink *ink)
{
	free(ink->gradient);
}

bool ink_is_opaque(const struct ink *ink)
{
	if (!ink->gradient)
		return ink->color.a == 255;
	for (size_t i = 0; i < ink->gradient->paint.stop_count; i++)
		if (ink->gradient->stops[i].color.a != 255)
			return false;
	return true;
}

bool inks_equal(const struct ink *a, const struct ink *b)
{
	if (a->gradient || b->gradient)
		return a->gradient && b->gradient && gradients_equal(a->gradient, b->gradient);
	return scanout_color_to_argb(a->color) == scanout_color_to_argb(b->color);
}

struct scanout_paint ink_paint(const struct ink *ink, const struct painter *painter)
{
	if (ink->gradient)
		return ink->gradient->paint;
	return (struct scanout_paint){ .color = painter_color(painter, ink->color) };
}

struct scanout_paint ink_faint(const struct ink *ink)
{
	struct scanout_paint paint = { .color = ink->color };

	paint.color.a /= FAINTER;
	if (ink->gradient) {
		paint = ink->gradient->paint;
		paint.transparency = 1 - 1.0 / FAINTER;
	}
	return paint;
}
