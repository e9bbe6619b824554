// SPDX-License-Identifier: MIT
/* Incremental parsers for JPEG, PNG and PNM framing, which resynchronise after a cut frame. */
#include "loaders/frame_ends.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "loaders/bytes.h"
#include "loaders/png_chunks.h"

#define JPEG_START	 "\xff\xd8\xff"
#define JPEG_END	 "\xff\xd9"
#define PNG_SIGNATURE	 "\x89PNG\r\n\x1a\n"
#define PNG_END		 "\0\0\0\0IEND\xae\x42\x60\x82"
#define EMPTY_CHUNK_SIZE 12
#define MAX_PNM_HEAD	 1024
/* No JPEG is smaller, so a shorter segment holds no thumbnail. */
#define MIN_JPEG_SIZE 100

static enum outcome end_at(struct parse *parse, size_t at)
{
	parse->at = parse->resume = at;
	return WHOLE;
}

static enum outcome end_with(struct parse *parse, size_t at, const char *ending, size_t size)
{
	parse->at = at;
	parse->ending = ending;
	parse->ending_size = size;
	return WHOLE;
}

static bool opens_jpeg(int code)
{
	return (code >= SOF0 && code <= DHT) || code == DQT || code == DRI ||
	       (code >= APP0 && code < FILL);
}

/*
 * A header that was cut off takes in the start of the next frame. A thumbnail starts so too, but
 * it fits in its segment, which ends at a marker, and it seldom opens as the frame itself does.
 */
static bool hides_next_jpeg(struct parse *parse, const uint8_t *bytes, size_t size)
{
	const uint8_t *found = bytes + parse->segment.at + 1;
	const uint8_t *end = bytes + MIN(size, parse->at + 3);
	bool has_room = parse->segment.code >= APP0 && parse->segment.size >= MIN_JPEG_SIZE;
	bool ends_well = parse->at + 2 <= size && bytes[parse->at] == FILL &&
			 opens_jpeg(bytes[parse->at + 1]);

	for (; (found = memmem(found, (size_t)(end - 1 - found), JPEG_START, 3)); found++) {
		size_t start = (size_t)(found - bytes);
		bool fits = start + 6 <= MIN(size, parse->at) &&
			    start + 4 + be16(found + 4) < parse->at;

		if (has_room ? found[3] == bytes[3] && !(fits && ends_well)
			     : opens_jpeg(found[3])) {
			parse->resume = start;
			return true;
		}
	}
	return false;
}

/* Given an end marker, an arithmetic decoder would silently invent what is missing. */
static enum outcome end_jpeg_early(struct parse *parse, size_t at)
{
	return parse->scans.last && !parse->scans.arithmetic ? end_with(parse, at, JPEG_END, 2)
							     : BROKEN;
}

static enum outcome walk_jpeg(struct parse *parse, const uint8_t *bytes, size_t size,
			      bool has_ended)
{
	for (struct marker *marker = &parse->segment;; *marker = (struct marker){ 0 }) {
		if (!marker->code) {
			*marker = marker_find(bytes, size, parse->at);
			parse->at = marker->at + marker->head + marker->size;
		}
		if (!marker->code)
			return has_ended ? end_jpeg_early(parse, size) : UNFINISHED;
		if (marker->code == EOI)
			return end_at(parse, parse->at);
		if (marker->code < SOF0 || marker->code == SOI ||
		    (parse->scans.last && !parse->scans.arithmetic && marker->code != COM))
			return end_jpeg_early(parse, marker->at);
		/* Enough must follow to tell a start marker, unless the frame ends right there. */
		if (parse->at + 4 > size && !has_ended &&
		    (parse->at + 2 > size ||
		     !memmem(bytes + parse->at, size - parse->at, JPEG_END, 2)))
			return UNFINISHED;
		if (hides_next_jpeg(parse, bytes, size))
			return BROKEN;
		/* A thumbnail in a broken frame must not pass for the next. */
		if (marker->code >= APP0 && !parse->scans.count)
			parse->resume = parse->at;
		if (parse->at > size)
			return BROKEN;
		marker_note(&parse->scans, marker->code, bytes + parse->at - marker->size,
			    marker->size);
	}
}

