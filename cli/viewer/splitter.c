// SPDX-License-Identifier: MIT
#include "cli/viewer/splitter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define MAX_PNM_HEAD  1024

enum outcome {
	UNFINISHED,
	WHOLE,
	BROKEN
};

enum marker {
	SOF0 = 0xc0,
	RST0 = 0xd0,
	SOI = 0xd8,
	EOI,
	SOS,
	APP1 = 0xe1,
	FILL = 0xff
};

static enum outcome walk_jpeg(struct parse *parse, const uint8_t *bytes, size_t size)
{
	while (parse->at + 2 <= size) {
		const uint8_t *mark = memchr(bytes + parse->at, FILL, size - parse->at - 1);

		parse->at = mark ? (size_t)(mark - bytes) : size - 1;
		if (!mark)
			break;
		if (!mark[1] || mark[1] == FILL || (mark[1] >= RST0 && mark[1] < SOI)) {
			parse->at++;
		} else if (mark[1] == EOI) {
			parse->at += 2;
			return WHOLE;
		} else if (mark[1] < SOF0 || mark[1] == SOI) {
			return BROKEN;
		} else if (parse->at + 4 > size) {
			break;
		} else {
			parse->at += 2 + (size_t)(mark[2] << 8 | mark[3]);
			/* A thumbnail in a broken frame must not pass for the next. */
			if (mark[1] == APP1 && !parse->has_scan)
				parse->head_size = parse->at;
			parse->has_scan |= mark[1] == SOS;
		}
	}
	return UNFINISHED;
}

/* A frame that was cut off would take in those after it, but they start as it did. */
static bool starts_again(struct parse *parse, const uint8_t *bytes, size_t size)
{
	size_t from = MAX(parse->searched, 2 * parse->head_size) - parse->head_size;

	parse->searched = size;
	return from < size && memmem(bytes + from, size - from, bytes, parse->head_size);
}

static enum outcome walk_png(struct parse *parse, const uint8_t *bytes, size_t size)
{
	while (parse->at + 12 <= size) {
		const uint8_t *chunk = bytes + parse->at;

		if (chunk[0] > 0xf || !isalpha(chunk[4]) || !isalpha(chunk[5]) ||
		    !isupper(chunk[6]) || !isalpha(chunk[7]))
			return BROKEN;
		parse->at +=
			12 + (size_t)(chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3]);
		if (!memcmp(chunk + 4, "IEND", 4))
			return parse->at <= size ? WHOLE : BROKEN;
	}
	return starts_again(parse, bytes, size) ? BROKEN : UNFINISHED;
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
		if (!parse->samples_left) {
			parse->at++;
			return WHOLE;
		}
	}
	return UNFINISHED;
}

static enum outcome walk_pnm(struct parse *parse, const uint8_t *bytes, size_t size)
{
	if (parse->samples_left)
		return walk_text(parse, bytes, size);
	if (starts_again(parse, bytes, MIN(size, parse->at)))
		return BROKEN;
	return parse->at <= size ? WHOLE : UNFINISHED;
}

/* This passes over blanks and comments, and gives a word with a blank after it, or else NULL. */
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
	char head[MAX_PNM_HEAD + 1] = "";
	const char *text = head + 2;
	uint64_t numbers[4] = { 0, 0, 1, 1 }, samples;
	enum outcome outcome;

	if (size < 3)
		return UNFINISHED;
	if (bytes[1] < '1' || bytes[1] > '7' || !isspace(bytes[2]))
		return BROKEN;
	memcpy(head, bytes, MIN(size, MAX_PNM_HEAD));
	outcome = read_pnm_numbers(&text, head[1], numbers);
	if (outcome != WHOLE)
		return strlen(head) < size ? BROKEN : outcome;
	samples = (head[1] == '4' ? (numbers[0] + 7) / 8 : numbers[0]) * numbers[1] *
		  (strchr("36", head[1]) ? 3 : numbers[3]);
	if (!samples || samples > MAX_FRAME_MIB << 20)
		return BROKEN;
	parse->at = parse->head_size = (size_t)(text - head) + 1;
	if (head[1] <= '3')
		parse->samples_left = samples;
	else
		parse->at += (size_t)samples * (numbers[2] > UINT8_MAX ? 2 : 1);
	return WHOLE;
}

static enum outcome start_with(struct parse *parse, const uint8_t *bytes, size_t size,
			       const char *magic, size_t head_size)
{
	if (memcmp(bytes, magic, MIN(size, strlen(magic))) != 0)
		return BROKEN;
	parse->at = parse->head_size = head_size;
	return size < strlen(magic) ? UNFINISHED : WHOLE;
}

/* WHOLE says that a frame starts here, and BROKEN that none does. */
static enum outcome start_frame(struct parse *parse, const uint8_t *bytes, size_t size)
{
	if (*bytes == 'P')
		return start_pnm(parse, bytes, size);
	if (*bytes == FILL)
		return start_with(parse, bytes, size, "\xff\xd8\xff", 2);
	return start_with(parse, bytes, size, PNG_SIGNATURE, strlen(PNG_SIGNATURE));
}

static enum outcome walk(struct parse *parse, const uint8_t *bytes, size_t size)
{
	if (!parse->kind) {
		enum outcome outcome = start_frame(parse, bytes, size);

		if (outcome != WHOLE)
			return outcome;
		parse->kind = (char)*bytes;
	}
	return (*bytes == 'P'	 ? walk_pnm
		: *bytes == FILL ? walk_jpeg
				 : walk_png)(parse, bytes, size);
}

bool splitter_next(struct splitter *splitter, const void *bytes, size_t size, bool has_ended,
		   struct frame_range *frame)
{
	struct parse *parse = &splitter->parse;

	while (splitter->start < size) {
		size_t left = size - splitter->start, step;
		enum outcome outcome = walk(parse, (const uint8_t *)bytes + splitter->start, left);

		if (outcome == UNFINISHED && !has_ended && left < MAX_FRAME_MIB << 20)
			return false;
		step = outcome == WHOLE ? parse->at : parse->kind ? MIN(parse->head_size, left) : 1;
		*frame = (struct frame_range){ splitter->start, step };
		splitter->start += step;
		splitter->broken_frames += outcome != WHOLE && parse->kind;
		*parse = (struct parse){ 0 };
		if (outcome == WHOLE)
			return ++splitter->frames;
		splitter->skipped += step;
	}
	return false;
}
