/* SPDX-License-Identifier: MIT */
/* These read the few boxes of a HEIC or AVIF that older versions of its library do not expose. */
#ifndef LOADERS_CONVERTERS_BOXES_H
#define LOADERS_CONVERTERS_BOXES_H

#include <scanout/base.h>

/* Reading a span takes from its front. Past its end, numbers are 0 and boxes are empty. */
struct span {
	const uint8_t *bytes;
	size_t size;
};

struct box {
	char type[5];
	struct span body;
};

uint32_t span_number(struct span *span, size_t size);

bool box_is(struct box box, const char *type);

/* This gives up if the file ends inside a box. */
void boxes_check_whole(struct span file);

uint32_t boxes_primary_item(struct span file);
bool boxes_item_is(struct span file, uint32_t item, const char *type);

/* Past the item's last property, the type is empty. */
struct box boxes_property(struct span file, uint32_t item, unsigned index);

/* A reference of this type leads from `item` to the result, which is 0 past the last. */
uint32_t boxes_reference(struct span file, const char *type, uint32_t item, unsigned index);

/* The result is an item with a reference of this type to `item`, or 0. */
uint32_t boxes_referrer(struct span file, const char *type, uint32_t item);

#endif