/* A chunk that was cut off would take in the frames after it. */
static bool hides_next_png(struct parse *parse, const uint8_t *bytes, size_t size)
{
	size_t from = MAX(parse->searched, PNG_SIGNATURE_SIZE) - (PNG_SIGNATURE_SIZE - 1);

	parse->searched = MIN(size, parse->at + PNG_SIGNATURE_SIZE - 1);
	return memmem(bytes + from, parse->searched - from, PNG_SIGNATURE, PNG_SIGNATURE_SIZE);
}

static enum outcome end_png_early(struct parse *parse, size_t size)
{
	return parse->has_pixels && parse->at <= size
		       ? end_with(parse, parse->at, PNG_END, EMPTY_CHUNK_SIZE)
		       : BROKEN;
}

static enum outcome walk_png(struct parse *parse, const uint8_t *bytes, size_t size, bool has_ended)
{
	while (!hides_next_png(parse, bytes, size)) {
		const uint8_t *chunk;

		if (parse->at + EMPTY_CHUNK_SIZE > size)
			return has_ended ? end_png_early(parse, size) : UNFINISHED;
		chunk = bytes + parse->at;
		if (!memcmp(chunk, PNG_END, EMPTY_CHUNK_SIZE))
			return end_at(parse, parse->at + EMPTY_CHUNK_SIZE);
		if (chunk[0] > 0xf || !isalpha(chunk[4]) || !isalpha(chunk[5]) ||
		    !isupper(chunk[6]) || !isalpha(chunk[7]) || !memcmp(chunk + 4, "IEND", 4))
			return end_png_early(parse, size);
		parse->has_pixels |= !memcmp(chunk + 4, "IDAT", 4);
		parse->at += EMPTY_CHUNK_SIZE + (size_t)be32(chunk);
	}
	return BROKEN;
}

static enum outcome walk_text(struct parse *parse, const uint8_t *bytes, size_t size)
{
	for (; parse->at < size; parse->at++) {
		uint8_t byte = bytes[parse->at];

		if (!isdigit(byte) && !isspace(byte))
			return BROKEN;
		if (bytes[1] == '1' ? isdigit(byte)
				    : isspace(byte) && isdigit(bytes[parse->at - 1]))
			parse->samples_left--;
		if (!parse->samples_left)
			return end_at(parse, parse->at + 1);
	}
	return UNFINISHED;
}

/* Skips blanks and comments. Returns the next word, or NULL if no blank follows it yet. */
static const char *next_word(const char **text)
{
	const char *word;

	while (*(*text += strspn(*text, " \t\r\n")) == '#')
		*text += strcspn(*text, "\r\n");
	word = *text;
	*text += strcspn(word, " \t\r\n");
	return **text ? word : NULL;
}

/* The numbers are the width, the height, the largest sample and the depth. */
static enum outcome read_pnm_numbers(const char **text, char type, uint64_t numbers[4])
{
	static const char names[][7] = { "WIDTH", "HEIGHT", "MAXVAL", "DEPTH" };
	const char *word, *last = "";

	for (int count = 0; type == '7' || count < (strchr("14", type) ? 2 : 3);
	     count++, last = word) {
		if (!(word = next_word(text)))
			return UNFINISHED;
		if (type != '7' && word + strspn(word, "0123456789") != *text)
			return BROKEN;
		if (*text - word >= 2 && !strncmp(*text - 2, "P7", 2))
			return BROKEN;
		if (!strncmp(word, "ENDHDR", 6))
			break;
		for (int i = 0; i < 4; i++)
			if (type == '7' ? !strncmp(last, names[i], strlen(names[i])) : i == count)
				numbers[i] = MIN(strtoull(word, NULL, 10), UINT16_MAX);
	}
	return WHOLE;
}

