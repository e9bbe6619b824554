// SPDX-License-Identifier: MIT
/* A bounds-checked parser for the ISO base media boxes of HEIF. */
#include "loaders/converters/boxes.h"

#include <string.h>

#include "base/util.h"
#include "loaders/converters/converter.h"

#define HEADER_SIZE 8
/* A box of this size has its real one next, in 64 bits. */
#define LARGE 1

static struct span take(struct span *span, uint64_t size)
{
	struct span front = { span->bytes, (size_t)MIN(size, span->size) };

	if (front.size)
		*span = (struct span){ span->bytes + front.size, span->size - front.size };
	return front;
}

uint32_t span_number(struct span *span, size_t size)
{
	struct span digits = take(span, size);
	uint32_t number = 0;

	for (size_t i = 0; i < digits.size; i++)
		number = number << 8 | digits.bytes[i];
	return number;
}

static unsigned take_version(struct span *span)
{
	return span_number(span, 4) >> 24;
}

/* Returns the declared size of the body. */
static uint64_t take_header(struct span *span, struct box *box)
{
	uint64_t size = span_number(span, 4), header = HEADER_SIZE;

	for (int i = 0; i < 4; i++)
		box->type[i] = (char)span_number(span, 1);
	if (size == LARGE) {
		size = (uint64_t)span_number(span, 4) << 32;
		size |= span_number(span, 4);
		header += sizeof(size);
	}
	return size < header ? span->size : size - header;
}

struct box boxes_take(struct span *span)
{
	struct box box = { 0 };

	box.body = take(span, take_header(span, &box));
	return box;
}

bool box_is(struct box box, const char *type)
{
	return !strcmp(box.type, type);
}

struct span boxes_find(struct span span, const char *type)
{
	while (span.size) {
		struct box box = boxes_take(&span);

		if (box_is(box, type))
			return box.body;
	}
	return span;
}

struct span boxes_meta(struct span file)
{
	struct span meta = boxes_find(file, "meta");

	take_version(&meta);
	return meta;
}

/* Some makers add a trailer that is no box, so only the boxes that hold the picture count. */
void boxes_check_whole(struct span file)
{
	bool has_data = boxes_find(boxes_meta(file), "idat").size, is_whole = true;

	while (file.size) {
		struct box box = { 0 };
		uint64_t size = take_header(&file, &box);

		if (box_is(box, "meta") || box_is(box, "moov") || box_is(box, "mdat"))
			is_whole = size <= file.size;
		has_data |= box_is(box, "mdat") || box_is(box, "mini");
		take(&file, size);
	}
	if (!is_whole || !has_data)
		give_up(SCANOUT_ERROR_CORRUPT, "");
}

uint32_t boxes_primary_item(struct span file)
{
	struct span body = boxes_find(boxes_meta(file), "pitm");

	return span_number(&body, take_version(&body) ? 4 : 2);
}

/* Properties are numbered from 1, and 0 is none. */
static struct box find_property(struct span properties, uint32_t number)
{
	struct box property = { 0 };

	while (number--)
		property = boxes_take(&properties);
	return property;
}

/* Returns the item's property numbers. The top bit of each marks it as essential. */
static struct span find_numbers(struct span map, uint32_t item, size_t *width)
{
	uint32_t head = span_number(&map, 4);

	*width = head & 1 ? 2 : 1;
	for (take(&map, 4); map.size;) {
		uint32_t owner = span_number(&map, head >> 24 ? 4 : 2);
		struct span numbers = take(&map, span_number(&map, 1) * *width);

		if (owner == item)
			return numbers;
	}
	return map;
}

void boxes_visit_properties(struct span file, uint32_t item,
			    bool (*visit)(void *context, struct box property), void *context)
{
	struct span boxes = boxes_find(boxes_meta(file), "iprp");
	struct span properties = boxes_find(boxes, "ipco");

	while (boxes.size) {
		struct box map = boxes_take(&boxes);
		size_t width;
		struct span numbers = find_numbers(map.body, item, &width);

		while (box_is(map, "ipma") && numbers.size >= width) {
			uint8_t *place = numbers.bytes;
			uint32_t number = span_number(&numbers, width) & ~(1U << (8 * width - 1));

			if (visit(context, find_property(properties, number)))
				memset(place, 0, width);
		}
	}
}

/* An end that is 0 matches any item, and is filled in. */
static void find_reference(struct span file, const char *type, uint32_t ends[2], unsigned index)
{
	struct span lists = boxes_find(boxes_meta(file), "iref");
	size_t width = take_version(&lists) ? 4 : 2;

	while (lists.size) {
		struct box list = boxes_take(&lists);
		uint32_t from = span_number(&list.body, width);

		if (!box_is(list, type) || (ends[0] && ends[0] != from))
			continue;
		for (take(&list.body, 2); list.body.size;) {
			uint32_t to = span_number(&list.body, width);

			if ((!ends[1] || ends[1] == to) && !index--) {
				ends[0] = from;
				ends[1] = to;
				return;
			}
		}
	}
}

uint32_t boxes_reference(struct span file, const char *type, uint32_t item, unsigned index)
{
	uint32_t ends[] = { item, 0 };

	find_reference(file, type, ends, index);
	return ends[1];
}

uint32_t boxes_referrer(struct span file, const char *type, uint32_t item, unsigned index)
{
	uint32_t ends[] = { 0, item };

	find_reference(file, type, ends, index);
	return ends[0];
}
