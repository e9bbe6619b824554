/* SPDX-License-Identifier: MIT */
/* These read the few boxes of a HEIC or AVIF that older versions of its library do not expose. */
#ifndef LOADERS_CONVERTERS_BOXES_H
#define LOADERS_CONVERTERS_BOXES_H

#include <scanout/base.h>

/* Reading a span takes from its front. Past its end, numbers are 0 and boxes are empty. */
struct span {
	uint8_t *bytes;
	size_t size;
};

struct box {
	char type[5];
	struct span body;
};

uint32_t span_number(struct span *span, size_t size);

bool box_is(struct box box, const char *type);

struct box boxes_take(struct span *span);

/* These give the body of the first box of a type, and the boxes that the file's meta box holds. */
struct span boxes_find(struct span span, const char *type);
struct span boxes_meta(struct span file);

/* This gives up if the file ends inside a box. */
void boxes_check_whole(struct span file);

uint32_t boxes_primary_item(struct span file);

/* If the visit gives true, the item no longer has that property. */
void boxes_visit_properties(struct span file, uint32_t item,
			    bool (*visit)(void *context, struct box property), void *context);

/* A reference of this type leads from `item` to the result, which is 0 past the last. */
uint32_t boxes_reference(struct span file, const char *type, uint32_t item, unsigned index);

/* The same for a reference that leads from the result to `item`. */
uint32_t boxes_referrer(struct span file, const char *type, uint32_t item, unsigned index);

#endif