static enum outcome start_pnm(struct parse *parse, const uint8_t *bytes, size_t size)
{
	char head[MAX_PNM_HEAD + 1];
	const char *text = head + 2;
	uint64_t numbers[4] = { 0, 0, 1, 1 }, samples;
	enum outcome outcome;

	if (size < 3)
		return UNFINISHED;
	if (bytes[1] < '1' || bytes[1] > '7' || !isspace(bytes[2]))
		return BROKEN;
	memcpy(head, bytes, MIN(size, MAX_PNM_HEAD));
	head[MIN(size, MAX_PNM_HEAD)] = '\0';
	outcome = read_pnm_numbers(&text, head[1], numbers);
	if (outcome != WHOLE)
		return strlen(head) < size ? BROKEN : outcome;
	samples = (head[1] == '4' ? (numbers[0] + 7) / 8 : numbers[0]) * numbers[1] *
		  (strchr("36", head[1]) ? 3 : numbers[3]);
	if (!samples || samples > MAX_FRAME_SIZE)
		return BROKEN;
	parse->at = parse->resume = parse->searched = (size_t)(text - head) + 1;
	if (head[1] <= '3')
		parse->samples_left = samples;
	else
		parse->at += (size_t)samples * (numbers[2] > UINT8_MAX ? 2 : 1);
	return WHOLE;
}

/* Samples that were cut off would take in the next frame, whose header may even end past them. */
static enum outcome walk_pnm(struct parse *parse, const uint8_t *bytes, size_t size)
{
	size_t end = MIN(size, parse->at);
	enum outcome next = BROKEN;

	if (parse->samples_left)
		return walk_text(parse, bytes, size);
	while (next == BROKEN && parse->searched + 1 < end) {
		const uint8_t *found =
			memmem(bytes + parse->searched, end - parse->searched, bytes, 2);
		struct parse other;

		parse->searched = found ? (size_t)(found - bytes) : end - 1;
		next = found ? start_pnm(&other, found, size - parse->searched) : UNFINISHED;
		parse->searched += next == BROKEN;
	}
	if (next == WHOLE)
		return BROKEN;
	if (parse->at > size)
		return UNFINISHED;
	parse->resume = parse->searched;
	return WHOLE;
}

static enum outcome start_with(struct parse *parse, const uint8_t *bytes, size_t size,
			       const char *magic, size_t head_size)
{
	if (memcmp(bytes, magic, MIN(size, strlen(magic))) != 0)
		return BROKEN;
	parse->at = parse->resume = head_size;
	return size < strlen(magic) ? UNFINISHED : WHOLE;
}

/* Returns WHOLE if a frame starts here, and BROKEN if none does. */
static enum outcome start_frame(struct parse *parse, const uint8_t *bytes, size_t size)
{
	if (*bytes == 'P')
		return start_pnm(parse, bytes, size);
	if (*bytes == FILL)
		return start_with(parse, bytes, size, JPEG_START, 2);
	if (*bytes == (uint8_t)*PNG_SIGNATURE)
		return start_with(parse, bytes, size, PNG_SIGNATURE, PNG_SIGNATURE_SIZE);
	return BROKEN;
}

enum outcome frame_walk(struct parse *parse, const uint8_t *bytes, size_t size, bool has_ended)
{
	enum outcome outcome = parse->kind ? WHOLE : start_frame(parse, bytes, size);

	if (outcome == WHOLE) {
		parse->kind = *bytes;
		outcome = *bytes == 'P'	   ? walk_pnm(parse, bytes, size)
			  : *bytes == FILL ? walk_jpeg(parse, bytes, size, has_ended)
					   : walk_png(parse, bytes, size, has_ended);
	}
	return outcome == UNFINISHED && has_ended ? BROKEN : outcome;
}
