/* SPDX-License-Identifier: MIT */
/* Reads the few boxes of a HEIC or AVIF that older versions of its library do not expose. */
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

/* Return the body of the first box of a type, and the children of the file's meta box. */
struct span boxes_find(struct span span, const char *type);
struct span boxes_meta(struct span file);

/* Exits with an error if the file ends inside the picture's boxes, or has no picture data. */
void boxes_check_whole(struct span file);

uint32_t boxes_primary_item(struct span file);

/* Visits the item's properties, and detaches each for which `visit` returns true. */
void boxes_visit_properties(struct span file, uint32_t item,
			    bool (*visit)(void *context, struct box property), void *context);

/* Returns the target of the item's reference number `index` of this type, or 0 past the last. */
uint32_t boxes_reference(struct span file, const char *type, uint32_t item, unsigned index);

/* Likewise, but returns the source of a reference to `item`. */
uint32_t boxes_referrer(struct span file, const char *type, uint32_t item, unsigned index);

#endif
