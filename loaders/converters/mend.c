// SPDX-License-Identifier: MIT
/* Workarounds for libavif, one for each layout that some version of it gets wrong. */
#include "loaders/converters/mend.h"

#include <stdlib.h>
#include <string.h>

#include "loaders/converters/converter.h"

static bool contains(struct span span, const char *text)
{
	return memmem(span.bytes, span.size, text, strlen(text));
}

/* cavif wrote an ipma box for each item. libavif wants no two with the same flags. */
static void tell_maps_apart(struct span file)
{
	struct span boxes = boxes_find(boxes_meta(file), "iprp");

	for (uint8_t count = 0; boxes.size;) {
		struct box box = boxes_take(&boxes);

		if (box_is(box, "ipma") && box.body.size >= 4)
			box.body.bytes[2] = count++;
	}
}

/* libavif 0.11 orders tiles by their first mention, so iref must come first. */
static void put_references_first(struct span file)
{
	struct span rest = boxes_meta(file), references;
	uint8_t *front, *copy;

	boxes_take(&rest); /* Only hdlr may come first. */
	front = rest.bytes;
	do {
		references.bytes = rest.bytes;
		if (!rest.size)
			return;
	} while (!box_is(boxes_take(&rest), "iref"));
	references.size = (size_t)(rest.bytes - references.bytes);
	copy = memcpy(allocate(references.size, 1), references.bytes, references.size);
	memmove(front + references.size, front, (size_t)(references.bytes - front));
	memcpy(front, copy, references.size);
	free(copy);
}

static void hide(struct span boxes, bool (*is_unwanted)(struct box box))
{
	while (boxes.size) {
		uint8_t *header = boxes.bytes;

		if (is_unwanted(boxes_take(&boxes)))
			memcpy(header + 4, (uint8_t[]){ 'f', 'r', 'e', 'e' }, 4);
	}
}

/* libavif 0.11 refuses a track of sound, and takes one of depth for alpha. */
static bool is_other_track(struct box box)
{
	struct span media = boxes_find(box.body, "mdia");
	struct span kinds = boxes_find(boxes_find(boxes_find(media, "minf"), "stbl"), "stsd");

	return box_is(box, "trak") && (!contains(kinds, "av01") ||
				       (contains(kinds, "auxi") && !contains(kinds, ":alpha")));
}

/* libavif 1.2 refuses a sequence for a flaw in the references of its still, which is not shown. */
static bool is_references(struct box box)
{
	return box_is(box, "iref");
}

void mend_avif(struct span file)
{
	struct span brands = boxes_find(file, "ftyp");

	tell_maps_apart(file);
	put_references_first(file);
	hide(boxes_find(file, "moov"), is_other_track);
	if (brands.size >= 4 && !memcmp(brands.bytes, "avis", 4))
		hide(boxes_meta(file), is_references);
}

void mend_to_alpha_grid(struct span file)
{
	struct span lists = boxes_find(boxes_meta(file), "iref");
	size_t width = span_number(&lists, 4) >> 24 ? 4 : 2;

	while (lists.size) {
		struct box list = boxes_take(&lists);

		if (!box_is(list, "dimg") ||
		    span_number(&list.body, width) != boxes_primary_item(file))
			continue;
		for (span_number(&list.body, 2); list.body.size >= width;) {
			uint8_t *place = list.body.bytes;
			uint32_t mask =
				boxes_referrer(file, "auxl", span_number(&list.body, width), 0);

			for (size_t i = width; i--; mask >>= 8)
				place[i] = (uint8_t)mask;
		}
	}
}
