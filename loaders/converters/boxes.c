// SPDX-License-Identifier: MIT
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

/* The result is the size that the body should have. */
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

static struct box take_box(struct span *span)
{
	struct box box = { 0 };

	box.body = take(span, take_header(span, &box));
	return box;
}

bool box_is(struct box box, const char *type)
{
	return !strcmp(box.type, type);
}

static struct span find(struct span span, const char *type)
{
	while (span.size) {
		struct box box = take_box(&span);

		if (box_is(box, type))
			return box.body;
	}
	return span;
}

static struct span find_in_meta(struct span file, const char *type)
{
	struct span meta = find(file, "meta");

	take_version(&meta);
	return find(meta, type);
}

/* Some makers add a trailer that is no box, so only the boxes that hold the picture count. */
void boxes_check_whole(struct span file)
{
	bool has_data = find_in_meta(file, "idat").size, is_whole = true;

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
	struct span body = find_in_meta(file, "pitm");

	return span_number(&body, take_version(&body) ? 4 : 2);
}

bool boxes_item_is(struct span file, uint32_t item, const char *type)
{
	struct span entries = find_in_meta(file, "iinf");

	take(&entries, take_version(&entries) ? 4 : 2);
	while (entries.size) {
		struct span entry = take_box(&entries).body;

		if (span_number(&entry, take_version(&entry) > 2 ? 4 : 2) == item)
			return entry.size >= 6 && !memcmp(entry.bytes + 2, type, 4);
	}
	return false;
}

/* Properties are numbered from 1. The top bit of each number says whether it is essential. */
static uint32_t property_number(struct span map, uint32_t item, unsigned index)
{
	uint32_t head = span_number(&map, 4);
	size_t width = head & 1 ? 2 : 1;

	take(&map, 4);
	while (map.size) {
		uint32_t owner = span_number(&map, head >> 24 ? 4 : 2);
		struct span numbers = take(&map, span_number(&map, 1) * width);

		take(&numbers, index * width);
		if (owner == item)
			return span_number(&numbers, width) & ~(1U << (8 * width - 1));
	}
	return 0;
}

struct box boxes_property(struct span file, uint32_t item, unsigned index)
{
	struct span all = find_in_meta(file, "iprp"), properties = find(all, "ipco");
	struct box property = { 0 };
	uint32_t number = 0;

	while (all.size && !number) {
		struct box map = take_box(&all);

		if (box_is(map, "ipma"))
			number = property_number(map.body, item, index);
	}
	while (number--)
		property = take_box(&properties);
	return property;
}

/* An end that is 0 matches any item, and is filled in. */
static void find_reference(struct span file, const char *type, uint32_t ends[2], unsigned index)
{
	struct span lists = find_in_meta(file, "iref");
	size_t width = take_version(&lists) ? 4 : 2;

	while (lists.size) {
		struct box list = take_box(&lists);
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

uint32_t boxes_referrer(struct span file, const char *type, uint32_t item)
{
	uint32_t ends[] = { 0, item };

	find_reference(file, type, ends, 0);
	return ends[0];
}
